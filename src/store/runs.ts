import { type SelectQueryBuilder, sql } from "kysely";
import type { Badge } from "../domain/score.js";
import { nameLink } from "./chain.js";
import { likeLiteral, subjectKey, toColumn } from "./columns.js";
import { pageSize, readCursor, toPage } from "./paging.js";
import type { Store } from "./store.js";
import type { Tables } from "./tables.js";
import type { Overview, Page, RunQuery, RunSummary, Stamp } from "./views.js";

export interface StoredRun {
  readonly seq: number;
  readonly subjectKey: string | null;
  readonly name: string | undefined;
  readonly stamp: Stamp;
  readonly summary: RunSummary;
}

export async function findRun(store: Store, id: string): Promise<StoredRun | undefined> {
  return (await selectRuns(store, (runs) => runs.where("runs.id", "=", toColumn(id))))[0];
}

/** A run that was pruned is left out. */
export async function runsAt(store: Store, seqs: readonly number[]): Promise<Map<number, StoredRun>> {
  const found = seqs.length === 0 ? [] : await selectRuns(store, (runs) => runs.where("runs.seq", "in", seqs));
  return new Map(found.map((run) => [run.seq, run]));
}

/** Newest first, but one artifact's runs from its current one down. */
export async function listRuns(store: Store, query: RunQuery): Promise<Page<StoredRun>> {
  const { artifact, version, search } = query;
  const size = pageSize(query);
  const upTo = readCursor(query, 1)?.[0];
  const found = await selectRuns(store, (all) => {
    let runs = all.limit(size + 1);
    if (version !== undefined) runs = runs.where("run_order.version", "=", toColumn(version));
    if (search) {
      const start = `${likeLiteral(search)}%`;
      runs = runs.where(sql<boolean>`(runs.search like ${`%${start}`} escape '!' or runs.id like ${start} escape '!')`);
    }
    if (!artifact) return runs.where("runs.seq", "<=", upTo ?? Number.MAX_SAFE_INTEGER).orderBy("runs.seq", "desc");
    if (upTo !== undefined) {
      const start = sql`(select rank, seq from run_order start where start.seq = ${upTo})`;
      runs = runs.where(sql<boolean>`(run_order.rank, run_order.seq) <= ${start}`);
    }
    return runs
      .where("run_order.subject_key", "=", subjectKey(artifact))
      .orderBy("run_order.rank", "desc")
      .orderBy("run_order.seq", "desc");
  });
  return toPage(found, size, ({ seq }) => [seq]);
}

type Narrow = <Row>(
  runs: SelectQueryBuilder<Tables, "runs" | "run_order", Row>,
) => SelectQueryBuilder<Tables, "runs" | "run_order", Row>;

const PREVIOUS = sql<number>`(select earlier.seq from run_order earlier join runs kept on kept.seq = earlier.seq
  where earlier.subject_key = run_order.subject_key and (earlier.rank, earlier.seq) < (run_order.rank, run_order.seq)
  order by earlier.rank desc, earlier.seq desc limit 1)`;

async function selectRuns({ db }: Store, narrow: Narrow): Promise<StoredRun[]> {
  const all = db
    .selectFrom("runs")
    .innerJoin("chain", "chain.seq", "runs.seq")
    .leftJoin("run_order", "run_order.seq", "runs.seq")
    .leftJoin("runs as previous", (join) => join.on("previous.seq", "=", PREVIOUS))
    .select(["runs.seq", "runs.id", "runs.at", "runs.token", "runs.subject_key", "runs.overview", "chain.hash"])
    .select(["previous.id as previousId", "previous.badge as previousBadge"]);
  const rows = (await narrow(all as never).execute()) as Awaited<ReturnType<typeof all.execute>>;
  return rows.map((row) => {
    const stamp = { id: row.id, createdAt: row.at, submittedBy: row.token, record: nameLink(row) };
    const overview: Overview = JSON.parse(row.overview);
    const previous = row.previousId === null ? null : { id: row.previousId, badge: row.previousBadge as Badge };
    const change = describeChange(previous?.badge, overview.score.badge);
    const summary = { ...stamp, ...overview, previous, change };
    return { seq: row.seq, subjectKey: row.subject_key, name: overview.subject?.name, stamp, summary };
  });
}

function describeChange(before: Badge | undefined, after: Badge): string | null {
  const title = (badge: Badge): string => badge.charAt(0).toUpperCase() + badge.slice(1);
  return before === undefined || before === after ? null : `${title(before)} → ${title(after)}`;
}
