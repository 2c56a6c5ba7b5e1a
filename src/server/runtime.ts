import type { Logger } from "pino";
import { storageFault } from "../store/faults.js";
import type { Store } from "../store/store.js";
import type { ServiceLimits } from "./config.js";
import { IntakeBudget } from "./intake-budget.js";
import { createMetrics, type Metrics } from "./metrics.js";
import { ModelHealth, type ModelSetup } from "./model-health.js";
import { FairQueue } from "./pool/fair-queue.js";
import { RenderCache } from "./render-cache.js";
import type { Runners } from "./work/tasks.js";

interface RuntimeOptions {
  readonly store: Store;
  readonly runners: Runners;
  readonly log: Logger;
  readonly model: ModelSetup;
  readonly limits: ServiceLimits;
  /** The most jobs that this process works on at one time, and the most runs that ask the model. */
  readonly concurrency: number;
  readonly probeMs?: number;
}

/** What `serve` and `worker` have in common. */
export interface Runtime extends RuntimeOptions {
  readonly metrics: Metrics;
  readonly health: ModelHealth;
  readonly budget: IntakeBudget;
  readonly renderings: RenderCache;
  /** Turns at the model. */
  readonly asking: FairQueue;
  /** When a write last failed for lack of room, unless a run has been stored since. */
  fullSince: number | undefined;
  /** Whether the last try to take a job met an error that will not pass by itself. */
  queueFailing: boolean;
  draining: boolean;
  /** Is shown every error of a request or a job, to learn of a full disk. */
  observe(error: unknown): void;
}

export function createRuntime(options: RuntimeOptions): Runtime {
  const { store, runners, log, model, limits } = options;
  const health = new ModelHealth(model, log, options.probeMs);
  const budget = new IntakeBudget(limits.bodyBytes);
  const runtime: Runtime = {
    ...options,
    metrics: createMetrics({ store, health, runners, budget }),
    health,
    budget,
    renderings: new RenderCache(),
    asking: new FairQueue(options.concurrency),
    fullSince: undefined,
    queueFailing: false,
    draining: false,
    observe(error) {
      if (storageFault(error) === "full") runtime.fullSince = Date.now();
    },
  };
  return runtime;
}
