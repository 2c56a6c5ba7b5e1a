import pLimit from "p-limit";
import type { Logger } from "pino";
import { openReview } from "../classifier/review.js";
import { storageFault } from "../store/faults.js";
import type { Upload } from "../store/jobs.js";
import { recordRun } from "../store/record-run.js";
import type { Store } from "../store/store.js";
import type { ServiceLimits } from "./config.js";
import { createMetrics, type Metrics } from "./metrics.js";
import { ModelHealth, type ModelSetup } from "./model-health.js";
import type { Policies, Reviewer, Runner, Triaged } from "./work/tasks.js";

interface RuntimeOptions {
  readonly store: Store;
  readonly runner: Runner;
  readonly log: Logger;
  readonly model: ModelSetup;
  readonly limits: ServiceLimits;
  /** The most runs that this process works on at one time. */
  readonly concurrency: number;
  readonly probeMs?: number;
}

/** What `serve` and `worker` have in common: turning an upload into a stored run. */
export interface Runtime extends RuntimeOptions {
  readonly metrics: Metrics;
  readonly health: ModelHealth;
  /** When a write last failed for lack of room, unless one has succeeded since. */
  fullSince: number | undefined;
  draining: boolean;
  triage(upload: Upload, token: string, policies: Policies): Promise<Triaged & { seconds: number }>;
  /** False when the run was stored already. */
  record(id: string, token: string, triaged: Triaged & { seconds: number }): Promise<boolean>;
}

export function createRuntime(options: RuntimeOptions): Runtime {
  const { store, runner, log, model, limits } = options;
  const health = new ModelHealth(model, log, options.probeMs);
  const metrics = createMetrics(store, health);
  const { sendSnippets } = model;
  const inTurn = pLimit(options.concurrency);

  const runtime: Runtime = {
    ...options,
    metrics,
    health,
    fullSince: undefined,
    draining: false,
    triage: (upload, token, policies) =>
      inTurn(async () => {
        const started = performance.now();
        const reviewer = reviewerFor(model, token);
        const triaged = await runner.run("triage", { upload, policies, limits, sendSnippets }, reviewer);
        const usage = await reviewer.usage();
        health.observe(usage);
        metrics.review(usage);
        return { ...triaged, seconds: (performance.now() - started) / 1000 };
      }),
    async record(id, token, { requestDigest, packed, counts, seconds }) {
      const created = await recordRun(store, { id, token, requestDigest }, packed).catch((error: unknown) => {
        if (storageFault(error) === "full") runtime.fullSince = Date.now();
        throw error;
      });
      if (!created) return false;
      runtime.fullSince = undefined;
      metrics.run(counts, seconds);
      log.info({ run: id, token, counts, ms: Math.round(seconds * 1000) }, "run stored");
      return true;
    },
  };
  return runtime;
}

function reviewerFor({ classifier, budget, cache, timing }: ModelSetup, token: string): Reviewer {
  let review = openReview(undefined, { scope: "" });
  return {
    async open(artifact) {
      // With the token in the scope, nobody can plant answers under another submitter's artifact name.
      review = openReview(classifier, { scope: JSON.stringify([token, artifact]), budget, cache, timing });
    },
    vote: (questions) => review.vote(questions),
    summarise: (remaining) => review.summarise(remaining),
    usage: () => review.usage(),
  };
}
