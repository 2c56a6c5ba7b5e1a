import { sql } from "kysely";
import { fromColumn, sha256 } from "./columns.js";
import { matching } from "./decision-filter.js";
import { type Place, readFindingsAt } from "./documents.js";
import { pageSize, readCursor, toPage } from "./paging.js";
import { layOver, readOverlays } from "./remarks.js";
import type { Store } from "./store.js";
import type { Decision, DecisionFilter, Overview, Page, Paging } from "./views.js";

export async function listDecisions(store: Store, filter: DecisionFilter, paging: Paging): Promise<Page<Decision>> {
  const size = pageSize(paging);
  const [seq, group = 0, skip = 0] = readCursor(paging, 3) ?? [];
  let query = matching(store.db, filter).select(["seq", "position", "findings"]);
  if (seq !== undefined) query = query.where(sql<boolean>`(seq, position) <= (${seq}, ${group})`);
  const rows = await query
    .orderBy("seq", "desc")
    .orderBy("position", "desc")
    .limit(size + 1)
    .execute();

  const found: (Place & { cursor: number[] })[] = [];
  for (const row of rows) {
    if (found.length > size) break;
    const start = row.seq === seq && row.position === group ? skip : 0;
    const positions: number[] = JSON.parse(row.findings).slice(start, start + size + 1);
    found.push(
      ...positions.map((position, index) => ({
        seq: row.seq,
        position,
        cursor: [row.seq, row.position, start + index],
      })),
    );
  }
  const { items, next } = toPage(found, size, ({ cursor }) => cursor);
  return { items: await readDecisions(store, items), next };
}

/** Each matching finding is as likely as any other, however large its run. */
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

  const places: Place[] = [];
  let before = 0;
  for (const { seq, count } of runs) {
    const within = ranks.filter((rank) => rank >= before && rank < before + count).map((rank) => rank - before);
    before += count;
    if (within.length === 0) continue;
    const groups = await matching(store.db, filter)
      .select("findings")
      .where("seq", "=", seq)
      .orderBy("position")
      .execute();
    const positions = groups.flatMap((group): number[] => JSON.parse(group.findings));
    places.push(...within.map((rank) => ({ seq, position: positions[rank] ?? 0 })));
  }
  return readDecisions(store, places.reverse());
}

/** Floyd's algorithm: distinct numbers below `total`, in one draw each. */
function drawRanks(total: number, size: number, seed: string): number[] {
  const ranks = new Set<number>();
  for (let top = Math.max(total - size, 0); top < total; top++) {
    const drawn = Number.parseInt(sha256(`${top} ${seed}`).slice(0, 13), 16) % (top + 1);
    ranks.add(ranks.has(drawn) ? top : drawn);
  }
  return [...ranks];
}

async function readDecisions(store: Store, places: readonly Place[]): Promise<Decision[]> {
  if (places.length === 0) return [];
  const rows = await store.db
    .selectFrom("runs")
    .select(["seq", "id", "at", "subject_key as subjectKey", "prompt_digest", "overview"])
    .where("seq", "in", [...new Set(places.map(({ seq }) => seq))])
    .execute();
  const runs = new Map(
    rows.map((row) => {
      const { subject, model }: Overview = JSON.parse(row.overview);
      const promptDigest = row.prompt_digest && fromColumn(row.prompt_digest);
      return [row.seq, { runId: row.id, createdAt: row.at, subject, model, promptDigest }];
    }),
  );
  const overlays = await readOverlays(store, rows);
  const findings = await readFindingsAt(store, places);
  return places.flatMap(({ seq }, index) => {
    const run = runs.get(seq);
    const finding = findings[index];
    return run && finding ? [{ ...run, finding: layOver(finding, overlays.get(seq)) }] : [];
  });
}
