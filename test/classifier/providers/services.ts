import { json } from "node:stream/consumers";
import { createClassifier } from "../../../src/classifier/create-classifier.js";
import { listen } from "../support.js";

export const KEY = "key-of-this-test";

const googleError = (status, message, details) => ({ status, body: { error: { code: status, message, details } } });
const openAiError = (status, message, code, headers) => ({ status, headers, body: { error: { message, code } } });

const geminiReply = (text, finishReason = "STOP") => ({
  body: {
    candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason }],
    usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 15, thoughtsTokenCount: 5 },
    modelVersion: "m-001",
  },
});
const openAiReply = (content, finish = "stop") => ({
  body: {
    choices: [{ message: { role: "assistant", content }, finish_reason: finish }],
    usage: { prompt_tokens: 100, completion_tokens: 20 },
    model: "m-001",
  },
});

/** How each service words its answers and its faults. */
export const SERVICES = [
  {
    name: "gemini",
    promptOf: ({ systemInstruction, contents, generationConfig }) => ({
      system: systemInstruction.parts[0].text,
      user: contents[0].parts[0].text,
      schema: generationConfig.responseJsonSchema,
    }),
    reply: geminiReply,
    truncated: geminiReply('{"answers": [{"id": "1", "rea', "MAX_TOKENS"),
    promptBlocked: { body: { promptFeedback: { blockReason: "PROHIBITED_CONTENT" } } },
    answerBlocked: geminiReply("", "SAFETY"),
    tooLarge: googleError(400, "The input token count exceeds the maximum number of tokens allowed."),
    badKey: googleError(400, `API key not valid: ${KEY}`, [{ reason: "API_KEY_INVALID" }]),
    retired: googleError(404, "models/m is not found"),
    quotaSpent: googleError(429, "Quota exceeded", [{ violations: [{ quotaId: "GenerateRequestsPerDayPerProject" }] }]),
    slowDown: (seconds) =>
      googleError(429, "Slow down", [
        { "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: `${seconds}s` },
      ]),
  },
  {
    name: "openai",
    promptOf: ({ messages, response_format }) => ({
      system: messages[0].content,
      user: messages[1].content,
      schema: response_format.json_schema.schema,
    }),
    reply: openAiReply,
    truncated: openAiReply('{"answers": [{"id": "1", "rea', "length"),
    promptBlocked: openAiError(400, "The prompt was filtered", "content_filter"),
    answerBlocked: openAiReply(null, "content_filter"),
    tooLarge: openAiError(400, "request exceeds the available context size"),
    badKey: openAiError(401, `Incorrect API key provided: ${KEY}`, "invalid_api_key"),
    retired: openAiError(404, "The model m does not exist", "model_not_found"),
    quotaSpent: openAiError(429, "You exceeded your quota", "insufficient_quota"),
    slowDown: (seconds) => openAiError(429, "Slow down", "rate_limit_exceeded", { "retry-after": String(seconds) }),
  },
];

/** The real provider, pointed at a server that answers well unless `fault` returns a reply, "drop" or "hang". */
export async function host(service, fault = () => undefined, options = {}) {
  const requests = [];
  const { url } = await listen(async (request, response) => {
    const body = await json(request);
    const prompt = service.promptOf(body);
    const rows = prompt.user
      .split("\n")
      .slice(1, -1)
      .map((line) => JSON.parse(line));
    requests.push({ path: request.url, headers: request.headers, body, prompt, at: performance.now() });
    const good = prompt.user.startsWith("<findings>")
      ? { answers: rows.map(({ id, rule }) => ({ id, rationale: rule, reason: "test_or_fixture" })).reverse() }
      : { text: "Two findings remain.", concern: "medium" };
    const reply =
      fault({ count: requests.length, rules: rows.map(({ rule }) => rule), body, good }) ??
      service.reply(JSON.stringify(good));
    if (reply === "drop") request.socket.destroy();
    else if (reply !== "hang") {
      response.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
      response.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
    }
  });
  const classifier = await createClassifier(`${service.name}:m`, { apiKey: KEY, baseUrl: url, env: {}, ...options });
  return { classifier, requests, url };
}
