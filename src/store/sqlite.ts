import { closeSync, openSync } from "node:fs";
import Database from "better-sqlite3";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  Kysely,
  SqliteAdapter,
  SqliteDriver,
  SqliteIntrospector,
  SqliteQueryCompiler,
  sql,
} from "kysely";
import { LRUCache } from "lru-cache";
import type { Dispatcher, Store, Timetable } from "./store.js";
import type { Tables } from "./tables.js";

const databaseTime = sql<number>`cast(unixepoch('subsec') * 1000 as integer)`;

export function openSqlite(path: string, create: boolean): Omit<Store, "clock"> {
  // Raw reports hold unmasked secrets, so a new file is its owner's alone.
  if (create && path !== ":memory:") closeSync(openSync(path, "a", 0o600));
  const database = new Database(path, { fileMustExist: !create, timeout: 5000 });
  try {
    if (create) database.pragma("journal_mode = WAL");
    // An answer of 201 or 202 must survive a power cut.
    database.pragma("synchronous = FULL");
    // Runs touch the same index pages again and again, and a checkpoint writes each only once.
    database.pragma("wal_autocheckpoint = 8000");
    database.pragma("journal_size_limit = 67108864");
    database.pragma("secure_delete = ON");
  } catch (error) {
    database.close();
    throw error;
  }
  const db = new Kysely<Tables>({ dialect: dialect(database) });
  return {
    engine: "sqlite",
    label: path,
    db,
    databaseTime,
    dispatcher,
    timetable,
    // A wait for the lock stops this thread, so it keeps its own short limit.
    limitWaits: () => {},
    close: async () => {
      await db.destroy();
      database.close();
    },
  };
}

function dialect(database: Database.Database): Dialect {
  class Driver extends SqliteDriver {
    /** A deferred transaction that reads and then writes fails at once when another process wrote in between. */
    override async beginTransaction(connection: DatabaseConnection): Promise<void> {
      await connection.executeQuery(CompiledQuery.raw("begin immediate"));
    }
    /** On a full disk SQLite rolls back by itself, and a second rollback's error would hide the cause. */
    override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
      if (database.inTransaction) await super.rollbackTransaction(connection);
    }
  }
  class Adapter extends SqliteAdapter {
    /** So that a migration which is killed leaves nothing behind. */
    override get supportsTransactionalDdl(): boolean {
      return true;
    }
  }
  // Compiling a statement with its triggers takes longer than running it.
  const statements = new LRUCache<string, Database.Statement>({
    max: 200,
    memoMethod: (text) => database.prepare(text),
  });
  const reusing = { prepare: (text: string) => statements.memo(text), close: () => void database.close() };
  return {
    createDriver: () => new Driver({ database: reusing }),
    createAdapter: () => new Adapter(),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: (db) => new SqliteIntrospector(db),
  };
}

/** SQLite has one writer at a time, so the jobs table is a queue as it stands. */
const dispatcher: Dispatcher = {
  start: async () => {},
  add: async () => {},
  remove: async () => {},
  async take(trx) {
    const queued = trx.selectFrom("jobs").select("id").where("status", "=", "queued");
    return (await queued.orderBy("turn").orderBy("at").limit(1).executeTakeFirst())?.id;
  },
};

const timetable: Timetable = {
  add: async () => {},
  remove: async () => {},
  async take(trx) {
    const due = trx.selectFrom("deliveries").select("id").where("due", "<=", databaseTime);
    return (await due.orderBy("due").limit(1).executeTakeFirst())?.id;
  },
};
