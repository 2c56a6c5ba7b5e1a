import { setTimeout } from "node:timers/promises";
import { catchUp, dropFromCatalogue } from "./catalogue.js";
import { TABLES_OF, withChain } from "./chain.js";
import type { Db, Store } from "./store.js";

/** Few enough that a service on the same database hardly waits. */
const RUNS_AT_ONCE = 100;
const EVENTS_AT_ONCE = 5000;
const CACHED_AT_ONCE = { answers: 5000, manifests: 100 };
/** SQLite's waiting writers poll for the lock, so they need a gap to find it free. */
const GAP_MS = 100;

/** The same time of day, `months` earlier. A day that the month lacks becomes its last. */
export function retentionCutoff(now: Date, months: number): string {
  const cutoff = new Date(now);
  cutoff.setUTCMonth(now.getUTCMonth() - months);
  if (cutoff.getUTCDate() !== now.getUTCDate()) cutoff.setUTCDate(0);
  return cutoff.toISOString();
}

export async function countExpired({ db }: Store, cutoff: string): Promise<number> {
  const expired = db.selectFrom("runs").where("at", "<", cutoff);
  return (await expired.select((eb) => eb.fn.countAll<number>().as("runs")).executeTakeFirstOrThrow()).runs;
}

/**
 * Removes the runs stored before `cutoff`, and says how many. Their links stay, and a new record lists them.
 * Remarks stay too, since a reinstatement still holds for later runs.
 */
export async function prune(store: Store, cutoff: string): Promise<number> {
  let total = 0;
  // A database that has not been upgraded lacks some.
  const tables = new Set((await store.db.introspection.getTables()).map(({ name }) => name));
  const some = (): Promise<number> => pruneSome(store, cutoff, tables.has("artifacts"));
  for (let removed = await some(); removed > 0; removed = await some()) {
    total += removed;
    await setTimeout(GAP_MS);
  }
  for (const cache of ["answers", "manifests"] as const) {
    if (!tables.has(cache)) continue;
    while (await forgetSome(store, cache, cutoff)) await setTimeout(GAP_MS);
  }
  await store.db.deleteFrom("jobs").where("status", "=", "failed").where("at", "<", cutoff).execute();
  if (tables.has("artifacts")) {
    await catchUp(store);
    await store.db
      .deleteFrom("links")
      .where(({ fn }) => fn.coalesce("revoked_at", "expires_at"), "<", cutoff)
      .execute();
    while (await forgetEvents(store.db, cutoff)) await setTimeout(GAP_MS);
  }
  return total;
}

async function forgetEvents(db: Db, cutoff: string): Promise<boolean> {
  const old = db.selectFrom("events").select("id").where("at", "<", cutoff).orderBy("id").limit(EVENTS_AT_ONCE);
  await db.deleteFrom("deliveries").where("event", "in", old).execute();
  return (await db.deleteFrom("events").where("id", "in", old).executeTakeFirst()).numDeletedRows > 0;
}

async function forgetSome({ db }: Store, cache: keyof typeof CACHED_AT_ONCE, cutoff: string): Promise<boolean> {
  const old = db.selectFrom(cache).select("key").where("at", "<", cutoff).limit(CACHED_AT_ONCE[cache]);
  return (await db.deleteFrom(cache).where("key", "in", old).executeTakeFirst()).numDeletedRows > 0;
}

function pruneSome(store: Store, cutoff: string, hasCatalogue: boolean): Promise<number> {
  return withChain(store, async (trx, append) => {
    const expired = trx.selectFrom("runs").select(["seq", "id"]).where("at", "<", cutoff);
    const runs = await expired.orderBy("seq").limit(RUNS_AT_ONCE).execute();
    if (runs.length === 0) return 0;
    const link = await append("prune", ({ seq, at }) => ({
      prunes: [{ seq, at, cutoff }],
      pruned: runs.map((run) => ({ seq, run_seq: run.seq, run_id: run.id })),
    }));
    const seqs = runs.map((run) => run.seq);
    for (const table of TABLES_OF.run) await trx.deleteFrom(table).where("seq", "in", seqs).execute();
    if (hasCatalogue) await dropFromCatalogue(trx, seqs, link.at);
    return runs.length;
  });
}
