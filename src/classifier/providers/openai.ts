import { z } from "zod";
import { ModelFault } from "../fault.js";
import type { Call, Model } from "../model.js";
import { type ChatOptions, type Complete, chatModel, tokenCountSchema } from "./chat.js";
import { parseJson, post, type Service } from "./http.js";

export interface OpenAiOptions extends ChatOptions {
  readonly model: string;
  readonly apiKey: string | undefined;
  readonly baseUrl: string;
}

const responseSchema = z.object({
  model: z.string().optional().catch(undefined),
  usage: z.object({ prompt_tokens: tokenCountSchema, completion_tokens: tokenCountSchema }).optional().catch(undefined),
  choices: z.array(
    z.object({
      finish_reason: z.string().nullish(),
      message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }).optional(),
    }),
  ),
});

/** Any server with OpenAI's chat completions and `json_schema` output: OpenAI, Ollama, vLLM, llama.cpp. */
export function openAiModel(options: OpenAiOptions): Model {
  const { model, apiKey } = options;
  const service: Service = { model, key: apiKey, keyVariable: "OPENAI_API_KEY" };
  const url = new URL(options.baseUrl);
  url.pathname = `${url.pathname.replace(/\/$/, "")}/chat/completions`;
  // OpenAI's reasoning models reject max_tokens and any temperature. Other servers know only max_tokens.
  const isOpenAi = /(^|\.)openai\.(azure\.)?com$/.test(url.hostname);

  const complete: Complete = async ({ system, user, schema }, maxOutputTokens, call) => {
    const body = await post(service, url, {
      signal: call.signal,
      headers: {
        "content-type": "application/json",
        "user-agent": "twokey",
        ...(apiKey && { authorization: `Bearer ${apiKey}` }),
      },
      body: JSON.stringify({
        model,
        messages: [
          { role: "system", content: system },
          { role: "user", content: user },
        ],
        response_format: { type: "json_schema", json_schema: { name: "answer", strict: true, schema } },
        ...(isOpenAi ? { max_completion_tokens: maxOutputTokens } : { max_tokens: maxOutputTokens, temperature: 0 }),
      }),
    });
    return readResponse(body, call);
  };
  return chatModel(`openai:${model}`, url.origin + url.pathname, complete, { ...options, exactCount: !isOpenAi });
}

function readResponse(body: string, call: Call): string {
  const { data } = responseSchema.safeParse(parseJson(body));
  if (data === undefined) throw new ModelFault("server_error", "The server's answer is not a chat completion.");
  call.meter({ input: data.usage?.prompt_tokens, output: data.usage?.completion_tokens, version: data.model });
  const { finish_reason: finish, message } = data.choices[0] ?? {};
  if (finish === "length") throw new ModelFault("truncated", "The answer reached the model's output limit.");
  if (finish === "content_filter" || message?.refusal) throw new ModelFault("blocked", "The model refused to answer.");
  return message?.content ?? "";
}
