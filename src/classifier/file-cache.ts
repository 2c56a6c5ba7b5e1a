import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { Database } from "better-sqlite3";
import { messageOf } from "../domain/errors.js";
import type { AnswerCache } from "./cache.js";

/** Providers change the model behind an id, so no answer is trusted for ever. */
const KEEP_MS = 30 * 24 * 60 * 60 * 1000;

/** Answers in a SQLite file, which several runs may share. It is opened on first use, and warns once if it fails. */
export function fileCache(file: string, warn: (message: string) => void, now: () => number = Date.now): AnswerCache {
  let opening: Promise<Database> | undefined;
  let broken = false;

  async function transact(work: (db: Database) => void): Promise<void> {
    if (broken) return;
    try {
      opening ??= open(file, now() - KEEP_MS);
      const db = await opening;
      db.transaction(work)(db);
    } catch (error) {
      if (!broken) warn(`The answer cache ${file} cannot be used (${messageOf(error)}). Going on without it.`);
      broken = true;
    }
  }

  return {
    async getMany(keys) {
      const found = new Map<string, string>();
      await transact((db) => {
        const select = db.prepare<[string], string>("select value from answers where key = ?").pluck();
        for (const key of keys) {
          const value = select.get(key);
          if (value !== undefined) found.set(key, value);
        }
      });
      return found;
    },
    setMany: (entries) =>
      transact((db) => {
        const insert = db.prepare("insert or replace into answers values (?, ?, ?)");
        for (const [key, value] of entries) insert.run(key, value, now());
      }),
  };
}

async function open(file: string, expiredBefore: number): Promise<Database> {
  const { default: Sqlite } = await import("better-sqlite3");
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const db = new Sqlite(file);
  db.pragma("journal_mode = wal");
  db.pragma("synchronous = normal");
  db.exec(`
    create table if not exists answers (key text primary key, value text not null, at integer not null) without rowid;
    create index if not exists answers_by_age on answers (at);
  `);
  db.prepare("delete from answers where at < ?").run(expiredBefore);
  return db;
}
