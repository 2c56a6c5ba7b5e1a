import { Worker } from "node:worker_threads";
import { createBirpc } from "birpc";
import { TwokeyError } from "../../domain/errors.js";
import { Problem } from "../problem.js";
import { type Host, TASKS } from "../work/tasks.js";
import type { ChildCalls, Outcome, ParentCalls } from "./protocol.js";

// The program that each process of a pool runs. Its arguments are the memory that it may add, and its parent's id.

/** What V8 throws for a stack, string, array or map that cannot grow. */
const TOO_LARGE = /call stack size|Invalid (string|array) length|allocation failed|maximum size|string longer than/;

const WATCHDOG_BYTES = 16 * 1024 ** 2;

const [memoryBytes = 0, parent] = process.argv.slice(2).map(Number);
let startBytes = 0;
/** Above 0 during a task. */
const working = new Int32Array(new SharedArrayBuffer(4));

/** Once the code is loaded, which is no part of what a task may take. */
function startWatching(): void {
  startBytes = process.memoryUsage.rss();
  const workerData = { mostBytes: startBytes + memoryBytes + WATCHDOG_BYTES, parent, working };
  new Worker(new URL("./watchdog.js", import.meta.url), { workerData }).unref();
}

// A terminal signals the whole group, but the parent decides how long work may go on.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});

const rpc = createBirpc<ParentCalls, ChildCalls>(
  {
    async run(name, input) {
      const task = TASKS[name] as (input: unknown, host: Host) => Promise<unknown>;
      Atomics.add(working, 0, 1);
      Atomics.notify(working, 0);
      const outcome = await task(input, host).then((output) => ({ output }), refusalOf);
      // Once the answer is sent, since copying it takes memory too.
      setImmediate(() => Atomics.sub(working, 0, 1));
      if (name === "preload") startWatching();
      return { outcome, grownBytes: process.memoryUsage.rss() - startBytes - WATCHDOG_BYTES };
    },
  },
  { post: (data) => process.send?.(data), on: (heard) => void process.on("message", heard), timeout: -1 },
);

const host = new Proxy({} as Host, {
  get:
    (_, name: keyof Host) =>
    (...args: unknown[]) =>
      rpc.ask(name, args),
});

function refusalOf(error: unknown): Outcome {
  if (error instanceof TwokeyError) return { refusal: { code: error.code, message: error.message } };
  if (error instanceof Problem) return { problem: { status: error.status, code: error.code, message: error.message } };
  if (!(error instanceof Error && TOO_LARGE.test(error.message))) throw error;
  return { refusal: { code: "limit_exceeded", message: `the input is too large to work on (${error.message})` } };
}
