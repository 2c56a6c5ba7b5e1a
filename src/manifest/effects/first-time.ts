import type { Ledger } from "../routes/route.js";
import { remember } from "../tree/remember.js";

const done = new WeakMap<Ledger, Set<string>>();

/** Whether a ledger is given a task for the first time. Builds can start each other in a circle. */
export function firstTime(ledger: Ledger, ...task: string[]): boolean {
  const tasks = remember(done, ledger, () => new Set<string>());
  const { size } = tasks;
  return tasks.add(task.join("\0")).size > size;
}
