import type { Socket } from "node:net";
import { CompiledQuery, Kysely, PostgresDialect, sql } from "kysely";
import pg from "pg";
import PgBoss from "pg-boss";
import type { Db, Dispatcher, Store } from "./store.js";
import type { Tables } from "./tables.js";

const JOBS = "twokey";
const DELIVERIES = "twokey-webhooks";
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
  // A paused server keeps its connections open, so only silence shows it. Unlike a timeout on the query, ending the
  // connection keeps it from being used again, and allows a long transfer that is making progress.
  let patienceMs = 0;
  pool.on("connect", (client) => {
    const socket = socketOf(client);
    socket.on("timeout", () => socket.destroy(new Error(`Query read timeout: no answer in ${patienceMs} ms`)));
  });
  pool.on("acquire", (client) => socketOf(client).setTimeout(patienceMs));
  pool.on("release", (_, client) => socketOf(client).setTimeout(0));
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
  return {
    engine: "postgres",
    label: withoutSecrets(url),
    db,
    databaseTime: sql<number>`(extract(epoch from clock_timestamp()) * 1000)::bigint`,
    ...bossQueues(db),
    limitWaits(ms) {
      patienceMs = ms;
      pool.options.connectionTimeoutMillis = ms;
    },
    close: () => db.destroy(),
  };
}

function socketOf(client: pg.PoolClient): Socket {
  return (client as unknown as pg.Client).connection.stream as Socket;
}

function withoutSecrets(url: string): string {
  if (!URL.canParse(url)) return "the PostgreSQL database";
  const { protocol, host, pathname } = new URL(url);
  return `${protocol}//${host}${pathname}`;
}

function bossQueues(db: Db): Pick<Store, "dispatcher" | "timetable"> {
  // pg-boss's own upkeep would drop a job that waited too long, and notices a dead worker only by a fixed timeout.
  // Leases in jobs.ts and deliveries.ts do that work instead.
  const boss = new PgBoss({ db: forBoss(db), supervise: false, schedule: false });
  const queue = (name: string): Pick<Dispatcher, "take" | "remove"> => ({
    async take(trx) {
      // pg-boss answers any error in a fetch with an empty list, so the query is awaited a second time.
      let query: Promise<unknown> | undefined;
      const executeSql: PgBoss.Db["executeSql"] = (text, values) => {
        const answer = forBoss(trx).executeSql(text, values);
        query = answer;
        return answer;
      };
      const [job] = await boss.fetch(name, { db: { executeSql } });
      await query;
      return job?.id;
    },
    remove: (trx, id) => boss.deleteJob(name, id, { db: forBoss(trx) }),
  });
  return {
    dispatcher: {
      ...queue(JOBS),
      start: () =>
        db.transaction().execute(async (trx) => {
          await sql`select pg_advisory_xact_lock(${SETUP_LOCK})`.execute(trx);
          await boss.start();
          for (const name of [JOBS, DELIVERIES]) if (!(await boss.getQueue(name))) await boss.createQueue(name);
        }),
      add: async (trx, id, turn) => void (await boss.send(JOBS, {}, { id, priority: -turn, db: forBoss(trx) })),
    },
    timetable: {
      ...queue(DELIVERIES),
      add: async (trx, id, delayMs) =>
        void (await boss.send(DELIVERIES, {}, { id, startAfter: delayMs / 1000, db: forBoss(trx) })),
    },
  };
}

function forBoss(db: Db): PgBoss.Db {
  return { executeSql: (text, values) => db.executeQuery(CompiledQuery.raw(text, values)) };
}
