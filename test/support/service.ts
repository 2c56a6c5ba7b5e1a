import { generateKeyPairSync, type KeyObject } from "node:crypto";
import { pino } from "pino";
import { TwokeyClient } from "../../src/client/index.js";
import type { Classifier } from "../../src/domain/classifier.js";
import { loadPolicy } from "../../src/policy/load-policy.js";
import { createApp } from "../../src/server/app.js";
import { DEFAULT_SERVICE_LIMITS, type ServiceLimits } from "../../src/server/config.js";
import { createService } from "../../src/server/create-service.js";
import { JobWorker } from "../../src/server/job-worker.js";
import { createRuntime } from "../../src/server/runtime.js";
import { IN_PROCESS, type Runner } from "../../src/server/work/tasks.js";
import { storedAnswers } from "../../src/store/answer-cache.js";
import { openStore } from "../../src/store/open-store.js";
import { createToken } from "../../src/store/tokens.js";

export interface TestServiceOptions {
  db?: string;
  public?: boolean;
  classifier?: Classifier;
  embedOrigins?: string[];
  limits?: Partial<ServiceLimits>;
  policies?: string[];
  clock?: () => Date;
  worker?: boolean;
  adminToken?: string;
  runner?: Runner;
  signingKeys?: KeyObject[];
}

/** Copies what goes in and out, as a child process would. */
export const copying = {
  ...IN_PROCESS,
  run: async (name, input, order) => structuredClone(await IN_PROCESS.run(name, structuredClone(input), order)),
} as Runner;

/** The whole service in this thread, with a token for each scope, named after it. */
export async function openTestService(options: TestServiceOptions = {}) {
  const store = await openStore(options.db ?? ":memory:", { clock: options.clock });
  const logs: Record<string, unknown>[] = [];
  const log = pino({}, { write: (line) => logs.push(JSON.parse(line)) });
  const cache = storedAnswers(store, log);
  const { runner = copying } = options;
  const runtime = createRuntime({
    store,
    runners: { intake: runner, runs: runner, reads: runner },
    log,
    model: { classifier: options.classifier, budget: {}, cache, timing: {}, sendSnippets: false },
    limits: { ...DEFAULT_SERVICE_LIMITS, ...options.limits },
    concurrency: 4,
    probeMs: 20,
  });
  await runtime.health.prepare();
  const worker = new JobWorker(runtime, { leaseMs: 400, pollMs: 20 });
  if (options.worker !== false) worker.start();
  const service = createService(runtime, {
    public: options.public ?? false,
    embedOrigins: options.embedOrigins ?? [],
    policies: [loadPolicy(), ...(options.policies ?? []).map((name) => loadPolicy(name))],
    adminToken: options.adminToken,
    signingKeys: options.signingKeys ?? [generateKeyPairSync("ed25519").privateKey],
    onJobs: (change) => worker.notice(change),
  });
  const app = createApp(runtime, service);
  const tokens = {
    admin: await createToken(store, "admin", ["admin"]),
    submit: await createToken(store, "submit", ["submit"]),
    read: await createToken(store, "read", ["read"]),
    review: await createToken(store, "review", ["review"]),
  };
  const clientWith = (token?: string) =>
    new TwokeyClient({ url: "http://localhost", token, retries: 0, fetch: (url, init) => app.request(url, init) });
  const close = async () => {
    await worker.stop(Promise.resolve());
    await cache.flush();
    await store.close();
  };
  return {
    app,
    service,
    store,
    runtime,
    worker,
    cache,
    tokens,
    logs,
    client: clientWith(tokens.admin),
    clientWith,
    close,
  };
}
