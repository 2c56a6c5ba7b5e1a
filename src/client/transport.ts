export interface ClientOptions {
  /** Where the service is, such as http://127.0.0.1:8080. It may have a path. */
  readonly url: string;
  readonly token?: string;
  /** How often a call that is safe to repeat is tried again. 5 unless given. */
  readonly retries?: number;
  readonly fetch?: (url: string, init: RequestInit) => Response | Promise<Response>;
}

export interface CallOptions {
  readonly signal?: AbortSignal | undefined;
}

interface Call extends CallOptions {
  readonly method?: "DELETE";
  /** What the path starts with. /v1/ unless given. */
  readonly root?: "/";
  readonly query?: object;
  readonly headers?: Record<string, string>;
  /** Makes it a POST. A string is JSON. */
  readonly body?: string | FormData;
}

/** The service's problem details. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  readonly status: number;
  readonly code: string;

  constructor({ status, code, detail }: { status: number; code: string; detail: string }) {
    super(detail);
    this.status = status;
    this.code = code;
  }
}

const PASSING = [429, 502, 503, 504];
const LONGEST_WAIT_MS = 60_000;

export class Transport {
  readonly #options: ClientOptions;

  constructor(options: ClientOptions) {
    this.#options = options;
  }

  async json<T>(segments: readonly string[], call?: Call): Promise<T> {
    return (await this.send(segments, call)).json() as Promise<T>;
  }

  async send(segments: readonly string[], call: Call = {}): Promise<Response> {
    const repeatable = call.body === undefined || call.headers?.["idempotency-key"] !== undefined;
    for (let attempt = 0; ; attempt++) {
      const last = attempt >= (this.#options.retries ?? 5);
      const response = await this.#fetch(segments, call).catch((error: unknown) => {
        if (last || !repeatable || call.signal?.aborted) throw error;
      });
      // The badge of an unknown artifact comes with a 404, and is still the one to show.
      if (response?.ok || response?.headers.get("content-type") === "image/svg+xml") return response;
      // After a 429 nothing was done, so any call may be sent again.
      if (response && (last || !(repeatable ? PASSING : [429]).includes(response.status)))
        throw await toError(response);
      await response?.body?.cancel();
      const wait = Number(response?.headers.get("retry-after")) * 1000 || 250 * 2 ** attempt;
      await this.pause(Math.min(wait, LONGEST_WAIT_MS), call.signal);
    }
  }

  pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const abort = (): void => {
        clearTimeout(timer);
        reject(signal?.reason);
      };
      const timer = setTimeout(() => {
        signal?.removeEventListener("abort", abort);
        resolve();
      }, ms);
      signal?.addEventListener("abort", abort, { once: true });
    });
  }

  async #fetch(segments: readonly string[], call: Call): Promise<Response> {
    const { method, root = "/v1/", query = {}, headers, body, signal } = call;
    const { url, token, fetch: send = fetch } = this.#options;
    const target = new URL(`${url.replace(/\/$/, "")}${root}${segments.map(encodeURIComponent).join("/")}`);
    for (const [name, value] of Object.entries(query)) {
      for (const each of [value ?? []].flat()) target.searchParams.append(name, each);
    }
    return send(target.href, {
      method: method ?? (body === undefined ? "GET" : "POST"),
      headers: {
        ...headers,
        ...(token && { authorization: `Bearer ${token}` }),
        ...(typeof body === "string" && { "content-type": "application/json" }),
      },
      body,
      signal,
    });
  }
}

/** A proxy's error page has no problem details. */
async function toError(response: Response): Promise<ApiError> {
  const { status } = response;
  const problem = (await response.json().catch(() => null)) as { code?: string; detail?: string } | null;
  return new ApiError({ status, code: problem?.code ?? "http_error", detail: problem?.detail ?? `HTTP ${status}` });
}
