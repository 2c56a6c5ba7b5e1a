import type { Dispatcher } from "undici";

const PROXY_VARIABLES = ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

let direct: Dispatcher | undefined;
let proxied: Dispatcher | undefined;

/** Node's own fetch ignores the proxy variables, and gives up on a slow model after five minutes whatever our timeout. */
export async function proxiedFetch(url: string | URL, init: RequestInit): Promise<Response> {
  const undici = await import("undici");
  const patient = { headersTimeout: 0, bodyTimeout: 0 };
  const useProxy = PROXY_VARIABLES.some((name) => process.env[name]) && !LOOPBACK.test(new URL(url).hostname);
  if (useProxy) proxied ??= new undici.EnvHttpProxyAgent(patient);
  else direct ??= new undici.Agent(patient);
  // Headers made by Node's copy of undici are foreign to ours.
  const headers = Object.fromEntries(new Headers(init.headers));
  const options = { ...init, headers, dispatcher: useProxy ? proxied : direct };
  return (await undici.fetch(url, options as import("undici").RequestInit)) as unknown as Response;
}

/** fetch says only "fetch failed", and keeps the reason in `cause`. */
export function networkCause(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.cause === undefined) return error.message || ("code" in error ? String(error.code) : error.name);
  return networkCause(error.cause);
}
