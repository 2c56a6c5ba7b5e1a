import { randomBytes } from "node:crypto";
import { type Context, Hono } from "hono";
import { CSV_MEDIA_TYPE } from "../../export/csv.js";
import { AuditPage } from "../../pages/audit/audit-page.js";
import { VerificationPage } from "../../pages/audit/chain.js";
import { AUDIT_FILTERS, type AuditFilter } from "../../pages/audit/view.js";
import type { DecisionFilter } from "../../store/views.js";
import { attachment } from "../attachment.js";
import { decisionsToCsv } from "../decisions-csv.js";
import type { Service } from "../service.js";
import { needs, show, type WebEnv } from "./context.js";
import { queryOf } from "./params.js";

const PAGE_SIZE = 20;

function filterOf(c: Context): AuditFilter {
  return { outcome: c.req.query("outcome") === "dismissed" ? "dismissed" : "refused", ...queryOf(c, AUDIT_FILTERS) };
}

function forStore({ overall, ...filter }: AuditFilter): DecisionFilter {
  return { ...filter, overall: overall === "true" || overall === "false" ? overall === "true" : undefined };
}

export function auditRoutes(service: Service): Hono<WebEnv> {
  const read = needs(service, "read");
  return new Hono<WebEnv>()
    .get("/audit", read, async (c) => {
      const filter = filterOf(c);
      const { cursor, sample } = queryOf(c, ["cursor", "sample"]);
      const [decisions, totals, rates, chain] = await Promise.all([
        sample === undefined
          ? c.var.service.decisions(forStore(filter), { cursor, limit: PAGE_SIZE })
          : c.var.service.sample(forStore(filter), PAGE_SIZE, sample).then((items) => ({ items, next: null })),
        service.totals(forStore(filter)),
        service.refusalRate(queryOf(c, ["model", "from", "to"])),
        service.chain(),
      ]);
      const freshSeed = randomBytes(4).toString("hex");
      return show(c, <AuditPage {...{ filter, decisions, totals, rates, chain, sample, freshSeed }} />);
    })
    .get("/audit/decisions.csv", read, async (c) => {
      const filter = filterOf(c);
      const { sample } = queryOf(c, ["sample"]);
      const body =
        sample === undefined
          ? await c.var.service.decisionsCsv(forStore(filter))
          : decisionsToCsv(await c.var.service.sample(forStore(filter), PAGE_SIZE, sample), true);
      return attachment(body, CSV_MEDIA_TYPE, `${filter.outcome}.csv`);
    })
    .post("/audit/verify", read, async (c) => show(c, <VerificationPage chain={await service.verify(c.var.caller)} />));
}
