import { z } from "zod";
import { envelopeSchema, publicKeySchema } from "../proof/envelope.js";
import { statementSchema } from "../proof/statement.js";
import { type Api, endpoint } from "./endpoint.js";
import { INSTALL, json } from "./schemas.js";

const ENVELOPE = envelopeSchema.extend({
  payload: envelopeSchema.shape.payload.meta({
    contentEncoding: "base64",
    contentMediaType: "application/json",
    contentSchema: z.toJSONSchema(statementSchema),
  }),
});

export function addAttestationRoutes(api: Api): void {
  const { app, service: open } = api;
  endpoint(
    api,
    {
      method: "get",
      path: "/v1/triage/{id}/attestation",
      operationId: "getAttestation",
      summary: "Get the run's verdict, signed",
      description: "It needs a token even when reads are public.",
      scopes: ["read"],
      query: z.strictObject({ install: INSTALL }),
      responses: { 200: json("The envelope.", ENVELOPE) },
    },
    async ({ service, c, caller, param, query }) => c.json(await service.attest(param("id"), query.install, caller)),
  );

  app.openAPIRegistry.registerPath({
    method: "get",
    path: "/v1/keys",
    operationId: "listKeys",
    summary: "List the public keys that verdicts are signed with",
    responses: { 200: json("The keys.", z.object({ items: z.array(publicKeySchema) })) },
  });
  const keys = { items: open.publicKeys() };
  app.get("/v1/keys", (c) => c.json(keys));
}
