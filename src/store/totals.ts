import { sql } from "kysely";
import { fromColumn, toLabel } from "./columns.js";
import { matching, timeBound } from "./decision-filter.js";
import type { Store } from "./store.js";
import type { DecisionFilter, RatePoint, Totals } from "./views.js";

const DIMENSIONS = ["code", "reason", "rule", "scanner", "model"] as const;
const COMMONEST = 100;
const MAX_REMEMBERED = { filters: 64, groups: 20_000 };

type Group = Record<(typeof DIMENSIONS)[number], string> & { readonly count: number };

interface Counted {
  readonly upTo: number;
  readonly lastPrune: number | null;
  readonly groups: readonly Group[];
}

const counted = new WeakMap<Store, Map<string, Counted>>();

/** Between prunes the record only grows, in order, so a filter's earlier count needs only the newer runs added. */
async function countGroups(store: Store, filter: DecisionFilter): Promise<readonly Group[]> {
  const { db } = store;
  const remembered = counted.get(store) ?? new Map<string, Counted>();
  counted.set(store, remembered);
  const key = JSON.stringify(
    (["outcome", ...DIMENSIONS, "artifact", "install", "overall", "from", "to"] as const).map((name) => filter[name]),
  );
  const { upTo, lastPrune } = await db
    .selectFrom("head")
    .select(["seq as upTo", sql<number | null>`(select max(seq) from prunes)`.as("lastPrune")])
    .executeTakeFirstOrThrow();
  const last = remembered.get(key);
  const earlier = last?.lastPrune === lastPrune && last.upTo <= upTo ? last : undefined;

  // The sum keeps SQLite from walking the table in order, when the index of totals holds all that is needed.
  const range = earlier ? sql<boolean>`seq > ${earlier.upTo} and seq <= ${upTo}` : sql<boolean>`seq + 0 <= ${upTo}`;
  const added = await matching(db, filter)
    .select((eb) => [...DIMENSIONS, eb.fn.sum<number>("count").as("count")])
    .where(range)
    .groupBy(DIMENSIONS)
    .execute();
  const merged = new Map<string, Group>();
  for (const group of [...(earlier?.groups ?? []), ...added]) {
    const name = DIMENSIONS.map((dimension) => group[dimension]).join("\n");
    merged.set(name, { ...group, count: group.count + (merged.get(name)?.count ?? 0) });
  }
  const groups = [...merged.values()];
  if (remembered.size >= MAX_REMEMBERED.filters) remembered.clear();
  if (groups.length <= MAX_REMEMBERED.groups) remembered.set(key, { upTo, lastPrune, groups });
  return groups;
}

export async function totalDecisions(store: Store, filter: DecisionFilter): Promise<Totals> {
  const rows = await countGroups(store, filter);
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
