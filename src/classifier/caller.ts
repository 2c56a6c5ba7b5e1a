import { setTimeout as sleep } from "node:timers/promises";
import { addTokens, NO_TOKENS, type Tokens, totalTokens } from "./estimate.js";
import { ModelFault, toFault } from "./fault.js";
import type { Call, Metered, Model } from "./model.js";
import { safeText } from "./validate.js";

/** What one run may spend. Retries and the summary count. */
export interface Budget {
  readonly calls?: number | undefined;
  readonly tokens?: number | undefined;
}

export interface Timing {
  /** For one attempt. */
  readonly timeoutMs: number;
  /** For one request with all its retries and waits. */
  readonly deadlineMs: number;
  /** The first wait between attempts. It doubles each time. */
  readonly backoffMs: number;
}

type Outcome<T> = { readonly value: T } | { readonly fault: ModelFault } | { readonly overBudget: true };

const DEFAULT_TIMING: Timing = { timeoutMs: 120_000, deadlineMs: 300_000, backoffMs: 1000 };
const MAX_ATTEMPTS = 5;
/** After this many requests in a row have run out of retries, the service is taken to be down. */
const MAX_OUTAGES = 3;
const VERSION_LENGTH = 200;

/** Makes one run's calls: under the budget, with retries, and no more of them after a fault that will last. */
export class Caller {
  calls = 0;
  /** As the model reported them. */
  tokens = NO_TOKENS;
  version: string | null = null;

  readonly #model: Model;
  readonly #budget: Budget;
  readonly #timing: Timing;
  readonly #signal: AbortSignal | undefined;
  /** Reported tokens, and estimates for calls that are under way or reported none. */
  #charged = 0;
  #outages = 0;
  #stopped: ModelFault | undefined;
  #prepared: Promise<void> | undefined;

  constructor(model: Model, budget: Budget = {}, timing: Partial<Timing> = {}, signal?: AbortSignal) {
    this.#model = model;
    this.#budget = budget;
    this.#timing = { ...DEFAULT_TIMING, ...timing };
    this.#signal = signal;
  }

  affords(tokens: number, calls = 1): boolean {
    const { calls: maxCalls = Infinity, tokens: maxTokens = Infinity } = this.#budget;
    return this.calls + calls <= maxCalls && this.#charged + tokens <= maxTokens;
  }

  stop(fault: ModelFault): void {
    this.#stopped ??= fault;
  }

  /** With `canShrink`, a timeout is not tried again, since the caller has a smaller request to try. */
  async request<T>(estimate: Tokens, send: (call: Call) => Promise<T>, canShrink = false): Promise<Outcome<T>> {
    const cost = totalTokens(estimate);
    if (this.affords(cost)) await this.#prepare();
    const deadline = performance.now() + this.#timing.deadlineMs;
    let fault: ModelFault | undefined;
    for (let attempt = 1; ; attempt++) {
      if (this.#signal?.aborted) this.stop(cancelled());
      if (this.#stopped) return { fault: this.#stopped };
      if (!this.affords(cost)) return fault ? { fault } : { overBudget: true };
      try {
        const value = await this.#attempt(cost, deadline, send);
        this.#outages = 0;
        return { value };
      } catch (error) {
        fault = toFault(error);
      }
      if (fault.remedy === "stop") this.stop(fault);
      if (fault.remedy !== "retry" || (canShrink && fault.kind === "timeout")) return { fault };
      if (!(await this.#waitToRetry(fault, attempt, deadline))) return { fault };
    }
  }

  #prepare(): Promise<void> {
    this.#prepared ??= within(Infinity, this.#signal, async () => this.#model.prepare?.()).catch((error) =>
      this.stop(toFault(error)),
    );
    return this.#prepared;
  }

  async #attempt<T>(cost: number, deadline: number, send: (call: Call) => Promise<T>): Promise<T> {
    this.calls++;
    this.#charged += cost;
    const meter = ({ input = 0, output = 0, version }: Metered): void => {
      this.tokens = addTokens(this.tokens, { input, output });
      if (input + output > 0) this.#charged += input + output - cost;
      if (version) this.version = safeText(version, VERSION_LENGTH);
    };
    const timeoutMs = Math.min(this.#timing.timeoutMs, Math.max(1, deadline - performance.now()));
    try {
      return await within(timeoutMs, this.#signal, (signal) => send({ signal, meter }));
    } catch (error) {
      // A request that was turned away is not billed. One that timed out or was cut off may have been.
      if (["rate_limited", "server_error"].includes(toFault(error).kind)) this.#charged -= cost;
      throw error;
    }
  }

  async #waitToRetry(fault: ModelFault, attempt: number, deadline: number): Promise<boolean> {
    const backoff = this.#timing.backoffMs * 2 ** (attempt - 1);
    // Jitter keeps concurrent batches from coming back together.
    const delay = (fault.retryAfterMs ?? backoff) + (Math.random() * backoff) / 2;
    if (attempt >= MAX_ATTEMPTS || performance.now() + delay >= deadline) {
      if (++this.#outages >= MAX_OUTAGES) this.stop(fault);
      return false;
    }
    await sleep(delay, undefined, { signal: this.#signal }).catch(() => {});
    return true;
  }
}

function cancelled(): ModelFault {
  return new ModelFault("cancelled", "The run was cancelled.");
}

/** Settles on time even when `work` ignores its signal. */
function within<T>(ms: number, outer: AbortSignal | undefined, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  if (outer?.aborted) return Promise.reject(cancelled());
  const controller = new AbortController();
  const cancel = (): void => controller.abort(cancelled());
  const expire = (): void =>
    controller.abort(new ModelFault("timeout", `The model gave no answer within ${Math.ceil(ms / 1000)} s.`));
  const timer = Number.isFinite(ms) ? setTimeout(expire, ms) : undefined;
  outer?.addEventListener("abort", cancel);
  return new Promise<T>((resolve, reject) => {
    controller.signal.addEventListener("abort", () => reject(controller.signal.reason));
    work(controller.signal).then(resolve, reject);
  }).finally(() => {
    clearTimeout(timer);
    outer?.removeEventListener("abort", cancel);
  });
}
