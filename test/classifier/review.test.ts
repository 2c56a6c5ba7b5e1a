import { setImmediate as tick } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { openReview } from "../../src/classifier/review.js";
import { FAST, GROUPS, question, questions, scripted } from "./support.js";

const TEST = { reason: "test_or_fixture" };
const INVALID = { failure: "model_invalid_answer" };
const UNAVAILABLE = { failure: "model_unavailable" };
const OVER_BUDGET = { failure: "budget_exhausted" };
const TOKEN = `ghp_${"a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"}`;

const open = (classifier, options = {}) => openReview(classifier, { scope: "a", timing: FAST, ...options });

describe("answers", () => {
  it("asks nobody without a classifier, and calls that no failure", async () => {
    const review = open(undefined);
    expect(await review.vote(questions(1))).toEqual([{ failure: "no_model" }]);
    expect(await review.summarise(GROUPS)).toBeNull();
    expect(await review.usage()).toMatchObject({ model: null, calls: 0, failures: [] });
  });

  it("joins them by id alone, and keeps only those that are valid and agree", async () => {
    const review = open(
      scripted(() => [
        { id: "q5", reason: "looks_harmless" },
        { id: "q5", ...TEST },
        null,
        7,
        { id: "__proto__", ...TEST },
        { id: "q4" },
        { id: "q3", ...TEST },
        { id: "q3", reason: null },
        { id: "q3", ...TEST },
        { id: "q1", reason: null, rationale: { not: "text" } },
        { id: "q0", ...TEST, outcome: "dismissed" },
        { id: "q0", ...TEST },
      ]),
    );
    expect(await review.vote(questions(6))).toEqual([TEST, { reason: null }, INVALID, INVALID, INVALID, INVALID]);
    expect((await review.usage()).failures).toMatchObject([{ kind: "invalid_answer", findings: 4 }]);
  });

  it("takes no answer for a question of another batch", async () => {
    const classifier = scripted((batch) => (batch[0].id === "q0" ? [{ id: "q60", ...TEST }] : []));
    expect((await open(classifier).vote(questions(61)))[60]).toEqual(INVALID);
  });

  it("masks, flattens and caps a rationale, a summary and an error", async () => {
    const text = `a\u001b[2J\n${"x ".repeat(140)}${TOKEN} ${"y".repeat(9000)}`;
    const classifier = scripted(() => [{ id: "q0", ...TEST, rationale: text }], {
      summarise: async () => ({ text, concern: "low", badge: "clean" }),
    });
    const review = open(classifier);
    const [{ rationale }] = await review.vote(questions(1));
    const summary = await review.summarise(GROUPS);
    const failing = open(scripted(() => Promise.reject(new Error(text))));
    await failing.vote(questions(1));
    const [{ message }] = (await failing.usage()).failures;
    expect([rationale.length, summary.text.length, message.length]).toEqual([300, 1500, 700]);
    expect(Object.keys(summary)).toEqual(["text", "concern"]);
    for (const shown of [rationale, summary.text, message]) expect(shown).not.toMatch(/a1B2c3|\p{Cc}/u);
  });

  it("does not let a classifier change the caller's questions", async () => {
    const asked = questions(1);
    await open(scripted(([first]) => [first.paths.push("lib/a.js")])).vote(asked);
    expect(asked).toEqual(questions(1));
  });

  it.each([{ text: "Fine.", concern: "clean" }, { text: " ", concern: "low" }, null])(
    "records the summary %j as a failure that costs no finding",
    async (summary) => {
      const review = open(scripted(undefined, { summarise: async () => summary }));
      expect(await review.summarise(GROUPS)).toBeNull();
      expect((await review.usage()).failures).toMatchObject([{ kind: "invalid_answer", findings: 0 }]);
    },
  );

  it("asks for no summary when nothing remains", async () => {
    const review = open(scripted(undefined, { summarise: async () => ({ text: "Fine.", concern: "none" }) }));
    expect(await review.summarise([])).toBeNull();
    expect((await review.usage()).calls).toBe(0);
  });
});

describe("batches", () => {
  it("asks once for equal questions, and counts a failure for each of their findings", async () => {
    const classifier = scripted(() => []);
    const review = open(classifier);
    const asked = [question(0), { ...question(0), id: "twin" }, { ...question(0), id: "other", line: 2 }];
    expect(await review.vote(asked)).toHaveLength(3);
    expect(classifier.batches.flat().map(({ id }) => id)).toEqual(["q0", "other"]);
    expect((await review.usage()).failures[0].findings).toBe(3);
  });

  it("puts 367 findings and a summary in 8 calls", async () => {
    const review = open(scripted(undefined, { summarise: async () => ({ text: "Fine.", concern: "low" }) }));
    await review.vote(questions(367, () => ({ message: "word ".repeat(60) })));
    await review.summarise(GROUPS);
    expect((await review.usage()).calls).toBe(8);
  });

  it("makes smaller batches of long questions", async () => {
    const classifier = scripted();
    await open(classifier).vote(questions(60, () => ({ message: "m".repeat(600), snippet: "s".repeat(600) })));
    expect(classifier.batches).toHaveLength(2);
  });

  it("has at most four calls under way", async () => {
    let [running, most] = [0, 0];
    const classifier = scripted(async () => {
      most = Math.max(most, ++running);
      await tick();
      running--;
      return [];
    });
    await open(classifier).vote(questions(600));
    expect(most).toBe(4);
  });

  it("stops splitting for a model that answers nothing at all", async () => {
    const review = open(scripted(() => "nonsense"));
    expect(await review.vote(questions(3000))).toEqual(Array(3000).fill(INVALID));
    expect((await review.usage()).calls).toBeLessThan(70);
  });
});

describe("budget", () => {
  const mildFirst = questions(120, (index) => ({ severity: index < 60 ? "low" : "critical" }));

  it("spends calls on the worst findings, and counts the summary", async () => {
    const classifier = scripted(undefined, { summarise: async () => ({ text: "Fine.", concern: "low" }) });
    const review = open(classifier, { budget: { calls: 1 } });
    expect(await review.vote(mildFirst)).toEqual([...Array(60).fill(OVER_BUDGET), ...Array(60).fill(TEST)]);
    expect(await review.summarise(GROUPS)).toBeNull();
    expect(await review.usage()).toMatchObject({ calls: 1, failures: [] });
  });

  it("cuts a batch down to the tokens that are left", async () => {
    const votes = await open(scripted(), { budget: { tokens: 1000 } }).vote(mildFirst);
    const answered = votes.filter((vote) => "reason" in vote).length;
    expect(answered).toBeGreaterThan(5);
    expect(answered).toBeLessThan(15);
    expect(votes.slice(60, 60 + answered)).toEqual(Array(answered).fill(TEST));
  });

  it("lets a worse batch split before a milder one is asked", async () => {
    const classifier = scripted((batch) => (batch.length > 30 ? "cut off" : batch.map(({ id }) => ({ id, ...TEST }))));
    const votes = await open(classifier, { budget: { calls: 3 } }).vote(mildFirst);
    expect(votes).toEqual([...Array(60).fill(OVER_BUDGET), ...Array(60).fill(TEST)]);
  });

  it.each([{ calls: 0 }, { tokens: 0 }])("asks nothing under %j", async (budget) => {
    const classifier = scripted();
    expect(await open(classifier, { budget }).vote(questions(1))).toEqual([OVER_BUDGET]);
    expect(classifier.batches).toEqual([]);
  });
});

describe("a caller's own classifier", () => {
  it("loses only the batch on which it throws", async () => {
    const classifier = scripted((batch) => {
      if (batch.length === 1) throw new Error("gone");
      return batch.map(({ id }) => ({ id, ...TEST }));
    });
    const review = open(classifier);
    expect(await review.vote(questions(61))).toEqual([...Array(60).fill(TEST), UNAVAILABLE]);
    expect((await review.usage()).failures).toEqual([{ kind: "error", message: "gone", findings: 1 }]);
  });

  it("is given up on when it hangs and ignores its signal", async () => {
    const review = open(
      scripted(() => new Promise(() => {})),
      { timing: { ...FAST, timeoutMs: 5 } },
    );
    expect(await review.vote(questions(1))).toEqual([UNAVAILABLE]);
    expect((await review.usage()).failures[0].kind).toBe("timeout");
  });

  it("is signalled and asked no more once the run is cancelled", async () => {
    const controller = new AbortController();
    const signals = [];
    const classifier = scripted((_, signal) => {
      signals.push(signal);
      controller.abort();
      return new Promise(() => {});
    });
    const review = open(classifier, { signal: controller.signal });
    expect(await review.vote(questions(600))).toEqual(Array(600).fill(UNAVAILABLE));
    expect(signals.map(({ aborted }) => aborted)).toEqual([true]);
  });
});
