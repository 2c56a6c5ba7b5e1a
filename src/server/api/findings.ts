import { z } from "zod";
import { type Finding, MAX_NOTE_LENGTH } from "../../domain/finding.js";
import { outcomeCodeSchema, outcomeSchema } from "../../domain/outcome.js";
import { reasonSchema } from "../../domain/reason.js";
import { severitySchema } from "../../domain/severity.js";
import { isAtOrBelow } from "../../pages/findings/filter.js";
import { readCursor, toPage } from "../../store/paging.js";
import { parseInput } from "../../triage/input.js";
import { bodyReader } from "../read-body.js";
import { parseBody } from "../work/read-request.js";
import { type Api, endpoint } from "./endpoint.js";
import { FINDING, INSTALL, json, PAGING, pageOf, REMARK } from "./schemas.js";

const QUERY = z.strictObject({
  outcome: outcomeSchema.optional(),
  reason: reasonSchema.optional(),
  code: outcomeCodeSchema.optional(),
  severity: severitySchema.optional(),
  scanner: z.string().optional(),
  rule: z.string().optional(),
  path: z.string().optional().describe("A file or folder, as resolved or as reported."),
  install: INSTALL,
  ...PAGING,
});
const NOTE = z.strictObject({
  note: z.string().min(1).max(MAX_NOTE_LENGTH),
  public: z.boolean().optional().describe("Lets readers without a token see the note and who wrote it."),
});

const ACTS = [
  {
    act: "reinstate",
    noun: "reinstatements",
    summary: "Take a dismissal back for every install, here and in the artifact's later runs",
  },
  { act: "annotate", noun: "annotations", summary: "Add a note to a refusal or a dismissal" },
] as const;

export function addFindingRoutes(api: Api): void {
  endpoint(
    api,
    {
      method: "get",
      path: "/v1/triage/{id}/findings",
      operationId: "listFindings",
      summary: "List a run's findings, in input order",
      scopes: ["read"],
      query: QUERY,
      responses: { 200: json("A page of findings.", pageOf(FINDING)) },
    },
    async ({ service, c, query, param }) => {
      const found: { position: number; finding: Finding }[] = [];
      for await (const each of service.findings(param("id"), readCursor(query, 1)?.[0] ?? 0, query.install)) {
        if (matches(each.finding, query) && found.push(each) > query.limit) break;
      }
      const { items, next } = toPage(found, query.limit, ({ position }) => [position]);
      return c.json({ items: items.map(({ finding }) => finding), next });
    },
  );

  const withBody = bodyReader(64 * 1024);
  for (const { act, noun, summary } of ACTS) {
    endpoint(
      api,
      {
        method: "post",
        path: `/v1/triage/{id}/findings/{finding}/${noun}`,
        operationId: act,
        summary,
        scopes: ["review"],
        request: { body: { required: true, content: { "application/json": { schema: NOTE } } } },
        responses: { 201: json("The new record.", REMARK) },
      },
      async ({ service, c, caller, param }) => {
        const note = await withBody(c.req.raw, async ({ bytes }) => parseInput(NOTE, parseBody(bytes)));
        return c.json(await service[act](param("id"), param("finding"), note, caller), 201);
      },
    );
  }
}

function matches(finding: Finding, query: z.infer<typeof QUERY>): boolean {
  const fields = ["outcome", "reason", "code", "severity", "scanner"] as const;
  if (fields.some((field) => query[field] && query[field] !== finding[field])) return false;
  if (query.rule && query.rule !== finding.ruleId) return false;
  const folder = query.path;
  return !folder || [finding.path ?? [], finding.files].flat().some((path) => isAtOrBelow(folder, path));
}
