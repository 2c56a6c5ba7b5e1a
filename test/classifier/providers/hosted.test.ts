import { describe, expect, it } from "vitest";
import { formatPlan, openDryRun } from "../../../src/classifier/dry-run.js";
import { isFatalFault } from "../../../src/classifier/fault.js";
import { openReview } from "../../../src/classifier/review.js";
import { FAST, GROUPS, memoryCache, questions } from "../support.js";
import { host, KEY, SERVICES } from "./services.js";

const INVALID = { failure: "model_invalid_answer" };
const UNAVAILABLE = { failure: "model_unavailable" };
const answered = (count) => questions(count).map(({ ruleId }) => ({ reason: "test_or_fixture", rationale: ruleId }));

async function run(classifier, count, options = {}) {
  const review = openReview(classifier, { scope: "a", timing: FAST, ...options });
  const votes = await review.vote(questions(count));
  const summary = options.summarise ? await review.summarise(GROUPS) : undefined;
  return { votes, summary, ...(await review.usage()) };
}

describe.each(SERVICES)("$name", (service) => {
  it("answers and summarises, and a rescan reports the same from the cache", async () => {
    const { classifier, requests } = await host(service);
    const options = { summarise: true, cache: memoryCache() };
    const first = await run(classifier, 3, options);
    expect(first).toEqual({
      votes: answered(3),
      summary: { text: "Two findings remain.", concern: "medium" },
      model: `${service.name}:m`,
      modelVersion: "m-001",
      promptDigest: expect.stringMatching(/^[\da-f]{64}$/),
      calls: 2,
      cached: 0,
      tokens: { input: 200, output: 40 },
      failures: [],
    });
    expect(await run(classifier, 3, options)).toEqual({
      ...first,
      calls: 0,
      cached: 3,
      tokens: { input: 0, output: 0 },
    });
    expect(requests).toHaveLength(2);
  });

  it("works as a plain Classifier too", async () => {
    const { classifier } = await host(service);
    expect(await classifier.classify(questions(1), AbortSignal.any([]))).toEqual([{ id: "q0", ...answered(1)[0] }]);
  });

  it("sends exactly what a dry run showed, which itself sends and caches nothing", async () => {
    const { classifier, requests } = await host(service);
    const options = { scope: "a", cache: memoryCache(), budget: { calls: 4 } };
    const dry = openDryRun(classifier, options);
    await dry.vote(questions(130));
    await dry.summarise(GROUPS);
    const plan = await dry.plan();
    expect([requests.length, options.cache.entries.size]).toEqual([0, 0]);
    await run(classifier, 130, { ...options, summarise: true });
    expect(plan.calls).toMatchObject(requests.map(({ prompt }) => prompt));
    for (const { prompt } of requests) expect(formatPlan(plan)).toContain(prompt.user);
    expect(formatPlan(plan)).toContain(`Calls: 4, with about ${plan.estimate.input} tokens in`);

    const later = openDryRun(classifier, { ...options, budget: { calls: 1 } });
    await later.vote(questions(200));
    expect(await later.plan()).toMatchObject({
      findings: 200,
      cached: 130,
      overBudget: 10,
      calls: [{ questions: 60 }],
    });
  });

  it("drops an answer that is off the list, and reads the rest through a code fence", async () => {
    const answers = [
      { id: "1", reason: "harmless" },
      { id: 2, reason: "none" },
      { id: "q0", reason: "test_or_fixture" },
    ];
    const { classifier } = await host(service, () =>
      service.reply(`\`\`\`json\n${JSON.stringify({ answers })}\n\`\`\``),
    );
    expect((await run(classifier, 2)).votes).toEqual([INVALID, { reason: null }]);
  });

  it.each([
    ["truncated", service.truncated],
    ["blocked", service.promptBlocked],
    ["blocked", service.answerBlocked],
    ["too_large", service.tooLarge],
    ["invalid_answer", service.reply("I cannot help with that.")],
  ])("splits a batch on %s, so that one finding costs only itself", async (kind, reply) => {
    const { classifier } = await host(service, ({ rules }) => (rules.includes("R5") ? reply : undefined));
    expect(await run(classifier, 8)).toMatchObject({
      votes: answered(8).with(5, INVALID),
      calls: 7,
      failures: [{ kind, findings: 1 }],
    });
  });

  it.each([
    ["bad_key", service.badKey, /API_KEY/],
    ["model_not_found", service.retired, /--model/],
    ["quota_exhausted", service.quotaSpent, /quota/],
  ])("stops at once on %s and says what to do", async (kind, reply, advice) => {
    const { classifier, requests } = await host(service, () => reply, { concurrency: 1 });
    const { votes, failures } = await run(classifier, 200, { summarise: true });
    expect(votes).toEqual(Array(200).fill(UNAVAILABLE));
    expect(failures).toEqual([{ kind, findings: 200, message: expect.stringMatching(advice) }]);
    expect(failures[0].message).not.toContain(KEY);
    expect(isFatalFault(kind)).toBe(true);
    expect(requests).toHaveLength(1);
  });

  describe.each([
    ["server_error", { status: 503, body: "overloaded" }],
    ["server_error", { body: "<html>a gateway's page</html>" }],
    ["rate_limited", service.slowDown(0)],
    ["network", "drop"],
  ])("on %s", (kind, reply) => {
    it("tries again", async () => {
      const { classifier } = await host(service, ({ count }) => (count < 3 ? reply : undefined));
      expect(await run(classifier, 2)).toMatchObject({ votes: answered(2), calls: 3, failures: [] });
    });

    it("gives up on the service after three batches of five attempts", async () => {
      const { classifier } = await host(service, () => reply, { concurrency: 1, batchSize: 1 });
      expect(await run(classifier, 9)).toMatchObject({ calls: 15, failures: [{ kind, findings: 9 }] });
      expect(isFatalFault(kind)).toBe(false);
    });
  });

  it("knows a fault by its words even when a dummy key is among them", async () => {
    const { classifier } = await host(service, () => service.tooLarge, { apiKey: "x" });
    expect((await run(classifier, 1)).failures).toMatchObject([{ kind: "too_large" }]);
  });

  it("waits as long as the server asks", async () => {
    const { classifier, requests } = await host(service, ({ count }) =>
      count === 1 ? service.slowDown(1) : undefined,
    );
    expect((await run(classifier, 1)).votes).toEqual(answered(1));
    expect(requests[1].at - requests[0].at).toBeGreaterThan(990);
  });

  it("does not wait past the deadline", async () => {
    const { classifier } = await host(service, () => service.slowDown(3600));
    expect(await run(classifier, 1)).toMatchObject({ calls: 1, failures: [{ kind: "rate_limited" }] });
  });

  it("counts retries against the budget", async () => {
    const { classifier, requests } = await host(service, () => "drop");
    expect((await run(classifier, 1, { budget: { calls: 2 } })).votes).toEqual([UNAVAILABLE]);
    expect(requests).toHaveLength(2);
  });

  it("times out on a server that hangs, and tries again", async () => {
    const { classifier } = await host(service, () => "hang");
    expect(await run(classifier, 1, { timing: { ...FAST, timeoutMs: 20 } })).toMatchObject({
      votes: [UNAVAILABLE],
      calls: 5,
      failures: [{ kind: "timeout" }],
    });
  });

  it("neither follows a redirect nor repeats a bad request", async () => {
    const elsewhere = await host(service);
    const { classifier } = await host(service, () => ({ status: 307, headers: { location: elsewhere.url }, body: "" }));
    expect(await run(classifier, 2)).toMatchObject({ calls: 1, failures: [{ kind: "bad_request", findings: 2 }] });
    expect(elsewhere.requests).toEqual([]);
  });
});

it("asks Gemini for constrained JSON in one request, with little thinking", async () => {
  const { classifier, requests } = await host(SERVICES[0]);
  await run(classifier, 1);
  expect(requests[0]).toMatchObject({ path: "/v1beta/models/m:generateContent", headers: { "x-goog-api-key": KEY } });
  expect(requests[0].body.generationConfig).toEqual({
    responseMimeType: "application/json",
    responseJsonSchema: expect.objectContaining({ required: ["answers", "bird"] }),
    maxOutputTokens: 4216,
    thinkingConfig: { thinkingLevel: "LOW" },
  });
});

it.each([
  [KEY, `Bearer ${KEY}`],
  [undefined, undefined],
])("asks an OpenAI-compatible server for strict JSON, with the key %s", async (apiKey, authorization) => {
  const { classifier, requests } = await host(SERVICES[1], undefined, { apiKey });
  await run(classifier, 1);
  expect(requests[0].headers.authorization).toBe(authorization);
  expect(requests[0].prompt.schema.properties.answers).toMatchObject({ minItems: 1, maxItems: 1 });
  expect(requests[0]).toMatchObject({
    path: "/chat/completions",
    body: { model: "m", temperature: 0, response_format: { type: "json_schema", json_schema: { strict: true } } },
  });
});

it("asks Vertex AI when the environment says so", async () => {
  const { classifier, requests } = await host(SERVICES[0], undefined, { env: { GOOGLE_GENAI_USE_VERTEXAI: "true" } });
  expect((await run(classifier, 1)).votes).toEqual(answered(1));
  expect(requests[0].path).toBe("/v1beta1/publishers/google/models/m:generateContent");
});
