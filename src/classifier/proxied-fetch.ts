import type { Dispatcher } from "undici";

const PROXY_VARIABLES = ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

let loaded: Promise<typeof import("undici")> | undefined;
let direct: Dispatcher | undefined;
let proxied: Dispatcher | undefined;

/** Node's own fetch ignores the proxy variables, and gives up on a slow model after five minutes whatever our timeout. */
async function clientFor(url: string | URL): Promise<[typeof import("undici"), Dispatcher]> {
  loaded ??= import("undici");
  const undici = await loaded;
  const patient = { headersTimeout: 0, bodyTimeout: 0 };
  if (!LOOPBACK.test(new URL(url).hostname) && PROXY_VARIABLES.some((name) => process.env[name])) {
    proxied ??= new undici.EnvHttpProxyAgent(patient);
    return [undici, proxied];
  }
  direct ??= new undici.Agent(patient);
  return [undici, direct];
}

export async function proxiedFetch(
  url: string,
  signal: AbortSignal,
  headers: Record<string, string>,
): Promise<Response> {
  const [{ fetch }, dispatcher] = await clientFor(url);
  return (await fetch(url, { signal, headers, dispatcher })) as unknown as Response;
}

export interface Post {
  readonly headers: Record<string, string>;
  readonly body: string;
  readonly signal: AbortSignal | null | undefined;
}

/** Takes far less work than fetch, and follows no redirect, which would carry the findings and the key elsewhere. */
export async function proxiedPost(url: string | URL, post: Post): Promise<Dispatcher.ResponseData> {
  const [{ request }, dispatcher] = await clientFor(url);
  return request(url, { ...post, method: "POST", dispatcher });
}

/** fetch says only "fetch failed", and keeps the reason in `cause`. */
export function networkCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.cause === undefined) return error.message || ("code" in error ? String(error.code) : error.name);
  return networkCause(error.cause);
}
