import { setImmediate } from "node:timers/promises";
import { sql } from "kysely";
import { COVERED, digestRecord, GENESIS, hashLink, type Link, nameLink, type RecordTable, TABLES_OF } from "./chain.js";
import { FORMAT_VERSION } from "./migrations/migrate.js";
import type { Db, Store } from "./store.js";
import type { RecordKind } from "./tables.js";
import type { ChainState, KeptVerification, Verification } from "./views.js";

const LINKS_AT_ONCE = 1000;
const MAX_FAULTS = 1000;

/** Recomputes every digest and hash, and reports all that is wrong. Others may write and prune meanwhile. */
export async function verifyChain({ db }: Store, earlierHead?: string): Promise<Verification> {
  const head = await readHead(db);
  const faults: string[] = [];
  const runOf = new Map<string, string>();
  let previous = { seq: 0, hash: GENESIS };
  let prunedRuns = 0;
  let earlierFound = earlierHead === undefined || names(earlierHead, previous);
  for await (const link of linksUpTo(db, head.seq)) {
    const state = await checkRecord(db, link);
    if (state === "pruned") prunedRuns++;
    const found = [checkLink(previous, link), typeof state === "object" ? state.fault : undefined];
    for (const fault of found) {
      if (fault === undefined || faults.length >= MAX_FAULTS) continue;
      faults.push(fault);
      const runId = await runAt(db, link.seq);
      if (runId !== undefined) runOf.set(fault, runId);
    }
    earlierFound ||= names(earlierHead ?? "", link);
    previous = link;
    await setImmediate();
  }
  if (nameLink(previous) !== nameLink(head)) {
    faults.push(`The chain ends at ${nameLink(previous)}, but the stored head is ${nameLink(head)}.`);
  }
  if (!earlierFound) faults.push(`The earlier head ${earlierHead} is not in the chain: it was cut short or rewritten.`);
  faults.push(...(await findStrays(db)));
  const latest = await db.selectFrom("prunes").select("cutoff").orderBy("cutoff", "desc").limit(1).executeTakeFirst();
  return {
    head: nameLink(previous),
    records: previous.seq,
    prunedRuns,
    prunedBefore: latest?.cutoff ?? null,
    faults,
    runOf,
  };
}

/** The head, or undefined when this record no longer matches its link. */
export async function headCovering({ db }: Store, seq: number): Promise<string | undefined> {
  const links = await db
    .selectFrom("chain")
    .selectAll()
    .where("seq", "in", [seq - 1, seq])
    .orderBy("seq")
    .execute();
  const link = links.at(-1);
  if (link?.seq !== seq || checkLink(links.at(-2) ?? { seq: 0, hash: GENESIS }, link)) return undefined;
  return (await checkRecord(db, link)) === "intact" ? nameLink(await readHead(db)) : undefined;
}

async function runAt(db: Db, seq: number): Promise<string | undefined> {
  const run = db.selectFrom("runs").select("id").where("seq", "=", seq);
  const remarked = db.selectFrom("remarks").select("run_id as id").where("seq", "=", seq);
  return (await run.unionAll(remarked).executeTakeFirst())?.id;
}

/** Verifies, unless that is `done`, and keeps the result in place of the last: outside the chain, which may be broken. */
export async function verifyAndKeep(store: Store, by: string, done?: Verification): Promise<KeptVerification> {
  const { head, records, faults: texts, runOf } = done ?? (await verifyChain(store));
  const faults = texts.map((text) => ({ text, runId: runOf.get(text) }));
  const kept = { at: store.clock().toISOString(), by, head, records, faults };
  const result = JSON.stringify(kept);
  await store.db
    .insertInto("verification")
    .values({ id: 1, result })
    .onConflict((conflict) => conflict.column("id").doUpdateSet({ result }))
    .execute();
  return kept;
}

/** Cheap enough for every page view: it recomputes the newest links, and reads no records. */
export async function chainState({ db }: Store): Promise<ChainState> {
  const head = await readHead(db);
  const newest = db.selectFrom("chain").selectAll().where("seq", "<=", head.seq).orderBy("seq", "desc");
  const links = (await newest.limit(LINKS_AT_ONCE + 1).execute()).reverse();
  const start = (links.length > LINKS_AT_ONCE && links.shift()) || { seq: 0, hash: GENESIS };
  const pruned = db.selectFrom("pruned").select((eb) => eb.fn.countAll<number>().as("runs"));
  const kept = await db.selectFrom("verification").select("result").executeTakeFirst();
  const lastVerification: KeptVerification | null = kept ? JSON.parse(kept.result) : null;
  const linksHold =
    nameLink(links.at(-1) ?? start) === nameLink(head) &&
    links.every((link, index) => checkLink(links[index - 1] ?? start, link) === undefined);
  return {
    head: nameLink(head),
    records: head.seq,
    lastAt: links.at(-1)?.at ?? null,
    prunedRuns: (await pruned.executeTakeFirstOrThrow()).runs,
    checked: links.length,
    linksHold,
    lastVerification,
    intact: linksHold && !lastVerification?.faults.length,
    formatVersion: FORMAT_VERSION,
  };
}

type Head = Pick<Link, "seq" | "hash">;

async function readHead(db: Db): Promise<Head> {
  return (await db.selectFrom("head").selectAll().executeTakeFirst()) ?? { seq: 0, hash: "missing" };
}

function names(head: string, link: Head): boolean {
  return head === link.hash || head === nameLink(link);
}

async function* linksUpTo(db: Db, last: number): AsyncGenerator<Link> {
  for (let after = 0; after < last; ) {
    const ahead = db.selectFrom("chain").selectAll().where("seq", ">", after).where("seq", "<=", last);
    const links = await ahead.orderBy("seq").limit(LINKS_AT_ONCE).execute();
    yield* links;
    after = links.at(-1)?.seq ?? last;
  }
}

function checkLink(previous: Head, link: Link): string | undefined {
  if (link.seq !== previous.seq + 1) return `Links are missing between ${previous.seq} and ${link.seq}.`;
  return link.hash === hashLink(previous.hash, link) ? undefined : `Link ${link.seq} does not match its hash.`;
}

async function checkRecord(db: Db, link: Link): Promise<"intact" | "pruned" | { fault: string }> {
  const { seq, kind } = link;
  if (!Object.hasOwn(TABLES_OF, kind)) return { fault: `Record ${seq} is of an unknown kind.` };
  const rows = await readRecord(db, kind, seq);
  if ((await digestRecord(kind, rows)) === link.digest) return "intact";

  const prune = await db
    .selectFrom("pruned")
    .innerJoin("prunes", "prunes.seq", "pruned.seq")
    .select("cutoff")
    .where("run_seq", "=", seq)
    .executeTakeFirst();
  // Read again, since the prune may have come in the middle of the first reading.
  const gone = Object.values(prune ? await readRecord(db, kind, seq) : rows).every((table) => table.length === 0);
  if (gone && prune && kind === "run" && link.at < prune.cutoff) return "pruned";
  return { fault: `Record ${seq}, a ${kind} of ${link.at}, ${gone ? "was removed" : "was changed"}.` };
}

async function readRecord(db: Db, kind: RecordKind, seq: number): Promise<Partial<Record<RecordTable, never[]>>> {
  const rows: Partial<Record<RecordTable, never[]>> = {};
  for (const table of TABLES_OF[kind]) {
    // Every table's key lies within its first three columns.
    const order = sql.join(COVERED[table].slice(0, 3).map((column) => sql.ref(column)));
    rows[table] = (
      await sql<never>`select * from ${sql.table(table)} where seq = ${seq} order by ${order}`.execute(db)
    ).rows;
  }
  return rows;
}

/** Rows that no link covers, and links past the head. */
async function findStrays(db: Db): Promise<string[]> {
  const faults: string[] = [];
  const note = async (table: string, stray: ReturnType<typeof sql>): Promise<void> => {
    const { rows } = await sql<{ seq: number }>`select distinct seq from ${sql.table(table)} stray
      where ${stray} order by seq limit 20`.execute(db);
    if (rows.length > 0) faults.push(`The table ${table} has rows outside the chain: ${rows.map((row) => row.seq)}.`);
  };
  await note("chain", sql`seq < 1 or seq > (select max(seq) from head)`);
  // A database that has not been upgraded lacks some.
  const present = new Set((await db.introspection.getTables()).map(({ name }) => name));
  for (const [kind, tables] of Object.entries(TABLES_OF)) {
    const unlinked = sql`not exists (select 1 from chain where chain.seq = stray.seq and chain.kind = ${kind})`;
    for (const table of tables) if (present.has(table)) await note(table, unlinked);
  }
  return faults;
}
