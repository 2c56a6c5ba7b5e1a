import { z } from "zod";
import { MAX_NOTE_LENGTH } from "../../domain/finding.js";
import { markSchema, sampleItemSchema, sampleRequestSchema, sampleSummarySchema } from "../../store/review-views.js";
import { sampleFile } from "../samples.js";
import { type Api, endpoint } from "./endpoint.js";
import { jsonBody } from "./json-body.js";
import { FINDING, json, PAGING, pageOf } from "./schemas.js";

const SAMPLE = sampleSummarySchema
  .extend({ items: z.array(sampleItemSchema.extend({ finding: FINDING })) })
  .meta({ id: "Sample" });
const DRAW = jsonBody(sampleRequestSchema);
const MARK = jsonBody(
  z.strictObject({ verdict: markSchema.shape.verdict, note: z.string().max(MAX_NOTE_LENGTH).optional() }),
);

export function addSampleRoutes(api: Api): void {
  endpoint(
    api,
    {
      method: "post",
      path: "/v1/samples",
      operationId: "drawSample",
      summary: "Draw a sample of dismissals, and keep it",
      scopes: ["review"],
      request: DRAW.request,
      responses: { 201: json("The sample.", SAMPLE) },
    },
    async ({ service, c, caller }) => c.json(await service.drawSample(await DRAW.read(c), caller), 201),
  );

  endpoint(
    api,
    {
      method: "get",
      path: "/v1/samples",
      operationId: "listSamples",
      summary: "List samples, newest first",
      scopes: ["read"],
      query: z.strictObject(PAGING),
      responses: { 200: json("A page of samples.", pageOf(sampleSummarySchema)) },
    },
    async ({ service, c, caller, query }) => c.json(await service.samples(query, caller)),
  );

  endpoint(
    api,
    {
      method: "get",
      path: "/v1/samples/{id}",
      operationId: "getSample",
      summary: "Get a sample with its marks",
      scopes: ["read"],
      query: z.strictObject({
        format: z
          .enum(["json", "csv", "eval"])
          .default("json")
          .describe("eval gives the marked items as a set for `twokey eval`."),
      }),
      responses: {
        200: {
          description: "The sample.",
          content: { "application/json": { schema: SAMPLE }, "text/csv": { schema: { type: "string" } } },
        },
      },
    },
    async ({ service, c, caller, query: { format }, param }) => {
      const sample = await service.keptSample(param("id"), caller);
      return format === "json" ? c.json(sample) : sampleFile(sample, format);
    },
  );

  endpoint(
    api,
    {
      method: "post",
      path: "/v1/samples/{id}/items/{item}/marks",
      operationId: "markSampleItem",
      summary: "Mark a sampled dismissal right or wrong",
      scopes: ["review"],
      request: MARK.request,
      responses: { 201: json("The new record.", markSchema) },
    },
    async ({ service, c, caller, param }) =>
      c.json(await service.mark(param("id"), param("item"), await MARK.read(c), caller), 201),
  );
}
