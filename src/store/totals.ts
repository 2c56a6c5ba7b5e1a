import { sql } from "kysely";
import { fromColumn, toLabel } from "./columns.js";
import { matching, timeBound } from "./decision-filter.js";
import type { Store } from "./store.js";
import type { DecisionFilter, RatePoint, Totals } from "./views.js";

const DIMENSIONS = ["code", "reason", "rule", "scanner", "model"] as const;
const COMMONEST = 100;

export async function totalDecisions({ db }: Store, filter: DecisionFilter): Promise<Totals> {
  const rows = await matching(db, filter)
    .select((eb) => [...DIMENSIONS, eb.fn.sum<number>("count").as("count")])
    .groupBy(DIMENSIONS)
    .execute();
  const by = (dimension: (typeof DIMENSIONS)[number]): Totals["byCode"] => {
    const counts = new Map<string, number>();
    for (const row of rows) counts.set(row[dimension], (counts.get(row[dimension]) ?? 0) + row.count);
    // Dismissals have no code.
    counts.delete("");
    return [...counts]
      .sort(([a, countA], [b, countB]) => countB - countA || (a < b ? -1 : 1))
      .slice(0, COMMONEST)
      .map(([value, count]) => ({ value: fromColumn(value), count }));
  };
  return {
    total: rows.reduce((sum, row) => sum + row.count, 0),
    byCode: by("code"),
    byReason: by("reason"),
    byRule: by("rule"),
    byScanner: by("scanner"),
    byModel: by("model"),
  };
}

export async function refusalRate(
  { db }: Store,
  { model, from, to }: Pick<DecisionFilter, "model" | "from" | "to">,
): Promise<RatePoint[]> {
  let query = db
    .selectFrom("runs")
    .select([sql<string>`substr(at, 1, 10)`.as("day"), "model", "prompt_digest"])
    .select((eb) => [eb.fn.sum<number>("refused").as("refused"), eb.fn.sum<number>("dismissed").as("dismissed")])
    .where(sql<boolean>`refused + dismissed > 0`);
  if (model) query = query.where("model", "=", toLabel(model));
  if (from) query = query.where("at", ">=", timeBound("from", from));
  if (to) query = query.where("at", "<=", timeBound("to", to));
  const rows = await query
    .groupBy(["day", "model", "prompt_digest"])
    .orderBy("day")
    .orderBy("model")
    .orderBy("prompt_digest")
    .execute();
  return rows.map((row) => ({
    day: row.day,
    model: row.model && fromColumn(row.model),
    promptDigest: row.prompt_digest && fromColumn(row.prompt_digest),
    refused: row.refused,
    dismissed: row.dismissed,
    rate: row.refused / (row.refused + row.dismissed),
  }));
}
