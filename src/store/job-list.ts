import { sql } from "kysely";
import { TwokeyError } from "../domain/errors.js";
import { toColumn } from "./columns.js";
import { timeBound } from "./decision-filter.js";
import { pageSize, readCursor, toPage } from "./paging.js";
import type { Store } from "./store.js";
import type { Job, JobFilter, Page, Paging } from "./views.js";

const OF_A_RUN = ["id", "token as submittedBy", "at as createdAt"] as const;
const OF_A_JOB = [...OF_A_RUN, "status", "error"] as const;

const toJob = (row: Omit<Job, "error"> & { error: string | null }): Job => ({
  ...row,
  error: row.error === null ? undefined : JSON.parse(row.error),
});

export async function findJob({ db }: Store, id: string): Promise<Job | undefined> {
  // In this order, a job that ends between the two queries is found by the second.
  const job = await db.selectFrom("jobs").select(OF_A_JOB).where("id", "=", toColumn(id)).executeTakeFirst();
  if (job) return toJob(job);
  const run = await db.selectFrom("runs").select(OF_A_RUN).where("id", "=", toColumn(id)).executeTakeFirst();
  return run && { ...run, status: "done" };
}

/** Newest first. A job that is done lives on only as its run, so those are listed only when asked for. */
export async function listJobs({ db }: Store, query: JobFilter & Paging): Promise<Page<Job>> {
  const { status, submittedBy, from, to, cursor } = query;
  const size = pageSize(query);
  const conditions = [
    sql`true`,
    ...(submittedBy ? [sql`token = ${toColumn(submittedBy)}`] : []),
    ...(from ? [sql`at >= ${timeBound("from", from)}`] : []),
    ...(to ? [sql`at <= ${timeBound("to", to)}`] : []),
  ];
  const matches = sql<boolean>`${sql.join(conditions, sql` and `)}`;

  if (status === "done") {
    let runs = db
      .selectFrom("runs")
      .select([...OF_A_RUN, "seq"])
      .where(matches);
    const upTo = readCursor(query, 1)?.[0];
    if (upTo !== undefined) runs = runs.where("seq", "<=", upTo);
    const { items, next } = toPage(
      await runs
        .orderBy("seq", "desc")
        .limit(size + 1)
        .execute(),
      size,
      ({ seq }) => [seq],
    );
    return { items: items.map(({ seq: _, ...run }) => ({ ...run, status })), next };
  }
  let jobs = db.selectFrom("jobs").select(OF_A_JOB).where(matches);
  if (status) jobs = jobs.where("status", "=", status);
  if (cursor) jobs = jobs.where(sql<boolean>`(at, id) <= (${sql.join(placeOf(cursor))})`);
  const rows = await jobs
    .orderBy("at", "desc")
    .orderBy("id", "desc")
    .limit(size + 1)
    .execute();
  const after = rows[size];
  const next = after ? Buffer.from(`${after.createdAt} ${after.id}`).toString("base64url") : null;
  return { items: rows.slice(0, size).map(toJob), next };
}

function placeOf(cursor: string): string[] {
  const place = Buffer.from(cursor, "base64url").toString();
  if (/^[\dTZ:.-]{24} [\da-f-]{36}$/.test(place)) return place.split(" ");
  throw new TwokeyError("invalid_input", "cursor: pass the `next` of an earlier page, unchanged");
}

export async function countJobs({ db }: Store): Promise<Record<"queued" | "running" | "failed", number>> {
  const rows = await db
    .selectFrom("jobs")
    .select((eb) => ["status", eb.fn.countAll<number>().as("count")])
    .groupBy("status")
    .execute();
  return { queued: 0, running: 0, failed: 0, ...Object.fromEntries(rows.map(({ status, count }) => [status, count])) };
}

/** Seconds since the oldest job that is queued or running was accepted, or 0. */
export async function oldestJobAge({ db, clock }: Store): Promise<number> {
  const { at } = await db
    .selectFrom("jobs")
    .select((eb) => eb.fn.min<string | null>("at").as("at"))
    .where("status", "in", ["queued", "running"])
    .executeTakeFirstOrThrow();
  return at === null ? 0 : Math.max(0, clock().getTime() - Date.parse(at)) / 1000;
}
