import { sql } from "kysely";
import { sha256 } from "./columns.js";
import { matching } from "./decision-filter.js";
import { pageSize, readCursor, toPage } from "./paging.js";
import { type DecisionPlace, readDecisions } from "./read-decisions.js";
import type { Store } from "./store.js";
import type { Decision, DecisionFilter, Page, Paging } from "./views.js";

export async function listDecisions(store: Store, filter: DecisionFilter, paging: Paging): Promise<Page<Decision>> {
  const size = pageSize(paging);
  const [seq, group = 0, skip = 0] = readCursor(paging, 3) ?? [];
  let query = matching(store.db, filter).select(["seq", "position", "findings", "overall", "installs"]);
  if (seq !== undefined) query = query.where(sql<boolean>`(seq, position) <= (${seq}, ${group})`);
  const rows = await query
    .orderBy("seq", "desc")
    .orderBy("position", "desc")
    .limit(size + 1)
    .execute();

  const found: (DecisionPlace & { cursor: number[] })[] = [];
  for (const row of rows) {
    if (found.length > size) break;
    const start = row.seq === seq && row.position === group ? skip : 0;
    const positions: number[] = JSON.parse(row.findings).slice(start, start + size + 1);
    found.push(
      ...positions.map((position, index) => ({
        seq: row.seq,
        position,
        group: row,
        cursor: [row.seq, row.position, start + index],
      })),
    );
  }
  const { items, next } = toPage(found, size, ({ cursor }) => cursor);
  return { items: await readDecisions(store, items, filter.install), next };
}

/** Each match is as likely as any other, however large its run. */
export async function sampleDecisions(
  store: Store,
  filter: DecisionFilter,
  limit: number,
  seed: string,
): Promise<Decision[]> {
  const runs = await matching(store.db, filter)
    .select((eb) => ["seq", eb.fn.sum<number>("count").as("count")])
    .groupBy("seq")
    .orderBy("seq")
    .execute();
  const total = runs.reduce((sum, run) => sum + run.count, 0);
  const ranks = drawRanks(total, pageSize({ limit }), seed);

  const places: DecisionPlace[] = [];
  let before = 0;
  for (const { seq, count } of runs) {
    const within = ranks.filter((rank) => rank >= before && rank < before + count).map((rank) => rank - before);
    before += count;
    if (within.length === 0) continue;
    const groups = await matching(store.db, filter)
      .select(["findings", "overall", "installs"])
      .where("seq", "=", seq)
      .orderBy("position")
      .execute();
    const all = groups.flatMap((group) =>
      (JSON.parse(group.findings) as number[]).map((position) => ({ seq, position, group })),
    );
    places.push(...within.flatMap((rank) => all[rank] ?? []));
  }
  return readDecisions(store, places.reverse(), filter.install);
}

/** Floyd's algorithm: distinct numbers below `total`, in one draw each. */
export function drawRanks(total: number, size: number, seed: string): number[] {
  const ranks = new Set<number>();
  for (let top = Math.max(total - size, 0); top < total; top++) {
    const drawn = Number.parseInt(sha256(`${top} ${seed}`).slice(0, 13), 16) % (top + 1);
    ranks.add(ranks.has(drawn) ? top : drawn);
  }
  return [...ranks];
}
