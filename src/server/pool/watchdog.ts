import { write, writeSync } from "node:fs";
import { workerData } from "node:worker_threads";
import { OUT_OF_MEMORY } from "./protocol.js";

// A thread of its own, because the work may never return to the event loop. It sees what V8's heap limit does not:
// buffers, native parsers, and a parent that was killed. It also tells the parent how much CPU time the process has used.

const CHECK_EVERY_MS = 50;
const IDLE_CHECK_EVERY_MS = 1000;
const REPORT_EVERY_CPU_MS = 100;
const { mostBytes, parent, working } = workerData as { mostBytes: number; parent: number; working: Int32Array };
let reportedMs = 0;

setInterval(() => {
  // Most processes are idle most of the time. A task's start ends this wait.
  Atomics.wait(working, 0, 0, IDLE_CHECK_EVERY_MS);
  reportCpuTime();
  enforceLimits();
}, CHECK_EVERY_MS);

function reportCpuTime(): void {
  const { user, system } = process.cpuUsage();
  const cpuMs = Math.round((user + system) / 1000);
  if (cpuMs - reportedMs < REPORT_EVERY_CPU_MS) return;
  reportedMs = cpuMs;
  // A broken pipe means that the parent is gone, which the other check acts on.
  write(1, `${cpuMs}\n`, () => {});
}

function enforceLimits(): void {
  const isFull = process.memoryUsage.rss() > mostBytes;
  if (!isFull && isAlive(parent)) return;
  try {
    if (isFull) writeSync(2, `${OUT_OF_MEMORY}\n`);
  } finally {
    process.kill(process.pid, "SIGKILL");
  }
}

function isAlive(pid: number): boolean {
  try {
    // Unix gives an orphan a new parent, and Windows does not.
    return process.platform === "win32" ? process.kill(pid, 0) : process.ppid === pid;
  } catch {
    return false;
  }
}
