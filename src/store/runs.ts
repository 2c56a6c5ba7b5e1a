import { sql } from "kysely";
import type { Badge } from "../domain/score.js";
import { nameLink } from "./chain.js";
import { subjectKey, toColumn } from "./columns.js";
import { pageSize, readCursor, toPage } from "./paging.js";
import type { Store } from "./store.js";
import type { Overview, Page, Paging, RunSummary, Stamp } from "./views.js";

export interface StoredRun {
  readonly seq: number;
  readonly subjectKey: string | null;
  readonly name: string | undefined;
  readonly stamp: Stamp;
  readonly summary: RunSummary;
}

export async function findRun(store: Store, id: string): Promise<StoredRun | undefined> {
  return (await selectRuns(store, { id, limit: 1 }))[0];
}

export async function listRuns(
  store: Store,
  query: Paging & { artifact?: string | undefined; search?: string | undefined },
): Promise<Page<RunSummary>> {
  const size = pageSize(query);
  const found = await selectRuns(store, { ...query, upTo: readCursor(query, 1)?.[0], limit: size + 1 });
  const { items, next } = toPage(found, size, ({ seq }) => [seq]);
  return { items: items.map(({ summary }) => summary), next };
}

interface RunQuery {
  readonly id?: string;
  readonly artifact?: string | undefined;
  readonly search?: string | undefined;
  readonly upTo?: number | undefined;
  readonly limit: number;
}

async function selectRuns({ db }: Store, { id, artifact, search, upTo, limit }: RunQuery): Promise<StoredRun[]> {
  const previousSeq = sql<number>`(select max(seq) from runs earlier
    where earlier.subject_key = runs.subject_key and earlier.seq < runs.seq)`;
  let query = db
    .selectFrom("runs")
    .innerJoin("chain", "chain.seq", "runs.seq")
    .leftJoin("runs as previous", (join) => join.on("previous.seq", "=", previousSeq))
    .select(["runs.seq", "runs.id", "runs.at", "runs.token", "runs.subject_key", "runs.overview", "chain.hash"])
    .select(["previous.id as previousId", "previous.badge as previousBadge"]);
  if (id !== undefined) query = query.where("runs.id", "=", toColumn(id));
  if (artifact) query = query.where("runs.subject_key", "=", subjectKey(artifact));
  if (upTo !== undefined) query = query.where("runs.seq", "<=", upTo);
  if (search) {
    const literal = toColumn(search.slice(0, 1000).toLowerCase()).replace(/[!%_]/g, "!$&");
    const start = `${literal}%`;
    query = query.where(sql<boolean>`(runs.search like ${`%${start}`} escape '!' or runs.id like ${start} escape '!')`);
  }
  const rows = await query.orderBy("runs.seq", "desc").limit(limit).execute();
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
