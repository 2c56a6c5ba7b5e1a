import { randomUUID } from "node:crypto";
import { withChain } from "./chain.js";
import { fromColumn, toColumn } from "./columns.js";
import { type Draw, drawSample } from "./draw-sample.js";
import { clopperPearson, upperBound } from "./error-bound.js";
import { pageSize, readCursor, toPage } from "./paging.js";
import { readDecisions } from "./read-decisions.js";
import type { Mark, Sample, SampleItem, SampleRequest, SampleSummary } from "./review-views.js";
import type { Db, Store } from "./store.js";
import type { Tables } from "./tables.js";
import type { Page, Paging } from "./views.js";

type Row = Tables["samples"];

/** Gives the new sample's id. */
export async function recordSample(store: Store, request: SampleRequest, token: string): Promise<string> {
  const id = randomUUID();
  const fields = {
    id,
    token,
    request: JSON.stringify(request),
    draw: JSON.stringify(await drawSample(store, request, id)),
  };
  await withChain(store, (_, append) => append("sample", (stamp) => ({ samples: [{ ...stamp, ...fields }] })));
  return id;
}

export async function findSample(store: Store, id: string): Promise<Sample | undefined> {
  const row = await store.db.selectFrom("samples").selectAll().where("id", "=", toColumn(id)).executeTakeFirst();
  if (row === undefined) return undefined;
  const marks = await marksOf(store.db, row.seq);
  const summary = summarise(row, marks);
  const { places }: Draw = JSON.parse(row.draw);
  const items: SampleItem[] = [];
  for (const runSeq of new Set(places.map(({ seq }) => seq))) {
    const own = places.filter(({ seq }) => seq === runSeq);
    const start = places.findIndex(({ seq }) => seq === runSeq) + 1;
    const decisions = await readDecisions(store, own, summary.filter.install);
    items.push(...decisions.map((decision, at) => ({ ...decision, item: start + at, mark: marks.get(start + at) })));
  }
  return { ...summary, items };
}

export async function listSamples({ db }: Store, paging: Paging): Promise<Page<SampleSummary>> {
  const size = pageSize(paging);
  const upTo = readCursor(paging, 1)?.[0] ?? Number.MAX_SAFE_INTEGER;
  const rows = await db
    .selectFrom("samples")
    .selectAll()
    .where("seq", "<=", upTo)
    .orderBy("seq", "desc")
    .limit(size + 1)
    .execute();
  const { items, next } = toPage(rows, size, ({ seq }) => [seq]);
  return { items: await Promise.all(items.map(async (row) => summarise(row, await marksOf(db, row.seq)))), next };
}

/** An item's latest mark counts. The same one again writes nothing. */
export function recordMark(store: Store, id: string, item: number, mark: Omit<Mark, "at">): Promise<Mark> {
  const { by, verdict, note } = mark;
  return withChain(store, async (trx, append) => {
    const sample = await trx.selectFrom("samples").select("seq").where("id", "=", id).executeTakeFirstOrThrow();
    const last = (await marksOf(trx, sample.seq)).get(item);
    if (last?.by === by && last.verdict === verdict && last.note === note) return last;
    const fields = { token: by, sample_seq: sample.seq, item, verdict, note: toColumn(note) };
    const { at } = await append("mark", (stamp) => ({ marks: [{ ...stamp, ...fields }] }));
    return { ...mark, at };
  });
}

async function marksOf(db: Db, sampleSeq: number): Promise<Map<number, Mark>> {
  const rows = await db.selectFrom("marks").selectAll().where("sample_seq", "=", sampleSeq).orderBy("seq").execute();
  return new Map(
    rows.map(({ item, token, at, verdict, note }) => [item, { by: token, at, verdict, note: fromColumn(note) }]),
  );
}

function summarise(row: Row, marks: ReadonlyMap<number, Mark>): SampleSummary {
  const { places, odds }: Draw = JSON.parse(row.draw);
  const wrong = [...marks].filter(([, { verdict }]) => verdict === "wrong");
  // An item stands for as many dismissals as it had to beat to be drawn.
  const weightOf = (some: readonly [number, Mark][]): number =>
    some.reduce((sum, [item]) => sum + 1 / (places[item - 1]?.chance ?? 1), 0);
  // Auditors choose which to mark first, so the marked ones are no random sample.
  const atWorst = wrong.length + places.length - marks.size;
  return {
    id: row.id,
    createdAt: row.at,
    drawnBy: row.token,
    ...(JSON.parse(row.request) as SampleRequest),
    population: odds.reduce((sum, [, dismissals]) => sum + dismissals, 0),
    drawn: places.length,
    marked: marks.size,
    wrong: wrong.length,
    rate: marks.size === 0 ? null : weightOf(wrong) / weightOf([...marks]),
    upperBound: upperBound(atWorst, places.length, odds),
    drawnBound: clopperPearson(atWorst, places.length),
  };
}
