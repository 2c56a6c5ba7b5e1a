import { randomUUID } from "node:crypto";
import { z } from "zod";
import { REFUSAL_CODES } from "../../domain/outcome.js";
import { reasonSchema } from "../../domain/reason.js";
import { CSV_MEDIA_TYPE } from "../../export/csv.js";
import { MAX_PAGE_SIZE } from "../../store/paging.js";
import {
  chainStateSchema,
  decisionSchema,
  keptVerificationSchema,
  ratePointSchema,
  totalsSchema,
} from "../../store/views.js";
import { attachment } from "../attachment.js";
import { decisionsToCsv } from "../decisions-csv.js";
import { type Api, endpoint } from "./endpoint.js";
import { FINDING, json, PAGING, pageOf, WHEN } from "./schemas.js";

const READ = { method: "get", scopes: ["read"] } as const;

const PERIOD = z.strictObject({ model: z.string().optional(), from: WHEN, to: WHEN });
const QUERY = PERIOD.extend({
  code: z.enum(REFUSAL_CODES).optional(),
  reason: reasonSchema.optional().describe("The reason that the model named."),
  rule: z.string().optional(),
  scanner: z.string().optional(),
  artifact: z.string().optional(),
  install: z.string().optional().describe("Only the own verdicts of installs with this id, route or package URL."),
  overall: z
    .enum(["true", "false"])
    .optional()
    .describe("true keeps the overall verdicts, and false those that hold only for some installs."),
  format: z.enum(["json", "csv"]).default("json").describe("CSV holds all that match, with no paging."),
  sample: z.coerce
    .number()
    .int()
    .min(1)
    .max(MAX_PAGE_SIZE)
    .optional()
    .describe("So many at random, in place of a page."),
  seed: z.string().optional().describe("Makes a sample repeatable."),
  ...PAGING,
});
const DECISIONS = pageOf(decisionSchema.extend({ finding: FINDING }).meta({ id: "Decision" }))
  .extend({ totals: totalsSchema })
  .meta({ id: "DecisionPage" });

const LISTS = [
  { outcome: "refused", noun: "refusals", operationId: "listRefusals" },
  { outcome: "dismissed", noun: "dismissals", operationId: "listDismissals" },
] as const;

export function addAuditRoutes(api: Api): void {
  for (const { outcome, noun, operationId } of LISTS) {
    endpoint(
      api,
      {
        ...READ,
        path: `/v1/${noun}`,
        operationId,
        summary: `List ${noun} across artifacts, with both keys' answers`,
        query: QUERY,
        responses: {
          200: {
            description: "A page, newest run first, and totals of all that match.",
            content: { "application/json": { schema: DECISIONS }, "text/csv": { schema: { type: "string" } } },
          },
        },
      },
      async ({ service, c, query }) => {
        const filter = { ...query, outcome, overall: query.overall && query.overall === "true" };
        const sample = query.sample && (await service.sample(filter, query.sample, query.seed ?? randomUUID()));
        if (query.format === "csv") {
          const body = sample ? Buffer.from(decisionsToCsv(sample, true)) : await service.decisionsCsv(filter);
          return attachment(body, CSV_MEDIA_TYPE, `${noun}.csv`);
        }
        const [page, totals] = await Promise.all([
          sample ? { items: sample, next: null } : service.decisions(filter, query),
          service.totals(filter),
        ]);
        return c.json({ ...page, totals });
      },
    );
  }

  endpoint(
    api,
    {
      ...READ,
      path: "/v1/refusals/rate",
      operationId: "getRefusalRate",
      summary: "Get the refusal rate by day, model and prompt",
      query: PERIOD,
      responses: { 200: json("Oldest day first.", z.object({ items: z.array(ratePointSchema) })) },
    },
    async ({ service, c, query }) => c.json({ items: await service.refusalRate(query) }),
  );

  endpoint(
    api,
    {
      ...READ,
      path: "/v1/chain",
      operationId: "getChain",
      summary: "Get the head of the hash chain",
      responses: { 200: json("The chain's state.", chainStateSchema) },
    },
    async ({ service, c }) => c.json(await service.chain()),
  );

  endpoint(
    api,
    {
      method: "post",
      path: "/v1/chain/verifications",
      operationId: "verifyChain",
      summary: "Read every record, and keep the result",
      scopes: ["read"],
      responses: { 201: json("The result.", keptVerificationSchema) },
    },
    async ({ service, c, caller }) => c.json(await service.verify(caller), 201),
  );
}
