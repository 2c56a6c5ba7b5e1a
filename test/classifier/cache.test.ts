import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { fileCache } from "../../src/classifier/file-cache.js";
import { modelOf, toClassifier } from "../../src/classifier/model.js";
import { openReview } from "../../src/classifier/review.js";
import { scratchFolder } from "../support/trees.js";
import { GROUPS, memoryCache, questions, scripted } from "./support.js";

const summarising = () => scripted(undefined, { summarise: async () => ({ text: "Fine.", concern: "low" }) });
const variant = (changes) => toClassifier({ ...modelOf(summarising()), ...changes });

async function run(classifier, cache, scope = "a", asked = questions(3)) {
  const review = openReview(classifier, { cache, scope });
  return { votes: await review.vote(asked), summary: await review.summarise(GROUPS), ...(await review.usage()) };
}

describe("cached answers", () => {
  it("make an unchanged rescan free, whatever its ids", async () => {
    const cache = memoryCache();
    const first = await run(summarising(), cache);
    const again = await run(
      summarising(),
      cache,
      "a",
      questions(3, (index) => ({ id: `new${index}` })),
    );
    expect(first).toMatchObject({ calls: 2, cached: 0 });
    expect(again).toEqual({ ...first, calls: 0, cached: 3 });
  });

  it.each([
    ["artifact", {}, "b"],
    ["model", { id: "other" }, "a"],
    ["server", { address: "http://localhost:1" }, "a"],
    ["prompt", { promptDigest: "other" }, "a"],
  ])("are not given to another %s", async (_, changes, scope) => {
    const cache = memoryCache();
    await run(variant({}), cache);
    expect(await run(variant(changes), cache, scope)).toMatchObject({ calls: 2, cached: 0 });
  });

  it("are shared between artifacts when no neighbour can have shaped them", async () => {
    const cache = memoryCache();
    await run(variant({ answersAlone: true }), cache);
    expect((await run(variant({ answersAlone: true }), cache, "b")).cached).toBe(3);
  });

  it("tell a question with a snippet from one without", async () => {
    const cache = memoryCache();
    await run(scripted(), cache);
    expect(
      (
        await run(
          scripted(),
          cache,
          "a",
          questions(3, () => ({ snippet: "x" })),
        )
      ).cached,
    ).toBe(0);
  });

  it("never include a failure", async () => {
    const cache = memoryCache();
    const patchy = scripted(
      () => [
        { id: "q0", reason: null },
        { id: "q1", reason: "invented" },
      ],
      {
        summarise: () => Promise.reject(new Error("down")),
      },
    );
    await run(patchy, cache);
    const healthy = summarising();
    expect(await run(healthy, cache)).toMatchObject({ calls: 2, cached: 1 });
    expect(healthy.batches.flat().map(({ id }) => id)).toEqual(["q1", "q2"]);
  });

  it.each(["{", "null", '{"answer":{"reason":"invented"}}'])("are asked again when stored as %s", async (damaged) => {
    const cache = memoryCache();
    const first = await run(summarising(), cache);
    for (const key of cache.entries.keys()) cache.entries.set(key, damaged);
    expect(await run(summarising(), cache)).toEqual(first);
  });

  it("are done without when the cache fails", async () => {
    const fail = () => Promise.reject(new Error("disk full"));
    expect(await run(summarising(), { getMany: fail, setMany: fail })).toEqual(await run(summarising(), undefined));
  });
});

describe("the file cache", () => {
  const DAY = 24 * 60 * 60 * 1000;

  it("keeps answers between runs for thirty days", async () => {
    const file = join(scratchFolder(), "new/answers.sqlite");
    const onDay = (day) => fileCache(file, expect.unreachable, () => day * DAY);
    await onDay(0).setMany(new Map([["a", "1"]]));
    expect(await onDay(29).getMany(["a", "b"])).toEqual(new Map([["a", "1"]]));
    expect(await onDay(31).getMany(["a"])).toEqual(new Map());
  });

  it("warns once, naming the file, when it is damaged", async () => {
    const file = join(scratchFolder(), "answers.sqlite");
    writeFileSync(file, "not a database ".repeat(100));
    const warnings = [];
    const { failures, calls } = await run(
      summarising(),
      fileCache(file, (warning) => warnings.push(warning)),
    );
    expect({ failures, calls }).toEqual({ failures: [], calls: 2 });
    expect(warnings).toEqual([expect.stringContaining(file)]);
  });
});
