import { sql } from "kysely";
import { expect, test, vi } from "vitest";
import { storedAnswers } from "../../../src/store/answer-cache.js";
import { requestOf } from "../../server/sample.js";

const AWKWARD = "nul\0 lone\ud800 \\u0000 \"quote' \u202e 😀";

export function answersContract(open) {
  test("the cache takes many keys and keeps the first answer", async () => {
    const { store, cache, runtime } = await open();
    const entries = new Map(Array.from({ length: 1200 }, (_, index) => [`key${index}`, `${AWKWARD}${index}`]));
    await cache.setMany(entries);
    await cache.setMany(new Map([["key0", "later"]]));
    expect(await cache.getMany([...entries.keys(), "absent"])).toEqual(entries);
    await cache.flush();
    await cache.setMany(new Map([["key1", "later"]]));
    await cache.flush();
    expect(await storedAnswers(store, runtime.log).getMany([...entries.keys(), "absent"])).toEqual(entries);
  });

  test("answers reach another process with no flush, also those that come during a write", async () => {
    const { store, cache, runtime } = await open();
    await cache.setMany(new Map([["first", "1"]]));
    const writing = cache.flush();
    await Promise.resolve();
    await cache.setMany(new Map([["second", "2"]]));
    await writing;
    const seenByOther = async () =>
      Object.fromEntries(await storedAnswers(store, runtime.log).getMany(["first", "second"]));
    await vi.waitFor(async () => expect(await seenByOther()).toEqual({ first: "1", second: "2" }), 30_000);
  });

  test("a broken cache is logged, costs only calls, and works again by itself", async () => {
    const { client, store, cache, logs } = await open();
    const triage = async () => {
      const { counts, review } = await client.triage(requestOf());
      await cache.flush();
      return { dismissed: counts.dismissed, cached: review.cached };
    };
    await sql`alter table answers rename to hidden`.execute(store.db);
    expect(await triage()).toEqual({ dismissed: 1, cached: 0 });
    const warnings = logs.filter(({ err }) => err).map(({ msg }) => msg);
    expect(warnings).toContain("cached answers could not be read, so the model is asked");
    expect(warnings).toContain("answers could not be cached, and will be asked for again");

    await sql`alter table hidden rename to answers`.execute(store.db);
    expect(await triage()).toEqual({ dismissed: 1, cached: 0 });
    expect(await triage()).toEqual({ dismissed: 1, cached: 2 });
  });
}
