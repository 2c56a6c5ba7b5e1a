import { GoogleAuth } from "google-auth-library";
import { afterEach, describe, expect, it, vi } from "vitest";
import { openReview } from "../../../src/classifier/review.js";
import { FAST, GROUPS, memoryCache, questions } from "../support.js";
import { host, SERVICES } from "./services.js";

const [GEMINI, OPENAI] = SERVICES;
const answered = (count) => questions(count).map(({ ruleId }) => ({ reason: "test_or_fixture", rationale: ruleId }));
const error = (status, message, more) => ({ status, body: { error: { message, ...more } } });

async function run(classifier, count, options) {
  const review = openReview(classifier, { scope: "a", timing: FAST, ...options });
  return { votes: await review.vote(questions(count)), ...(await review.usage()) };
}

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe("a server that silently cuts the prompt", () => {
  const tokensOf = ({ messages }) => Math.ceil(messages.map(({ content }) => content).join("").length / 3.4);
  /** Without its instructions the model calls everything tooling, and makes the check word up if it has to give one. */
  const cutting =
    (context, { counts = true, check } = {}) =>
    ({ body, good }) => {
      const isCut = tokensOf(body) > context;
      const answers = good.answers?.map((answer) => (isCut ? { ...answer, reason: "maintainer_tooling" } : answer));
      const reply = OPENAI.reply(JSON.stringify({ ...good, answers, bird: check && (isCut ? check : "Heron") }));
      reply.body.usage = counts ? { prompt_tokens: Math.min(context, tokensOf(body)) } : undefined;
      return reply;
    };

  it.each([
    ["its count, which is far too low", cutting(1500)],
    ["its count, which is just a context's size", cutting(2048)],
    ["the check word, when it gives no count", cutting(2048, { counts: false, check: "ok" })],
  ])("is known by %s, and asked again in smaller batches", async (_, server) => {
    const { classifier } = await host(OPENAI, server);
    const { votes, calls, failures } = await run(classifier, 50);
    expect([votes, failures]).toEqual([answered(50), []]);
    expect(calls).toBeGreaterThan(1);
  });

  it("has a check word that the instructions open with, and that the schema hides among many", async () => {
    const { classifier, requests } = await host(OPENAI);
    await run(classifier, 1);
    const { system, schema } = requests[0].prompt;
    const birds = schema.properties.bird.enum;
    expect(birds.filter((bird) => system.includes(`"${bird}"`))).toEqual(["heron"]);
    expect([system.split("\n")[0].includes("heron"), new Set(birds).size]).toEqual([true, 24]);
  });

  it("is asked once when all fits", async () => {
    const { classifier } = await host(OPENAI, cutting(32_768, { check: "ok" }));
    expect(await run(classifier, 60)).toMatchObject({ votes: answered(60), calls: 1 });
  });

  it("gives no vote, summary or cached answer when nothing fits", async () => {
    const { classifier } = await host(OPENAI, cutting(300));
    const cache = memoryCache();
    expect(await run(classifier, 2, { cache })).toMatchObject({
      votes: Array(2).fill({ failure: "model_invalid_answer" }),
      failures: [
        { kind: "prompt_cut", findings: 2, message: expect.stringMatching(/read 300 tokens.*larger context/) },
      ],
    });
    expect(await openReview(classifier, { scope: "a", cache }).summarise(Array(40).fill(GROUPS[0]))).toBeNull();
    expect(cache.entries.size).toBe(0);
  });
});

describe("a server's parameters", () => {
  it("are learnt from its refusals, also by calls side by side, and then kept", async () => {
    const strict = ({ body }) => {
      if ("max_tokens" in body)
        return error(400, "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead.");
      if ("temperature" in body) return error(400, "Unsupported value: 'temperature' does not support 0.");
      if (JSON.stringify(body).includes("minItems")) return error(400, "Invalid schema: 'minItems' is not permitted.");
    };
    const { classifier, requests } = await host(OPENAI, strict, { batchSize: 1 });
    expect(await run(classifier, 4)).toMatchObject({ votes: answered(4), calls: 4, failures: [] });
    requests.length = 0;
    await run(classifier, 1);
    expect(requests).toMatchObject([{ body: { max_completion_tokens: 4216 } }]);
  });

  it("lose the bound on a rationale, which otherwise stops a model that repeats itself", async () => {
    const refusing = ({ body }) =>
      JSON.stringify(body).includes("maxLength") ? error(400, "'maxLength' is not permitted.") : undefined;
    const { classifier, requests } = await host(OPENAI, refusing);
    expect((await run(classifier, 1)).votes).toEqual(answered(1));
    const bounds = requests.map(({ prompt }) => prompt.schema.properties.answers.items.properties.rationale.maxLength);
    expect(bounds).toEqual([150, undefined]);
  });

  it("lose the output limit when that alone exceeds the context", async () => {
    const small = ({ body }) => body.max_tokens && error(400, "'max_tokens' is too large: 4216. The context is 4096.");
    expect((await run((await host(OPENAI, small)).classifier, 1)).votes).toEqual(answered(1));
  });

  it("are not tried for ever", async () => {
    const { classifier, requests } = await host(OPENAI, () => error(400, "temperature is wrong"));
    expect((await run(classifier, 1)).failures).toMatchObject([{ kind: "bad_request" }]);
    expect(requests).toHaveLength(2);
  });
});

describe("OpenRouter", () => {
  it("loses only the finding that its moderation flags", async () => {
    const flagged = error(403, "Your input was flagged", { metadata: { reasons: ["x"], flagged_input: "…" } });
    const { classifier } = await host(OPENAI, ({ rules }) => (rules.includes("R1") ? flagged : undefined));
    expect(await run(classifier, 4)).toMatchObject({
      votes: answered(4).with(1, { failure: "model_invalid_answer" }),
      failures: [{ kind: "blocked", findings: 1 }],
    });
  });

  const down = { code: 502, message: "Provider went away" };
  it.each([
    [{ error: down }, "server_error", /Provider went away/],
    [{ choices: [{ finish_reason: "error", error: down, message: { content: "{" } }] }, "server_error", /went away/],
    [{ choices: [{ finish_reason: "error", message: { content: "{" } }] }, "server_error", /failed while/],
    [{ error: { code: 429, message: "Slow down" } }, "rate_limited", /Slow down/],
  ])("has the whole batch tried again after 200 with %j", async (body, kind, message) => {
    const once = await host(OPENAI, ({ count }) => (count === 1 ? { body } : undefined));
    expect(await run(once.classifier, 4)).toMatchObject({ votes: answered(4), calls: 2 });
    const always = await host(OPENAI, () => ({ body }));
    expect((await run(always.classifier, 4)).failures).toMatchObject([
      { kind, message: expect.stringMatching(message) },
    ]);
  });
});

it.each([
  (json) => `<think>Perhaps {"answers": []}.</think>\n${json}`,
  (json) => `The template opened the tag.</think>\n\`\`\`json\n${json}\n\`\`\``,
])("reads the answer that follows a model's thinking (%#)", async (write) => {
  const { classifier } = await host(OPENAI, ({ good }) => OPENAI.reply(write(JSON.stringify(good))));
  expect(await run(classifier, 2)).toMatchObject({ votes: answered(2), calls: 1 });
});

it.each(["Your project has exceeded its monthly spending cap.", "Your prepayment credits are depleted."])(
  "stops at once when Gemini says: %s",
  async (message) => {
    const { classifier } = await host(GEMINI, () => error(429, message));
    expect(await run(classifier, 1)).toMatchObject({ calls: 1, failures: [{ kind: "quota_exhausted" }] });
  },
);

it("keeps Vertex AI's project and region, and the standard output clean, beside a key in the environment", async () => {
  const env = {
    GOOGLE_GENAI_USE_VERTEXAI: "true",
    GOOGLE_CLOUD_PROJECT: "acme",
    GOOGLE_CLOUD_LOCATION: "europe-west4",
    GEMINI_API_KEY: "another-key",
  };
  // The search for credentials must never leave this process.
  for (const [name, value] of Object.entries({ ...env, METADATA_SERVER_DETECTION: "none" })) vi.stubEnv(name, value);
  vi.spyOn(GoogleAuth.prototype, "getRequestHeaders").mockResolvedValue(new Headers({ authorization: "Bearer adc" }));
  const debug = vi.spyOn(console, "debug");
  const { classifier, requests } = await host(GEMINI, undefined, { apiKey: undefined, env });
  expect((await run(classifier, 1)).votes).toEqual(answered(1));
  expect(requests[0].path).toContain("/projects/acme/locations/europe-west4/");
  expect([requests[0].headers.authorization, requests[0].headers["x-goog-api-key"]]).toEqual(["Bearer adc", undefined]);
  expect(debug).not.toHaveBeenCalled();
});

it("asks a server that is too slow for a batch in smaller ones, from then on", async () => {
  const slow = ({ rules }) => (rules.length > 2 ? "hang" : undefined);
  const { classifier, requests } = await host(OPENAI, slow, { batchSize: 8, concurrency: 1 });
  const { votes, failures } = await run(classifier, 16, { timing: { ...FAST, timeoutMs: 1000 } });
  expect([votes, failures]).toEqual([answered(16), []]);
  expect(requests.filter(({ prompt }) => prompt.schema.properties.answers.minItems > 2)).toHaveLength(1);
});
