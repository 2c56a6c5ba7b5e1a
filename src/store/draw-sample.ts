import { setImmediate } from "node:timers/promises";
import { sql } from "kysely";
import { matching } from "./decision-filter.js";
import { drawRanks } from "./decisions.js";
import { FINDINGS_DOCUMENT, readParts, unpackFindings } from "./documents.js";
import type { Odds } from "./error-bound.js";
import type { DecisionPlace } from "./read-decisions.js";
import type { SampleRequest } from "./review-views.js";
import type { Store } from "./store.js";

export interface Draw {
  readonly places: (DecisionPlace & { readonly chance: number })[];
  readonly odds: Odds[];
}

/** Alike dismissals: a row of `decisions`, or only these `positions` of it. */
interface Cell {
  readonly seq: number;
  readonly row: number;
  readonly count: number;
  readonly positions?: number[] | undefined;
}

const ROWS_AT_ONCE = 5000;

/** Each stratum gives equally many, or all that it has. The remainder goes to strata that are chosen at random. */
export async function drawSample(store: Store, request: SampleRequest, seed: string): Promise<Draw> {
  const strata = (await strataOf(store, request)).map((cells) => ({
    cells,
    total: cells.reduce((sum, { count }) => sum + count, 0),
  }));
  let [level, spare, larger] = [0, request.size, strata];
  while (larger.length > 0 && larger.length <= spare) {
    spare -= larger.length;
    level++;
    larger = larger.filter(({ total }) => total > level);
  }
  const lucky = new Set(drawRanks(larger.length, spare, seed).map((rank) => larger[rank]));

  const places: Draw["places"] = [];
  const odds = new Map<number, number>();
  for (const [index, stratum] of strata.entries()) {
    const { cells, total } = stratum;
    const chance = total > level ? (level + spare / larger.length) / total : 1;
    odds.set(chance, (odds.get(chance) ?? 0) + total);
    for (const rank of drawRanks(total, level + Number(lucky.has(stratum)), `${seed} ${index}`)) {
      places.push({ ...(await placeAt(store, cells, rank)), chance });
    }
  }
  return { places: places.sort((a, b) => b.seq - a.seq || a.position - b.position), odds: [...odds] };
}

async function strataOf(store: Store, { filter, spread }: SampleRequest): Promise<Cell[][]> {
  const { severity, narrowed } = filter;
  let query = matching(store.db, { ...filter, outcome: "dismissed" })
    .select(["seq", "position", "count", "rule", "scanner", "severity", "overall"])
    .select(sql<string>`(select coalesce(subject_key, id) from runs where runs.seq = decisions.seq)`.as("artifact"))
    .orderBy("seq")
    .orderBy("position")
    .limit(ROWS_AT_ONCE);
  if (severity) query = query.where(sql`coalesce(severity, ${severity})`, "=", severity);
  if (narrowed !== undefined) query = query.where(sql`coalesce(narrowed, ${Number(narrowed)})`, "=", Number(narrowed));

  const strata = new Map<string, Cell[]>();
  let read: { seq: number; findings: ReturnType<typeof unpackFindings> } | undefined;
  for (let rows = await query.execute(), last = rows.at(-1); last; last = rows.at(-1)) {
    for (const row of rows) {
      const { seq, position } = row;
      let positions: number[] | undefined;
      // A row from before format 4 mixes severities, so its findings are read.
      if (row.severity === null && (severity || narrowed !== undefined)) {
        if (read?.seq !== seq)
          read = { seq, findings: (await readParts(store, seq, FINDINGS_DOCUMENT)).flatMap(unpackFindings) };
        positions = (await readRow(store, seq, position)).positions.filter((at) => {
          const finding = read?.findings[at];
          const isNarrowed = row.overall === 0 || finding?.narrowed;
          return (severity ?? finding?.severity) === finding?.severity && (narrowed ?? isNarrowed) === isNarrowed;
        });
        await setImmediate();
      }
      const cell = { seq, row: position, count: positions?.length ?? row.count, positions };
      const key = spread.map((over) => (over === "rule" ? `${row.scanner}\n${row.rule}` : row.artifact)).join("\n");
      if (cell.count > 0 && !strata.get(key)?.push(cell)) strata.set(key, [cell]);
    }
    await setImmediate();
    rows = await query.where(sql<boolean>`(seq, position) > (${last.seq}, ${last.position})`).execute();
  }
  return [...strata.values()];
}

async function placeAt(store: Store, cells: readonly Cell[], rank: number): Promise<DecisionPlace> {
  let rest = rank;
  for (const { seq, row, count, positions } of cells) {
    if (rest < count) {
      const { group, positions: all } = await readRow(store, seq, row);
      return { seq, position: (positions ?? all)[rest] as number, group };
    }
    rest -= count;
  }
  throw new RangeError(`No dismissal has the rank ${rank}.`);
}

async function readRow(
  { db }: Store,
  seq: number,
  row: number,
): Promise<Pick<DecisionPlace, "group"> & { positions: number[] }> {
  const { findings, ...group } = await db
    .selectFrom("decisions")
    .select(["findings", "overall", "installs"])
    .where("seq", "=", seq)
    .where("position", "=", row)
    .executeTakeFirstOrThrow();
  return { group, positions: JSON.parse(findings) };
}
