import type { Dispatcher } from "undici";
import { z } from "zod";
import { type FaultKind, ModelFault } from "../fault.js";
import { networkCause, type Post, proxiedPost } from "../proxied-fetch.js";

export interface Service {
  readonly model: string;
  /** Servers echo a rejected key in their errors. */
  readonly key: string | undefined;
  /** The variable that should hold the key. */
  readonly keyVariable: string;
}

type Response = Dispatcher.ResponseData;

const MAX_BODY_BYTES = 8 * 1024 ** 2;
const QUOTED_LENGTH = 5000;

const BLOCKED = /content_filter|content_policy|flagged_input|moderation/i;
/** Bad requests that are really something else, known by the words of Google, OpenAI, Azure, vLLM and llama.cpp. */
const DISGUISES: readonly [FaultKind, RegExp][] = [
  ["bad_key", /API_KEY_INVALID|API key (not valid|expired)|invalid_api_key/i],
  [
    "model_not_found",
    /model_not_found|model_decommissioned|no longer (available|supported)|(invalid|not a valid|unknown) model/i,
  ],
  ["too_large", /context[ _](length|size|window)|exceeds the maximum number of tokens|_tokens.{0,5} is too large/i],
  ["blocked", BLOCKED],
];
const LASTING_QUOTA = /insufficient_quota|"quotaId":\s*"[^"]{0,200}PerDay|spend(?:ing)? cap|prepayment credits/;
const errorSchema = z.object({
  error: z.union([z.string().min(1), z.object({ message: z.string(), code: z.unknown().optional() })]),
});

/** The body of a successful answer. Everything else is thrown as a ModelFault. */
export async function post(service: Service, url: string | URL, request: Post): Promise<string> {
  let response: Response;
  let body: string;
  try {
    response = await proxiedPost(url, request);
    body = await readBody(response);
  } catch (error) {
    if (error instanceof ModelFault) throw error;
    throw new ModelFault("network", withoutKey(`Cannot reach ${new URL(url).origin}: ${networkCause(error)}`, service));
  }
  if (response.statusCode < 300) return body;
  throw httpFault(service, response, body);
}

/** A gateway that has begun to answer 200 reports a later fault in the body, with the status as its code. */
export function faultWithin(service: Service, part: unknown): ModelFault | undefined {
  const error = errorSchema.safeParse(part).data?.error;
  if (error === undefined) return undefined;
  const code = typeof error === "string" ? Number.NaN : Number(error.code);
  const statusCode = code >= 400 && code < 600 ? code : 502;
  return httpFault(service, { statusCode, headers: {} }, JSON.stringify(part));
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

async function readBody(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) throw new ModelFault("invalid_answer", "The server's answer is larger than 8 MiB.");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function withoutKey(text: string, { key }: Service): string {
  return key ? text.replaceAll(key, "[key]") : text;
}

function httpFault(
  service: Service,
  { statusCode: status, headers }: Pick<Response, "statusCode" | "headers">,
  body: string,
): ModelFault {
  const kind = kindOf(status, body);
  const error = errorSchema.safeParse(parseJson(body)).data?.error ?? body;
  const said = withoutKey(typeof error === "string" ? error : error.message, service).slice(0, QUOTED_LENGTH);
  const advice: Partial<Record<FaultKind, string>> = {
    bad_key: `The key was refused. Check ${service.keyVariable}. `,
    model_not_found: `The model ${service.model} is unknown or retired, or the base URL is wrong. Choose another with --model. `,
    quota_exhausted: "The account's quota is spent. ",
  };
  return new ModelFault(kind, `${advice[kind] ?? ""}HTTP ${status}: ${said}`, retryDelayMs(headers, body));
}

function kindOf(status: number, body: string): FaultKind {
  if (status === 403 && BLOCKED.test(body)) return "blocked";
  if (status === 401 || status === 403) return "bad_key";
  if (status === 404 || status === 410) return "model_not_found";
  if (status === 402) return "quota_exhausted";
  if (status === 408) return "timeout";
  if (status === 413) return "too_large";
  if (status === 429) return LASTING_QUOTA.test(body) ? "quota_exhausted" : "rate_limited";
  if (status >= 500) return "server_error";
  return DISGUISES.find(([, words]) => words.test(body))?.[0] ?? "bad_request";
}

/** From Google's RetryInfo, OpenAI's retry-after-ms, or Retry-After in seconds or as a date. */
export function retryDelayMs(headers: Response["headers"], body: string): number | undefined {
  const retryAfter = headers["retry-after"]?.toString();
  const delay = [
    Number(/"retryDelay":\s*"([\d.]{1,20})s"/.exec(body)?.[1]) * 1000,
    Number(headers["retry-after-ms"]),
    Number(retryAfter) * 1000,
    Date.parse(retryAfter ?? "") - Date.now(),
  ].find(Number.isFinite);
  return delay === undefined ? undefined : Math.max(0, delay);
}
