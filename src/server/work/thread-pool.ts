import { availableParallelism } from "node:os";
import { MessageChannel } from "node:worker_threads";
import { createBirpc } from "birpc";
import type { Logger } from "pino";
import { Piscina } from "piscina";
import { TwokeyError } from "../../domain/errors.js";
import type { Reviewer, Runner, TaskName } from "./tasks.js";
import type { Delivery, Order } from "./thread.js";

const MAX_THREADS = 8;
const IDLE_MS = 600_000;

export function openThreadPool(concurrency: number, log: Logger): Runner {
  const filename = new URL("./thread.js", import.meta.url).href;
  const shared = { filename, atomics: "disabled", idleTimeout: IDLE_MS } as const;
  const threads = Math.min(availableParallelism(), MAX_THREADS, concurrency);
  // A run mostly waits for the model, so a thread holds several. All start now: Piscina adds one only when all are full.
  const forRuns = new Piscina<Order, Delivery>({
    ...shared,
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: concurrency,
    // Most of a run's objects then die before a collection has to move them.
    resourceLimits: { maxYoungGenerationSizeMb: 192 },
  });
  // Reads have threads of their own, so that they never queue behind a large run.
  const forReads = new Piscina<Order, Delivery>({ ...shared, minThreads: 0, maxThreads: 2 });
  // A thread that dies fails its tasks and is replaced. An idle one's error would otherwise end the process.
  for (const pool of [forRuns, forReads]) pool.on("error", (err) => log.error({ err }, "an idle thread died"));

  async function withReviewer(name: TaskName, input: unknown, reviewer: Reviewer): Promise<Delivery> {
    const { port1, port2 } = new MessageChannel();
    createBirpc(reviewer, { post: (data) => port1.postMessage(data), on: (heard) => void port1.on("message", heard) });
    return forRuns.run({ name, input, port: port2 }, { transferList: [port2] }).finally(() => port1.close());
  }

  async function run(name: TaskName, input: unknown, reviewer?: Reviewer): Promise<unknown> {
    const delivery = await (reviewer
      ? withReviewer(name, input, reviewer)
      : forReads.run({ name, input, port: undefined }));
    if ("code" in delivery) throw new TwokeyError(delivery.code, delivery.message);
    return delivery.output;
  }

  return {
    run: run as Runner["run"],
    close: async () => void (await Promise.all([forRuns.destroy(), forReads.destroy()])),
  };
}
