import { availableParallelism } from "node:os";
import { setTimeout } from "node:timers/promises";
import { collectDefaultMetrics } from "prom-client";
import { DEFAULT_SERVICE_LIMITS as DEFAULTS } from "../server/config.js";
import type { JobWorker } from "../server/job-worker.js";
import type { Listener } from "../server/listen.js";
import { createLog } from "../server/log.js";
import { ProcessPool } from "../server/pool/process-pool.js";
import { createRuntime, type Runtime } from "../server/runtime.js";
import { WebhookSender } from "../server/webhook-sender.js";
import { storedAnswers } from "../store/answer-cache.js";
import { openStore } from "../store/open-store.js";
import { resolveModelOptions } from "./model-options.js";
import type { ProcessFlags } from "./service-options.js";

/** How long closing may take after the grace, when the database does not answer. */
const CLOSING_MS = 3000;
/** Processes that the first runs do not need are started after this long, so as not to slow them. */
const SETTLED_MS = 2000;
const MAX_SLOTS = 8;

interface Started {
  readonly listener: Listener | undefined;
  readonly worker: JobWorker | undefined;
}

/** Runs a server or a worker until SIGINT or SIGTERM, and then ends the process. */
export async function runProcess(
  role: "serve" | "worker",
  flags: ProcessFlags & { maxBody?: number; rateLimit?: number },
  start: (runtime: Runtime) => Promise<Started>,
): Promise<void> {
  const log = createLog(flags.logLevel);
  const store = await openStore(flags.db);
  const cache = storedAnswers(store, log);
  store.limitWaits(flags.dbTimeout * 1000);
  const work = { runSeconds: flags.runTimeout, runBytes: flags.runMemory };
  const slots = Math.min(availableParallelism(), MAX_SLOTS, flags.concurrency);
  const runners = {
    runs: new ProcessPool({ ...work, slots, preload: "runs" }),
    intake: new ProcessPool({ ...work, slots: Math.ceil(slots / 4), preload: "intake" }),
    reads: new ProcessPool({ ...work, slots: Math.ceil(slots / 2), preload: "reads" }),
  };
  const warmed = Promise.all(
    (role === "serve" ? [runners.runs, runners.intake] : [runners.runs]).map((pool) => pool.warm()),
  );
  try {
    const limits = {
      bodyBytes: flags.maxBody ?? DEFAULTS.bodyBytes,
      requestsPerMinute: flags.rateLimit ?? DEFAULTS.requestsPerMinute,
      unpackedBytes: flags.maxUnpacked ?? DEFAULTS.unpackedBytes,
      reportBytes: flags.maxReport ?? DEFAULTS.reportBytes,
      files: flags.maxFiles ?? DEFAULTS.files,
      findings: flags.maxFindings ?? DEFAULTS.findings,
      nesting: flags.maxNesting ?? DEFAULTS.nesting,
    };
    const model = await resolveModelOptions(flags, { cache });
    const runtime = createRuntime({ store, runners, log, model, limits, concurrency: flags.concurrency });
    collectDefaultMetrics({ register: runtime.metrics.registry });

    await warmed;
    runners.runs.keepSpares();
    void setTimeout(SETTLED_MS).then(async () => {
      if (role === "serve") await runners.reads.warm();
    });
    const signalled = firstSignal();
    const { listener, worker } = await start(runtime);
    void runtime.health.prepare();
    const sender = worker && new WebhookSender(runtime);
    worker?.start();
    sender?.start();
    log.info({ url: listener?.url, database: store.label, model: model.classifier?.id ?? null }, "started");

    log.info({ signal: await signalled }, "stopping");
    runtime.draining = true;
    const deadline = setTimeout(flags.grace * 1000);
    void deadline.then(() => setTimeout(CLOSING_MS)).then(() => process.exit());
    await Promise.all([listener?.close(deadline), worker?.stop(deadline), sender?.stop(deadline)]);
  } finally {
    await Promise.all(Object.values(runners).map((pool) => pool.close()));
    await cache.flush();
    await store.close();
  }
  // A model's download or call may still be open.
  process.exit();
}

/** A second signal ends the process at once. */
function firstSignal(): Promise<string> {
  return new Promise((resolve) => {
    const heard = (signal: string): void => {
      process.off("SIGINT", heard).off("SIGTERM", heard);
      resolve(signal);
    };
    process.on("SIGINT", heard).on("SIGTERM", heard);
  });
}

export function environmentToken(): string | undefined {
  return process.env.TWOKEY_TOKEN?.trim() || undefined;
}
