import { z } from "zod";
import { ASSESSMENTS, MAX_NOTE_LENGTH } from "../../domain/finding.js";
import { actSchema, inboxItemSchema, listedActSchema, REMARK_KINDS } from "../../store/review-views.js";
import { findingFilterSchema } from "../finding-query.js";
import { Problem } from "../problem.js";
import { type Api, endpoint } from "./endpoint.js";
import { jsonBody } from "./json-body.js";
import { FINDING, json, PAGING, pageOf, REMARK, WHEN } from "./schemas.js";

const NOTE = z.strictObject({
  note: z.string().min(1).max(MAX_NOTE_LENGTH),
  public: z.boolean().optional().describe("Lets readers without a token see the note and who wrote it."),
});
const SELECTION = {
  findings: z.array(z.string()).min(1).optional().describe("Ids. Give these or a filter."),
  filter: findingFilterSchema
    .extend({ install: z.union([z.string().min(1), z.array(z.string().min(1))]).optional() })
    .optional()
    .describe("The parameters of the findings route."),
};
const ONE_SELECTION = { oneOf: Object.keys(SELECTION).map((name) => ({ required: [name] })) };
const ACT = actSchema.meta({ id: "Act" });

const ACTS = [
  {
    kind: "reinstatement",
    verb: "reinstate",
    body: NOTE,
    summary: "Take a dismissal back, for every install and later run",
  },
  { kind: "withdrawal", verb: "withdraw", body: NOTE, summary: "Take a reinstatement back" },
  {
    kind: "assessment",
    verb: "assess",
    body: NOTE.extend({ verdict: z.enum(ASSESSMENTS) }),
    summary: "Assess a finding, here and in later runs",
  },
  { kind: "annotation", verb: "annotate", body: NOTE, summary: "Add a note" },
] as const;

export function addReviewRoutes(api: Api): void {
  for (const { kind, verb, body, summary } of ACTS) {
    const one = jsonBody(body);
    endpoint(
      api,
      {
        method: "post",
        path: `/v1/triage/{id}/findings/{finding}/${kind}s`,
        operationId: verb,
        summary,
        scopes: ["review"],
        request: one.request,
        responses: {
          201: json(
            "The new record.",
            kind === "assessment" ? REMARK.extend({ verdict: z.enum(ASSESSMENTS) }) : REMARK,
          ),
        },
      },
      async ({ service, c, caller, param }) => {
        const act = await service.act(
          param("id"),
          { findings: [param("finding")] },
          { ...(await one.read(c)), kind },
          caller,
        );
        const { kind: _kind, runId: _run, findings: _findings, ...remark } = act;
        return c.json(remark, 201);
      },
    );

    const many = jsonBody((body as typeof NOTE).extend(SELECTION).meta(ONE_SELECTION));
    endpoint(
      api,
      {
        method: "post",
        path: `/v1/triage/{id}/${kind}s`,
        operationId: `${verb}All`,
        summary: `${summary}: many findings with one note`,
        description: "Findings that the act does not fit are skipped. When it fits none, the answer is 409.",
        scopes: ["review"],
        request: many.request,
        responses: { 201: json("The one new record.", ACT) },
      },
      async ({ service, c, caller, param }) => {
        const { findings, filter, ...deed } = await many.read(c);
        if (!findings === !filter) throw new Problem(400, "invalid_input", "Give either findings or a filter.");
        const { install = [], ...tests } = filter ?? {};
        const selection = findings ? { findings } : { filter: tests, installs: [install].flat() };
        return c.json(await service.act(param("id"), selection, { ...deed, kind }, caller), 201);
      },
    );
  }

  endpoint(
    api,
    {
      method: "get",
      path: "/v1/remarks",
      operationId: "listRemarks",
      summary: "List people's acts across artifacts, newest first",
      scopes: ["read"],
      query: z.strictObject({
        kind: z.enum(REMARK_KINDS).optional(),
        by: z.string().optional().describe("A token's name."),
        artifact: z.string().optional(),
        from: WHEN,
        to: WHEN,
        ...PAGING,
      }),
      responses: { 200: json("A page of acts.", pageOf(listedActSchema)) },
    },
    async ({ service, c, caller, query }) => c.json(await service.remarks(query, caller)),
  );

  endpoint(
    api,
    {
      method: "get",
      path: "/v1/inbox",
      operationId: "listInbox",
      summary: "List the runs that have open appeals or unassessed criticals",
      scopes: ["read"],
      query: z.strictObject(PAGING),
      responses: {
        200: json(
          "A page of runs. One that is not the last may be short.",
          pageOf(inboxItemSchema.extend({ findings: z.array(FINDING) })),
        ),
      },
    },
    async ({ service, c, caller, query }) => c.json(await service.inbox(query, caller)),
  );
}
