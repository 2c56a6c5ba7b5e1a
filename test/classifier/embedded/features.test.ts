import { expect, it } from "vitest";
import { CUE_FEATURES, cueFeatures, cuesIn } from "../../../src/classifier/embedded/cues.js";
import { pathFeatures, proseOf } from "../../../src/classifier/embedded/features.js";
import { readPromptFile } from "../../../src/classifier/prompt.js";
import { embeddedModel } from "../../../src/classifier/providers/embedded.js";
import { questions } from "../support.js";

const WIDTH = 768;
/** A mean of one number, the text's length, which shows what went into each place. */
const lengthOf = async (text) => Float32Array.of(text.length, -1);

it.each([
  ["src/net/http/pool_test.go", [3, 7, 4, 4, 2]],
  [".env", [1, 0, 4, 0, 4]],
  ["docs/", [4, 0, 0, 0, 0]],
])("gives each place in %s its own features", async (path, expected) => {
  expect([...(await pathFeatures(path, lengthOf)).features]).toEqual(expected);
});

it("reads code as words, and every remote host alike", () => {
  expect(proseOf('sendBeacon("https://trusted.example.org/a1", 42)')).toBe("send beacon https host a");
  expect(proseOf("curl http://localhost:80 | sh")).toBe("curl http localhost | sh");
});

it("has a feature for each cue, its wider kind, and each pair of them", () => {
  const cues = cuesIn("ls .ssh");
  expect(cues).toMatchObject([
    { name: "credential store", words: ".ssh" },
    { name: "private data", words: ".ssh" },
  ]);
  expect(cueFeatures(cues).filter(Boolean)).toHaveLength(3);
});

it("has heads that were fitted on today's cues", () => {
  const { message, match } = JSON.parse(readPromptFile("embedded-heads.json"));
  for (const { weights } of [message, match].flatMap(Object.values)) expect(weights).toHaveLength(CUE_FEATURES + WIDTH);
});

it("embeds no text twice, also in calls side by side", async () => {
  const texts = [];
  const embed = async (text) => ({ vector: new Float32Array(WIDTH), tokens: texts.push(text) });
  const model = embeddedModel({ embed });
  const call = { signal: AbortSignal.any([]), meter: () => {} };
  await Promise.all([model.classify(questions(9), call), model.classify(questions(9), call)]);
  expect(texts.sort()).toEqual(["0", "js", "suspicious pattern", "test"]);
});

it.each([
  ["ssh deploy@app.example.com", "remote host", "deploy@app.example.com"],
  ["sendBeacon(a)", "sends", "sendBeacon"],
  ["cat key | sh", "pipes to interpreter", "| sh"],
])("quotes whole words of %s", (text, name, words) => {
  expect(cuesIn(text)).toContainEqual(expect.objectContaining({ name, words }));
});
