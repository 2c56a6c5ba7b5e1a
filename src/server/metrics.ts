import { Counter, Gauge, Histogram, Registry } from "prom-client";
import type { ModelUsage } from "../domain/classifier.js";
import { OUTCOMES } from "../domain/outcome.js";
import type { Counts } from "../domain/result.js";
import { countJobs, oldestJobAge } from "../store/job-list.js";
import type { Runtime } from "./runtime.js";

const SECONDS = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30, 120, 600];

export interface Metrics {
  readonly registry: Registry;
  request(labels: { method: string; route: string; status: number }, seconds: number): void;
  run(counts: Counts, seconds: number): void;
  review(usage: ModelUsage): void;
  manifests(reused: number, built: number): void;
  /** Never fails for the database's sake: that is when metrics are wanted most. */
  text(): Promise<string>;
}

export function createMetrics(watched: Pick<Runtime, "store" | "health" | "runners" | "budget">): Metrics {
  const { store, health, runners, budget } = watched;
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
  const oldestJob = gauge("oldest_job_age_seconds", "Since the oldest queued or running job was accepted.");
  const manifests = counter("manifests_total", "Manifests that runs needed.", "origin");
  const slots = gauge("pool_slots", "Slots for quick tasks. There are as many again for long ones.", "pool");
  const tasks = gauge("pool_tasks", "Tasks in a quick slot, in a long one, or waiting.", "pool", "state");
  const saturation = gauge("pool_saturation", "Tasks over quick slots. Above 1, work is waiting or long.", "pool");
  const intake = gauge("intake_bytes", "What work in progress holds, and the budget for it.", "kind");
  intake.set({ kind: "budget" }, budget.bytes);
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
    manifests(reused, built) {
      manifests.inc({ origin: "reused" }, reused);
      manifests.inc({ origin: "built" }, built);
    },
    async text() {
      const [counts, age] = await Promise.all([countJobs(store), oldestJobAge(store)]).catch(() => []);
      oldestJob.set(age ?? Number.NaN);
      intake.set({ kind: "held" }, budget.held);
      for (const [pool, { load }] of Object.entries(runners)) {
        slots.set({ pool }, load.slots);
        for (const state of ["quick", "long", "waiting"] as const) tasks.set({ pool, state }, load[state]);
        saturation.set({ pool }, (load.quick + load.long + load.waiting) / load.slots);
      }
      jobs.reset();
      for (const [status, count] of Object.entries(counts ?? {})) jobs.set({ status }, count);
      databaseUp.set(counts ? 1 : 0);
      modelUp.set(health.state.status === "failed" ? 0 : 1);
      return registry.metrics();
    },
  };
}
