import type { GenerateContentResponse, GoogleGenAI, ThinkingLevel } from "@google/genai";
import { ModelFault } from "../fault.js";
import type { Call, Model } from "../model.js";
import { type ChatOptions, type Complete, chatModel, tokenCountSchema } from "./chat.js";
import { parseJson, post, type Service } from "./http.js";

export interface GeminiOptions extends ChatOptions {
  readonly model: string;
  readonly apiKey: string | undefined;
  readonly baseUrl: string | undefined;
  readonly vertex: boolean;
  readonly project?: string | undefined;
  readonly location?: string | undefined;
}

export function geminiModel(options: GeminiOptions): Model {
  const { model, baseUrl, vertex } = options;
  let client: Promise<GoogleGenAI> | undefined;
  const complete: Complete = async ({ system, user, schema }, maxOutputTokens, call) => {
    client ??= connect(options);
    const response = await (await client).models.generateContent({
      model,
      contents: user,
      config: {
        systemInstruction: system,
        responseMimeType: "application/json",
        responseJsonSchema: schema,
        maxOutputTokens,
        // Models before Gemini 3 reject a thinking level.
        ...(!/gemini-[12]\./.test(model) && { thinkingConfig: { thinkingLevel: "LOW" as ThinkingLevel } }),
        // Otherwise one call may make several billed requests, behind the budget's back.
        automaticContinuation: false,
        abortSignal: call.signal,
      },
    });
    return readResponse(response, call);
  };
  const address = baseUrl ?? (vertex ? "Vertex AI" : "https://generativelanguage.googleapis.com");
  return chatModel(`gemini:${model}`, address, complete, options);
}

async function connect({ model, apiKey, baseUrl, vertex, project, location }: GeminiOptions): Promise<GoogleGenAI> {
  const { GoogleGenAI } = await import("@google/genai");
  const service: Service = { model, key: apiKey, keyVariable: "GEMINI_API_KEY, or GOOGLE_API_KEY, which comes first" };
  // The SDK's own errors lose the headers that say when to retry, and its fetch ignores proxies.
  async function fetch(url: string | URL | Request, init: RequestInit = {}): Promise<Response> {
    const body = await post(service, url instanceof Request ? url.url : url, {
      headers: Object.fromEntries(new Headers(init.headers)),
      body: await new Response(init.body).text(),
      signal: init.signal,
    });
    if (!(parseJson(body) instanceof Object)) throw new ModelFault("server_error", "The server's answer is not JSON.");
    return new Response(body, { headers: { "content-type": "application/json" } });
  }
  const httpOptions = { fetch, ...(baseUrl && { baseUrl }) };
  // The SDK says which credentials it prefers on the standard output, where the result goes.
  const { debug } = console;
  console.debug = () => {};
  try {
    return new GoogleGenAI({ apiKey, vertexai: vertex, project, location, httpOptions });
  } finally {
    console.debug = debug;
  }
}

/** The SDK throws for neither a blocked prompt nor a truncated answer. */
function readResponse(response: GenerateContentResponse, call: Call): string {
  const { usageMetadata: usage, modelVersion, promptFeedback, candidates } = response;
  call.meter({
    input: tokenCountSchema.parse(usage?.promptTokenCount),
    output: tokenCountSchema.parse(usage?.candidatesTokenCount) + tokenCountSchema.parse(usage?.thoughtsTokenCount),
    version: typeof modelVersion === "string" ? modelVersion : undefined,
  });
  if (promptFeedback?.blockReason)
    throw new ModelFault("blocked", `Gemini blocked the prompt: ${promptFeedback.blockReason}.`);
  const finish: string | undefined = candidates?.[0]?.finishReason;
  if (finish === "STOP") return response.text ?? "";
  if (finish === undefined) throw new ModelFault("invalid_answer", "Gemini gave no finished answer.");
  const cutShort = finish === "MAX_TOKENS" || finish === "CONTINUATION";
  throw new ModelFault(cutShort ? "truncated" : "blocked", `Gemini stopped its answer early: ${finish}.`);
}
