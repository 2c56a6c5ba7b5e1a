import { z } from "zod";
import { outcomeSchema } from "../../domain/outcome.js";
import { badgeSchema } from "../../domain/score.js";
import { severitySchema } from "../../domain/severity.js";
import { artifactSchema, foundSchema } from "../../store/registry-views.js";
import { type Api, endpoint } from "./endpoint.js";
import { FINDING, json, PAGING, pageOf } from "./schemas.js";

export function addCatalogueRoutes(api: Api): void {
  endpoint(
    api,
    {
      method: "get",
      path: "/v1/artifacts",
      operationId: "listArtifacts",
      summary: "List artifacts, each with its current run",
      scopes: ["read"],
      query: z.strictObject({
        search: z.string().optional().describe("A part of the name, the current version or the package URL."),
        badge: badgeSchema.optional(),
        sort: z.enum(["name", "recent"]).default("name"),
        ...PAGING,
      }),
      responses: { 200: json("A page of artifacts.", pageOf(artifactSchema.meta({ id: "Artifact" }))) },
    },
    async ({ service, c, query }) => c.json(await service.artifacts(query)),
  );

  endpoint(
    api,
    {
      method: "get",
      path: "/v1/findings",
      operationId: "searchFindings",
      summary: "Search the findings of every artifact's current run",
      scopes: ["read"],
      query: z.strictObject({
        rule: z.string().min(1).optional().describe("A rule's exact id."),
        severity: severitySchema.optional(),
        outcome: outcomeSchema.optional().describe("The overall outcome, as stored."),
        ...PAGING,
      }),
      responses: {
        200: json("A page of findings, newest run first.", pageOf(foundSchema.extend({ finding: FINDING }))),
      },
    },
    async ({ service, c, query }) => c.json(await service.searchFindings(query)),
  );
}
