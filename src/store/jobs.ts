import { sql } from "kysely";
import type { Policy } from "../policy/schema.js";
import { inBatches, splitBytes } from "./batches.js";
import { withChain } from "./chain.js";
import { fromColumn, toColumn } from "./columns.js";
import { addEvent } from "./events.js";
import type { Db, Store } from "./store.js";
import { isNew, type Submission } from "./submissions.js";
import type { Job } from "./views.js";

// So that PostgreSQL meets no deadlock: whatever ends or requeues jobs holds the chain, a job's place in the queue is
// locked before its row, and renewing a lease waits for nothing.

/** A request's body as it arrived. */
export interface Upload {
  readonly contentType: string;
  readonly bytes: Uint8Array;
}

export interface ClaimedJob extends Submission {
  readonly contentType: string;
  readonly policy: Policy;
  /** Counting this one. */
  readonly attempts: number;
}

/** Does nothing when the submission is stored or waiting already. */
export function enqueueJob(store: Store, submission: Submission, upload: Upload, policy: Policy): Promise<void> {
  const { id, token, requestDigest } = submission;
  return withChain(store, async (trx) => {
    if (!(await isNew(trx, submission))) return;
    await trx.deleteFrom("jobs").where("id", "=", id).where("status", "=", "failed").execute();
    const turn = await nextTurn(trx, token);
    const added = await trx
      .insertInto("jobs")
      .values({
        id,
        at: store.clock().toISOString(),
        token,
        request_digest: requestDigest,
        content_type: toColumn(upload.contentType),
        policy: JSON.stringify(policy),
        status: "queued",
        attempts: 0,
        lease_until: 0,
        turn,
      })
      .onConflict((conflict) => conflict.doNothing())
      .returning("id")
      .execute();
    if (added.length === 0) return;
    const parts = splitBytes(upload.bytes).map((bytes, position) => ({ id, position, bytes }));
    for await (const batch of inBatches(parts)) await trx.insertInto("job_parts").values(batch).execute();
    await store.dispatcher.add(trx, id, turn);
  });
}

/** A job goes behind its token's own, and no further back, so that tokens take turns however many jobs each has. */
async function nextTurn(trx: Db, token: string): Promise<number> {
  const queued = trx.selectFrom("jobs").select("turn").where("status", "=", "queued").limit(1);
  const own = await queued.where("token", "=", token).orderBy("turn", "desc").executeTakeFirst();
  return own ? own.turn + 1 : ((await queued.orderBy("turn").executeTakeFirst())?.turn ?? 0);
}

/** The job is the caller's until its lease runs out. */
export function claimJob(store: Store, leaseMs: number): Promise<ClaimedJob | undefined> {
  return store.db.transaction().execute(async (trx) => {
    const id = await store.dispatcher.take(trx);
    if (id === undefined) return undefined;
    const job = await trx
      .updateTable("jobs")
      .set({ status: "running", attempts: sql`attempts + 1`, lease_until: sql`${store.databaseTime} + ${leaseMs}` })
      .where("id", "=", id)
      .returning([
        "id",
        "token",
        "request_digest as requestDigest",
        "content_type as contentType",
        "policy",
        "attempts",
      ])
      .executeTakeFirst();
    return job && { ...job, contentType: fromColumn(job.contentType), policy: JSON.parse(job.policy) };
  });
}

/** Undefined once the job has ended. */
export async function readUpload({ db }: Store, { id, contentType }: ClaimedJob): Promise<Upload | undefined> {
  const parts = await db.selectFrom("job_parts").select("bytes").where("id", "=", id).orderBy("position").execute();
  return parts.length === 0 ? undefined : { contentType, bytes: Buffer.concat(parts.map(({ bytes }) => bytes)) };
}

/** A lease of 0 gives the jobs back. */
export async function renewLeases(store: Store, ids: readonly string[], leaseMs: number): Promise<void> {
  if (ids.length === 0) return;
  const lease_until = sql<number>`${store.databaseTime} + ${leaseMs}`;
  const held = store.db.selectFrom("jobs").select("id").where("id", "in", ids);
  const free = store.engine === "postgres" ? held.forUpdate().skipLocked() : held;
  await store.db.updateTable("jobs").set({ lease_until }).where("id", "in", free).execute();
}

/** Those of the jobs that have neither been cancelled nor ended by another worker. */
export async function stillOpen<Held extends Submission>({ db }: Store, jobs: readonly Held[]): Promise<Held[]> {
  if (jobs.length === 0) return [];
  const ids = jobs.map(({ id }) => id);
  const open = db.selectFrom("jobs").select(["id", "request_digest"]).where("status", "!=", "failed");
  const digests = new Map((await open.where("id", "in", ids).execute()).map((row) => [row.id, row.request_digest]));
  return jobs.filter(({ id, requestDigest }) => digests.get(id) === requestDigest);
}

/** Queues again the jobs whose workers have died, and says how many. */
export async function requeueAbandoned(store: Store): Promise<number> {
  const isAbandoned = sql<boolean>`status = 'running' and lease_until <= ${store.databaseTime}`;
  if (!(await store.db.selectFrom("jobs").select("id").where(isAbandoned).limit(1).executeTakeFirst())) return 0;
  return withChain(store, async (trx) => {
    // No claim holds a running job's place, so here the row may come first.
    const abandoned = await trx
      .updateTable("jobs")
      .set({ status: "queued" })
      .where(isAbandoned)
      .returning(["id", "turn"])
      .execute();
    for (const { id, turn } of abandoned) {
      await store.dispatcher.remove(trx, id);
      await store.dispatcher.add(trx, id, turn);
    }
    return abandoned.length;
  });
}

/** False when the job had ended already. With a digest, another request that has taken over the id is left alone. */
export function failJob(store: Store, id: string, error: NonNullable<Job["error"]>, digest?: string): Promise<boolean> {
  return withChain(store, async (trx) => {
    if (!(await isOpen(trx, id, digest))) return false;
    await dropUpload(store, trx, id);
    const { token: submittedBy } = await trx
      .updateTable("jobs")
      .set({ status: "failed", error: JSON.stringify(error) })
      .where("id", "=", id)
      .returning("token")
      .executeTakeFirstOrThrow();
    await addEvent(trx, store.clock().toISOString(), { type: "job.failed", data: { id, submittedBy, error } });
    return true;
  });
}

/** Whether the job is queued or running. */
export async function isOpen(db: Db, id: string, digest?: string): Promise<boolean> {
  const job = await db.selectFrom("jobs").select(["status", "request_digest"]).where("id", "=", id).executeTakeFirst();
  return job !== undefined && job.status !== "failed" && (digest ?? job.request_digest) === job.request_digest;
}

/** A job that is done has no row: its run speaks for it. */
export async function removeJob(store: Store, trx: Db, id: string): Promise<void> {
  if (!(await trx.selectFrom("jobs").select("id").where("id", "=", id).executeTakeFirst())) return;
  await dropUpload(store, trx, id);
  await trx.deleteFrom("jobs").where("id", "=", id).execute();
}

async function dropUpload(store: Store, trx: Db, id: string): Promise<void> {
  await trx.deleteFrom("job_parts").where("id", "=", id).execute();
  await store.dispatcher.remove(trx, id);
}
