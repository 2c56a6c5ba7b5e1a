import { z } from "zod";
import { manifestSchema } from "../../domain/manifest.js";
import { listedRunSchema } from "../../store/registry-views.js";
import { reportInfoSchema } from "../../store/views.js";
import { runDiffSchema } from "../../triage/diff.js";
import { attachment } from "../attachment.js";
import { DOWNLOAD_FORMATS } from "../download.js";
import { findingFilterSchema, given } from "../finding-query.js";
import { notFound, Problem } from "../problem.js";
import { type Api, endpoint } from "./endpoint.js";
import { FILE, FINDING, INSTALL, json, PAGING, pageOf, RUN } from "./schemas.js";

const READ = { method: "get", scopes: ["read"] } as const;
const TEXT = { schema: { type: "string" } } as const;

const DIFF = runDiffSchema.extend({
  new: z.array(FINDING),
  gone: z.array(FINDING),
  firstScanned: z.array(FINDING).describe(runDiffSchema.shape.firstScanned.description ?? ""),
  notRescanned: z.array(FINDING).describe(runDiffSchema.shape.notRescanned.description ?? ""),
  changed: z.array(runDiffSchema.shape.changed.element.extend({ before: FINDING, after: FINDING })),
});

function asJson({ bytes }: { bytes: Uint8Array }): Response {
  return new Response(bytes, { headers: { "content-type": "application/json" } });
}

export function addRunRoutes(api: Api): void {
  endpoint(
    api,
    {
      ...READ,
      path: "/v1/triage",
      operationId: "listRuns",
      summary: "List runs, newest first",
      query: z.strictObject({
        artifact: z.string().min(1).optional().describe("A subject's exact name, for its history in version order."),
        version: z.string().min(1).optional().describe("An exact version."),
        search: z.string().optional().describe("A part of a name or version, or the start of an id."),
        ...PAGING,
      }),
      responses: { 200: json("A page of runs.", pageOf(listedRunSchema.meta({ id: "RunSummary" }))) },
    },
    async ({ service, c, query }) => c.json(await service.reviewedRuns(query)),
  );

  endpoint(
    api,
    {
      ...READ,
      path: "/v1/triage/{id}",
      operationId: "getRun",
      summary: "Get a run, in any export format",
      query: z.strictObject({ format: z.enum(DOWNLOAD_FORMATS).default("json"), install: INSTALL }),
      responses: {
        200: {
          description: "The run, with people's acts laid over it.",
          content: {
            "application/json": { schema: RUN },
            "application/sarif+json": { schema: { type: "object" } },
            ...Object.fromEntries(["plain", "markdown", "csv", "html"].map((kind) => [`text/${kind}`, TEXT])),
          },
        },
      },
    },
    async ({ service, query: { format, install: installs }, param }) => {
      const view = { kind: "download", format } as const;
      const { bytes, mediaType, extension } = await service.render(param("id"), view, { installs });
      if (format === "json") return asJson({ bytes });
      return attachment(bytes, mediaType, `twokey-${param("id")}.${extension}`);
    },
  );

  endpoint(
    api,
    {
      ...READ,
      path: "/v1/triage/{id}/diff",
      operationId: "diffRuns",
      summary: "List new, gone and changed findings",
      query: findingFilterSchema.extend({
        from: z.string().optional().describe("A run's id. By default the one before it in version order."),
        install: INSTALL,
      }),
      responses: { 200: json("The difference.", DIFF) },
    },
    async ({ service, query, param }) => {
      const { from: named, install: installs, ...filter } = query;
      const from = named ?? (await service.summary(param("id"))).previous?.id;
      if (from === undefined)
        throw new Problem(404, "not_found", "The artifact has no earlier run. Name one with from.");
      return asJson(
        await service.render(param("id"), { kind: "diff", filter: given(filter) }, { before: from, installs }),
      );
    },
  );

  endpoint(
    api,
    {
      ...READ,
      path: "/v1/triage/{id}/manifests",
      operationId: "getManifests",
      summary: "Get what the checker found installed",
      responses: { 200: json("A manifest for each source.", z.record(z.string(), manifestSchema)) },
    },
    async ({ service, param }) => asJson(await service.render(param("id"), { kind: "manifests" })),
  );

  endpoint(
    api,
    {
      ...READ,
      path: "/v1/triage/{id}/policy",
      operationId: "getPolicy",
      summary: "Get the policy as the run used it",
      responses: { 200: json("The whole policy.", z.record(z.string(), z.unknown())) },
    },
    async ({ service, c, param }) => c.json(await service.policy(param("id"))),
  );

  endpoint(
    api,
    {
      ...READ,
      path: "/v1/triage/{id}/reports",
      operationId: "listReports",
      summary: "List a run's reports",
      responses: { 200: json("The reports, in their first order.", z.object({ items: z.array(reportInfoSchema) })) },
    },
    async ({ service, c, param }) => c.json({ items: await service.reports(param("id")) }),
  );

  endpoint(
    api,
    {
      ...READ,
      path: "/v1/triage/{id}/reports/{index}",
      operationId: "getRawReport",
      summary: "Download a report byte for byte",
      description: "Secrets are not masked, so this needs a token even when reads are public.",
      responses: { 200: { description: "The report.", content: { "application/octet-stream": { schema: FILE } } } },
    },
    async ({ service, caller, param }) => {
      const index = param("index");
      if (!/^\d{1,9}$/.test(index)) throw notFound("report");
      const bytes = await service.rawReport(param("id"), Number(index), caller);
      return attachment(bytes, "application/octet-stream", `report-${index}`);
    },
  );
}
