import { CompiledQuery, Kysely, PostgresDialect, sql } from "kysely";
import pg from "pg";
import PgBoss from "pg-boss";
import type { Db, Dispatcher, Store } from "./store.js";
import type { Tables } from "./tables.js";

const QUEUE = "twokey";
const SETUP_LOCK = 0x74776f6b;

export function openPostgres(url: string): Omit<Store, "clock"> {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    application_name: "twokey",
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    // A host that freezes in mid-transaction must not hold the chain for ever.
    idle_in_transaction_session_timeout: 60_000,
    types,
  });
  // A lost connection fails the query that needed it. Unheard, its event would end the process too.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
  return {
    engine: "postgres",
    label: withoutSecrets(url),
    db,
    databaseTime: sql<number>`(extract(epoch from clock_timestamp()) * 1000)::bigint`,
    dispatcher: bossDispatcher(db),
    close: () => db.destroy(),
  };
}

function withoutSecrets(url: string): string {
  if (!URL.canParse(url)) return "the PostgreSQL database";
  const { protocol, host, pathname } = new URL(url);
  return `${protocol}//${host}${pathname}`;
}

function bossDispatcher(db: Db): Dispatcher {
  // pg-boss's own upkeep would drop a job that waited too long, and notices a dead worker only by a fixed timeout.
  // Leases in jobs.ts do that work instead.
  const boss = new PgBoss({ db: forBoss(db), supervise: false, schedule: false });
  return {
    start: () =>
      db.transaction().execute(async (trx) => {
        await sql`select pg_advisory_xact_lock(${SETUP_LOCK})`.execute(trx);
        await boss.start();
        if (!(await boss.getQueue(QUEUE))) await boss.createQueue(QUEUE);
      }),
    add: async (trx, id) => void (await boss.send(QUEUE, {}, { id, db: forBoss(trx) })),
    take: async (trx) => (await boss.fetch(QUEUE, { db: forBoss(trx) }))[0]?.id,
    remove: (trx, id) => boss.deleteJob(QUEUE, id, { db: forBoss(trx) }),
  };
}

function forBoss(db: Db): PgBoss.Db {
  return { executeSql: (text, values) => db.executeQuery(CompiledQuery.raw(text, values)) };
}
