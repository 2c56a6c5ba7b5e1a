import { existsSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { modelOf } from "../../src/classifier/model.js";
import { addModelOptions, resolveModelOptions } from "../../src/cli/model-options.js";
import { memoryCache } from "../classifier/support.js";
import { scratchFolder } from "../support/trees.js";

function flags(line) {
  const command = new Command().exitOverride().configureOutput({ writeErr: () => {} });
  return addModelOptions(command).option("--dry-run").parse(line.split(" "), { from: "user" }).opts();
}

beforeEach(() => {
  for (const name of ["GEMINI_API_KEY", "GOOGLE_API_KEY", "GOOGLE_GENAI_USE_VERTEXAI", "TWOKEY_MODEL"])
    vi.stubEnv(name, "");
  vi.stubEnv("TWOKEY_CACHE_DIR", scratchFolder());
});
afterEach(() => vi.unstubAllEnvs());

it("carries each flag to the model and the review", async () => {
  const model = "--model openai:m --base-url http://localhost/v1/ --batch-size 5 --model-concurrency 2";
  const { classifier, ...settings } = await resolveModelOptions(
    flags(`${model} --max-calls 0 --max-tokens 9 --model-timeout 10 --send-snippets --no-cache`),
  );
  expect(modelOf(classifier)).toMatchObject({
    address: "http://localhost/v1/chat/completions",
    batch: { questions: 5 },
    concurrency: 2,
  });
  expect(settings).toEqual({
    budget: { calls: 0, tokens: 9 },
    cache: undefined,
    timing: { timeoutMs: 10_000, deadlineMs: 25_000 },
    sendSnippets: true,
    sendExcerpts: false,
  });
});

it.each([
  ["--model embedded", true, true],
  ["--model embedded --no-send-snippets", false, false],
  ["--model gemini --dry-run", false, false],
  ["--model gemini --dry-run --send-excerpts", false, true],
])("with %s, shows snippets (%s) and reported lines (%s)", async (line, sendSnippets, sendExcerpts) => {
  expect(await resolveModelOptions(flags(line))).toMatchObject({ sendSnippets, sendExcerpts });
});

it("caches in a file, unless the command has a cache of its own", async () => {
  const own = memoryCache();
  expect((await resolveModelOptions(flags("--model embedded"), { cache: own })).cache).toBe(own);
  await (await resolveModelOptions(flags("--model embedded"))).cache.setMany(new Map([["a", "1"]]));
  expect(existsSync(join(process.env.TWOKEY_CACHE_DIR, "answers.sqlite"))).toBe(true);
});

it("needs no key for a dry run, which still picks the model that a real run would", async () => {
  await expect(resolveModelOptions(flags("--model gemini"))).rejects.toThrow("GEMINI_API_KEY");
  expect((await resolveModelOptions(flags("--model gemini --dry-run"))).classifier.id).toMatch(/^gemini:/);
  expect((await resolveModelOptions(flags("--dry-run"))).classifier.id).toBe("embedded");
});

it.each(["--max-calls=-1", "--max-tokens 1e3", "--batch-size 0", "--model-timeout 9999999"])("refuses %s", (line) => {
  expect(() => flags(line)).toThrow("whole number");
});
