import { sql } from "kysely";
import type { Logger } from "pino";
import type { AnswerCache } from "../classifier/cache.js";
import { inBatches } from "./batches.js";
import { fromColumn, toColumn } from "./columns.js";
import type { Db, Store } from "./store.js";

const WRITE_EVERY_MS = 1000;

interface StoredAnswers extends AnswerCache {
  /** Writes the answers that are still only in memory. */
  flush(): Promise<void>;
}

/**
 * Shared by every process on the database. The first answer to a question is the one that stays.
 * Answers are written once a second and not one batch at a time, since a lost one only costs a call.
 */
export function storedAnswers({ db, clock, engine }: Store, log: Pick<Logger, "warn">): StoredAnswers {
  const unwritten = new Map<string, string>();
  let timer: NodeJS.Timeout | undefined;
  let writing = Promise.resolve();

  async function insert(trx: Db, batch: readonly [key: string, value: string][]): Promise<void> {
    // One parameter for all rows spares building and preparing a statement of thousands.
    const rows = `{${batch.map(([key, value]) => `${JSON.stringify(key)}:${JSON.stringify(toColumn(value))}`).join()}}`;
    const source = engine === "sqlite" ? sql`json_each(${rows})` : sql`json_each_text(${rows}::json)`;
    // Without a WHERE, SQLite reads ON as the start of a join's condition.
    await sql`insert into answers (key, at, value) select key, ${clock().toISOString()}, value from ${source}
      where true on conflict do nothing`.execute(trx);
  }

  async function write(): Promise<void> {
    // In order of key, so that two writers cannot deadlock.
    const sorted = [...unwritten].sort(([a], [b]) => (a < b ? -1 : 1));
    if (sorted.length === 0) return;
    try {
      await db.transaction().execute(async (trx) => {
        for await (const batch of inBatches(sorted)) await insert(trx, batch);
      });
    } catch (err) {
      // They are not kept for another try, or an outage would fill the memory.
      log.warn({ err, answers: sorted.length }, "answers could not be cached, and will be asked for again");
    }
    for (const [key] of sorted) unwritten.delete(key);
  }

  function flush(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    writing = writing.then(write);
    return writing;
  }

  return {
    flush,
    async getMany(keys) {
      const found = new Map<string, string>();
      for (const key of keys) if (unwritten.has(key)) found.set(key, unwritten.get(key) as string);
      try {
        for await (const batch of inBatches(keys)) {
          const rows = await db.selectFrom("answers").select(["key", "value"]).where("key", "in", batch).execute();
          for (const { key, value } of rows) found.set(key, fromColumn(value));
        }
      } catch (err) {
        log.warn({ err }, "cached answers could not be read, so the model is asked");
      }
      return found;
    },
    async setMany(entries) {
      for (const [key, value] of entries) if (!unwritten.has(key)) unwritten.set(key, value);
      timer ??= setTimeout(flush, WRITE_EVERY_MS).unref();
    },
  };
}
