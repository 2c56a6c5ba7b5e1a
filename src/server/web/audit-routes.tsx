import { Hono } from "hono";
import { CSV_MEDIA_TYPE } from "../../export/csv.js";
import { AuditPage } from "../../pages/audit/audit-page.js";
import { VerificationPage } from "../../pages/audit/chain.js";
import { RemarksPage } from "../../pages/audit/remarks-page.js";
import { MARK_BUTTONS, SamplePage, SamplesPage } from "../../pages/audit/samples.js";
import { AUDIT_FILTERS, type AuditFilter, CHART_FILTERS } from "../../pages/audit/view.js";
import { meant } from "../../pages/findings/filter.js";
import { markSchema, REMARK_KINDS, sampleRequestSchema } from "../../store/review-views.js";
import type { DecisionFilter } from "../../store/views.js";
import { parseInput } from "../../triage/input.js";
import { attachment } from "../attachment.js";
import { sampleFile } from "../samples.js";
import type { Service } from "../service.js";
import { artifactMeant, recentNames } from "./artifact-names.js";
import { needs, show, type WebContext, type WebEnv } from "./context.js";
import { answerNoteForm } from "./note-form.js";
import { formOf, pageOf, queryOf, smallForm } from "./params.js";

const PAGE_SIZE = 20;

const booleanOf = (text: string | null | undefined): boolean | undefined =>
  text === "true" || text === "false" ? text === "true" : undefined;

function forStore({ overall, ...filter }: AuditFilter): DecisionFilter {
  return { ...filter, overall: booleanOf(overall) };
}

export function auditRoutes(service: Service): Hono<WebEnv> {
  const read = needs(service, "read");

  async function filterOf(c: WebContext): Promise<AuditFilter> {
    const outcome = c.req.query("outcome") === "dismissed" ? "dismissed" : "refused";
    const { rule, artifact, ...filter } = queryOf(c, AUDIT_FILTERS);
    const isOff = rule !== undefined && (await service.totals({ outcome, rule })).total === 0;
    const rules = isOff ? (await service.totals({ outcome })).byRule.map(({ value }) => value) : undefined;
    return {
      outcome,
      ...filter,
      rule: rules ? meant(rule, rules) : rule,
      artifact: await artifactMeant(service, artifact),
    };
  }

  return new Hono<WebEnv>()
    .basePath("/audit")
    .get("/", read, async (c) => {
      const filter = await filterOf(c);
      const [decisions, totals, rates, chain, names] = await Promise.all([
        c.var.service.decisions(forStore(filter), { ...queryOf(c, ["cursor"]), limit: PAGE_SIZE }),
        service.totals(forStore(filter)),
        service.refusalRate(queryOf(c, CHART_FILTERS)),
        c.var.service.chain(),
        recentNames(service),
      ]);
      return show(c, <AuditPage {...{ filter, decisions, totals, rates, chain, names }} />);
    })
    .get("/decisions.csv", read, async (c) => {
      const filter = await filterOf(c);
      return attachment(await c.var.service.decisionsCsv(forStore(filter)), CSV_MEDIA_TYPE, `${filter.outcome}.csv`);
    })
    .post("/verify", read, async (c) => show(c, <VerificationPage chain={await service.verify(c.var.caller)} />))
    .get("/remarks", read, async (c) => {
      const { kind, by, artifact, ...rest } = queryOf(c, ["kind", "by", "artifact", "from", "to", "cursor"]);
      const filter = {
        ...rest,
        kind: REMARK_KINDS.find((each) => each === kind),
        by: by?.trim(),
        artifact: await artifactMeant(service, artifact),
      };
      const acts = await service.remarks(filter, c.var.caller);
      return show(c, <RemarksPage acts={acts} filter={filter} names={await recentNames(service)} />);
    })
    .get("/samples", read, async (c) =>
      show(c, <SamplesPage samples={await service.samples(queryOf(c, ["cursor"]), c.var.caller)} />),
    )
    .post("/samples", needs(service, "review"), smallForm, async (c) => {
      const form = await formOf(c);
      const { outcome: _, ...filter } = forStore(await filterOf(c));
      const request = parseInput(sampleRequestSchema, {
        size: Number(form.get("size")) || undefined,
        spread: form.get("spread")?.split(",").filter(Boolean),
        filter: { ...filter, severity: form.get("severity") || undefined, narrowed: booleanOf(form.get("narrowed")) },
      });
      return c.redirect(`/audit/samples/${(await service.drawSample(request, c.var.caller)).id}`, 303);
    })
    .get("/samples/:id", read, async (c) =>
      show(c, <SamplePage sample={await c.var.service.keptSample(c.req.param("id"), c.var.caller)} page={pageOf(c)} />),
    )
    .get("/samples/:id/:format{csv|eval}", read, async (c) =>
      sampleFile(
        await c.var.service.keptSample(c.req.param("id"), c.var.caller),
        c.req.param("format") as "csv" | "eval",
      ),
    )
    .post("/samples/:id/items/:item", smallForm, (c) => {
      const { id, item } = c.req.param();
      return answerNoteForm(c, service, {
        buttons: MARK_BUTTONS,
        mayBePublic: false,
        home: `/audit/samples/${encodeURIComponent(id)}`,
        async save(form, note) {
          const verdict = parseInput(markSchema.shape.verdict, form.get("act"));
          await c.var.service.mark(id, item, { verdict, note }, c.var.caller);
          return undefined;
        },
      });
    });
}
