import { Counter, Gauge, Histogram, Registry } from "prom-client";
import type { ModelUsage } from "../domain/classifier.js";
import { OUTCOMES } from "../domain/outcome.js";
import type { Counts } from "../domain/result.js";
import { countJobs } from "../store/jobs.js";
import type { Store } from "../store/store.js";
import type { ModelHealth } from "./model-health.js";

const SECONDS = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30, 120, 600];

export interface Metrics {
  readonly registry: Registry;
  request(labels: { method: string; route: string; status: number }, seconds: number): void;
  run(counts: Counts, seconds: number): void;
  review(usage: ModelUsage): void;
  /** Never fails for the database's sake: that is when metrics are wanted most. */
  text(): Promise<string>;
}

export function createMetrics(store: Store, health: ModelHealth): Metrics {
  const registry = new Registry();
  const named = (name: string, help: string, ...labelNames: string[]): ConstructorParameters<typeof Counter>[0] => ({
    name: `twokey_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  const counter = (...about: Parameters<typeof named>): Counter => new Counter(named(...about));
  const gauge = (...about: Parameters<typeof named>): Gauge => new Gauge({ ...named(...about), collect: undefined });
  const timer = (...about: Parameters<typeof named>): Histogram =>
    new Histogram({ ...named(...about), collect: undefined, buckets: SECONDS });

  const requests = timer("http_request_duration_seconds", "Time to answer a request.", "method", "route", "status");
  const runs = timer("run_duration_seconds", "Time to triage a run, with the wait for the model.");
  const findings = counter("findings_total", "Findings stored.", "outcome");
  const calls = counter("model_calls_total", "Calls to the model.");
  const cached = counter("model_cached_answers_total", "Questions answered from the cache.");
  const tokens = counter("model_tokens_total", "Tokens that the model reported.", "direction");
  const failures = counter("model_failures_total", "Runs in which the model failed in this way.", "kind");
  const modelUp = gauge("model_up", "0 while the model has a fault that needs the operator, such as a bad key.");
  const databaseUp = gauge("database_up", "Whether the database answered just now.");
  const jobs = gauge("jobs", "Jobs in the shared queue.", "status");
  for (const outcome of OUTCOMES) findings.inc({ outcome }, 0);

  return {
    registry,
    request: (labels, seconds) => requests.observe(labels, seconds),
    run(counts, seconds) {
      runs.observe(seconds);
      for (const outcome of OUTCOMES) {
        findings.inc({ outcome }, counts[outcome === "not_reviewed" ? "notReviewed" : outcome]);
      }
    },
    review(usage) {
      calls.inc(usage.calls);
      cached.inc(usage.cached);
      for (const [direction, count] of Object.entries(usage.tokens)) tokens.inc({ direction }, count);
      for (const { kind } of usage.failures) failures.inc({ kind });
    },
    async text() {
      const counts = await countJobs(store).catch(() => undefined);
      jobs.reset();
      for (const [status, count] of Object.entries(counts ?? {})) jobs.set({ status }, count);
      databaseUp.set(counts ? 1 : 0);
      modelUp.set(health.state.status === "failed" ? 0 : 1);
      return registry.metrics();
    },
  };
}
