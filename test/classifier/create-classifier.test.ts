import { expect, it } from "vitest";
import { createClassifier } from "../../src/classifier/create-classifier.js";

const LOCAL = "http://localhost:1/v1";

it.each([
  [undefined, {}, "embedded"],
  [undefined, { GEMINI_API_KEY: "" }, "embedded"],
  [undefined, { OPENAI_API_KEY: "k" }, "embedded"],
  [undefined, { GEMINI_API_KEY: "k" }, "gemini:gemini-3.8-flash"],
  [undefined, { GOOGLE_API_KEY: "k" }, "gemini:gemini-3.8-flash"],
  ["gemini:gemini-3.5-flash-lite", { GEMINI_API_KEY: "k" }, "gemini:gemini-3.5-flash-lite"],
  ["gemini", { GOOGLE_GENAI_USE_VERTEXAI: "true" }, "gemini:gemini-3.8-flash"],
  ["openai:qwen3:8b", { OPENAI_BASE_URL: LOCAL }, "openai:qwen3:8b"],
  ["embedded:0.8", { GEMINI_API_KEY: "k" }, "embedded:0.8"],
  ["none", { GEMINI_API_KEY: "k" }, undefined],
])("makes of %s with %j the model %s", async (spec, env, id) => {
  expect((await createClassifier(spec, { env }))?.id).toBe(id);
});

it.each([
  ["gpt", {}, /Unknown model "gpt"/],
  ["openai", { baseUrl: LOCAL }, /Unknown model/],
  ["gemini:", { apiKey: "k" }, /Unknown model/],
  ["gemini", {}, /GEMINI_API_KEY/],
  ["gemini", { apiKey: "two words" }, /key holds a space/],
  ["openai:m", { apiKey: "k" }, /--base-url/],
  ["openai:m", { baseUrl: "localhost:11434" }, /http:\/\//],
  ["openai:m", { baseUrl: "http://me:pw@localhost" }, /credentials/],
  ["openai:m", { baseUrl: LOCAL, batchSize: 0 }, /batchSize/],
  ["embedded:1.5", {}, /between 0 and 1/],
  [undefined, { baseUrl: LOCAL }, /needs a hosted model/],
])("refuses %s with %j", async (spec, options, message) => {
  await expect(createClassifier(spec, { ...options, env: {} })).rejects.toMatchObject({
    code: "invalid_model",
    message: expect.stringMatching(message),
  });
});
