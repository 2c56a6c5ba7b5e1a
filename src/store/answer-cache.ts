import type { AnswerCache } from "../classifier/cache.js";
import { inBatches } from "./batches.js";
import { fromColumn, toColumn } from "./columns.js";
import type { Store } from "./store.js";

/** Shared by every process on the database. The first answer to a question is the one that stays. */
export function storedAnswers({ db, clock }: Store): AnswerCache {
  return {
    async getMany(keys) {
      const found = new Map<string, string>();
      for await (const batch of inBatches(keys)) {
        const rows = await db.selectFrom("answers").select(["key", "value"]).where("key", "in", batch).execute();
        for (const { key, value } of rows) found.set(key, fromColumn(value));
      }
      return found;
    },
    async setMany(entries) {
      const at = clock().toISOString();
      // In order of key, so that two writers cannot deadlock.
      const sorted = [...entries].sort(([a], [b]) => (a < b ? -1 : 1));
      for await (const batch of inBatches(sorted)) {
        await db
          .insertInto("answers")
          .values(batch.map(([key, value]) => ({ key, at, value: toColumn(value) })))
          .onConflict((conflict) => conflict.doNothing())
          .execute();
      }
    },
  };
}
