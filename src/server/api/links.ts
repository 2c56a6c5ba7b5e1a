import { z } from "zod";
import { subjectSchema } from "../../domain/subject.js";
import { linkOptionsSchema, linkSchema, newLinkSchema } from "../../store/registry-views.js";
import { originOf } from "../address.js";
import { type Api, endpoint } from "./endpoint.js";
import { jsonBody } from "./json-body.js";
import { json, PAGING, pageOf } from "./schemas.js";

const LINK = linkSchema.meta({ id: "Link" });
const SHARE = {
  method: "post",
  scopes: ["read"],
  responses: { 201: json("The link.", newLinkSchema.meta({ id: "NewLink" })) },
} as const;

export function addLinkRoutes(api: Api): void {
  const ofRun = jsonBody(linkOptionsSchema, { required: false });
  endpoint(
    api,
    {
      ...SHARE,
      path: "/v1/triage/{id}/links",
      operationId: "shareRun",
      summary: "Make a link that shows this run to someone without a token",
      request: ofRun.request,
    },
    async ({ service, c, caller, param }) =>
      c.json(await service.share({ ...(await ofRun.read(c)), runId: param("id") }, originOf(c), caller), 201),
  );

  const ofArtifact = jsonBody(linkOptionsSchema.extend({ artifact: subjectSchema.shape.name }));
  endpoint(
    api,
    {
      ...SHARE,
      path: "/v1/links",
      operationId: "shareArtifact",
      summary: "Make a link that shows an artifact's current run, whichever that is",
      request: ofArtifact.request,
    },
    async ({ service, c, caller }) => c.json(await service.share(await ofArtifact.read(c), originOf(c), caller), 201),
  );

  endpoint(
    api,
    {
      method: "get",
      path: "/v1/links",
      operationId: "listLinks",
      summary: "List the token's own links, or all for an admin, newest first",
      scopes: ["read"],
      query: z.strictObject(PAGING),
      responses: { 200: json("A page of links, without their keys.", pageOf(LINK)) },
    },
    async ({ service, c, caller, query }) => c.json(await service.links(query, caller)),
  );

  endpoint(
    api,
    {
      method: "delete",
      path: "/v1/links/{id}",
      operationId: "revokeLink",
      summary: "Revoke a link",
      description: "For the token that made it, or an admin.",
      scopes: ["read"],
      responses: { 200: json("The revoked link.", LINK) },
    },
    async ({ service, c, caller, param }) => c.json(await service.revokeLink(param("id"), caller)),
  );
}
