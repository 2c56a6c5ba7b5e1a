import { z } from "zod";
import { ModelFault } from "../fault.js";
import type { Call, Model } from "../model.js";
import type { Prompt } from "../prompt.js";
import { type ChatOptions, type Complete, chatModel, tokenCountSchema } from "./chat.js";
import { faultWithin, parseJson, post, type Service } from "./http.js";

export interface OpenAiOptions extends ChatOptions {
  readonly model: string;
  readonly apiKey: string | undefined;
  readonly baseUrl: string;
}

const responseSchema = z.object({
  model: z.string().optional().catch(undefined),
  usage: z.object({ prompt_tokens: tokenCountSchema, completion_tokens: tokenCountSchema }).optional().catch(undefined),
  choices: z.array(
    z.looseObject({
      finish_reason: z.string().nullish(),
      message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }).optional(),
    }),
  ),
});

/** What a server may refuse, and the words in its refusal. */
const REFUSALS = {
  temperature: /temperature/i,
  bounds: /m(?:in|ax)Items|maxLength/,
  // The limit itself exceeds a small context. Without one, the server allows what is left.
  outputLimit: /max_(?:completion_)?tokens.{0,5} is too large|\d+ in the completion/,
  maxTokens: /max_tokens/,
} as const;
type Refused = keyof typeof REFUSALS;

/** Any server with OpenAI's chat completions and `json_schema` output: OpenAI, Ollama, vLLM, llama.cpp. */
export function openAiModel(options: OpenAiOptions): Model {
  const { model, apiKey } = options;
  const service: Service = { model, key: apiKey, keyVariable: "OPENAI_API_KEY" };
  const url = new URL(options.baseUrl);
  url.pathname = `${url.pathname.replace(/\/$/, "")}/chat/completions`;
  const headers = {
    "content-type": "application/json",
    "user-agent": "twokey",
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
  };
  const refused = new Set<Refused>();

  const complete: Complete = async (prompt, maxOutputTokens, call) => {
    // Other calls may learn meanwhile what this one is about to be refused for.
    const leftOut = new Set(refused);
    const body = requestBody(model, prompt, maxOutputTokens, leftOut);
    let answer: string;
    try {
      answer = await post(service, url, { signal: call.signal, headers, body });
    } catch (error) {
      const learnt = refusalsIn(error).find((each) => !leftOut.has(each));
      if (learnt === undefined) throw error;
      refused.add(learnt);
      return complete(prompt, maxOutputTokens, call);
    }
    return readResponse(service, answer, call);
  };
  return chatModel(`openai:${model}`, url.origin + url.pathname, complete, { ...options, bounded: true });
}

function requestBody(model: string, prompt: Prompt, maxOutputTokens: number, refused: ReadonlySet<Refused>): string {
  const body = {
    model,
    messages: [
      { role: "system", content: prompt.system },
      { role: "user", content: prompt.user },
    ],
    response_format: { type: "json_schema", json_schema: { name: "answer", strict: true, schema: prompt.schema } },
    ...(!refused.has("outputLimit") && {
      [refused.has("maxTokens") ? "max_completion_tokens" : "max_tokens"]: maxOutputTokens,
    }),
    ...(!refused.has("temperature") && { temperature: 0 }),
  };
  const withoutBounds = (key: string, value: unknown): unknown => (REFUSALS.bounds.test(key) ? undefined : value);
  return JSON.stringify(body, refused.has("bounds") ? withoutBounds : undefined);
}

function refusalsIn(error: unknown): Refused[] {
  if (!(error instanceof ModelFault) || !["bad_request", "too_large"].includes(error.kind)) return [];
  const possible = error.kind === "too_large" ? ["outputLimit"] : Object.keys(REFUSALS);
  return (possible as Refused[]).filter((each) => REFUSALS[each].test(error.message));
}

function readResponse(service: Service, body: string, call: Call): string {
  const parsed = parseJson(body);
  const { data } = responseSchema.safeParse(parsed);
  if (data)
    call.meter({ input: data.usage?.prompt_tokens, output: data.usage?.completion_tokens, version: data.model });
  const fault = faultWithin(service, parsed) ?? faultWithin(service, data?.choices[0]);
  if (fault) throw fault;
  if (data === undefined) throw new ModelFault("server_error", "The server's answer is not a chat completion.");
  const { finish_reason: finish, message } = data.choices[0] ?? {};
  if (finish === "error") throw new ModelFault("server_error", "The server failed while the model was answering.");
  if (finish === "length") throw new ModelFault("truncated", "The answer reached the model's output limit.");
  if (finish === "content_filter" || message?.refusal) throw new ModelFault("blocked", "The model refused to answer.");
  return message?.content ?? "";
}
