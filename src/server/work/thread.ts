import type { MessagePort } from "node:worker_threads";
import { createBirpc } from "birpc";
import { type InputErrorCode, TwokeyError } from "../../domain/errors.js";
import { type Reviewer, TASKS, type TaskName } from "./tasks.js";

export interface Order {
  readonly name: TaskName;
  readonly input: unknown;
  /** Leads to the run's reviewer. */
  readonly port: MessagePort | undefined;
}

/** An error loses its class between threads, so bad input travels as a value. */
export type Delivery = { readonly output: unknown } | { readonly code: InputErrorCode; readonly message: string };

export default async function runOrder({ name, input, port }: Order): Promise<Delivery> {
  const reviewer =
    port &&
    createBirpc<Reviewer>(
      {},
      // The review has deadlines of its own.
      { post: (data) => port.postMessage(data), on: (heard) => void port.on("message", heard), timeout: -1 },
    );
  try {
    const task = TASKS[name] as (input: unknown, reviewer?: Reviewer) => Promise<unknown>;
    return { output: await task(input, reviewer) };
  } catch (error) {
    if (error instanceof TwokeyError) return { code: error.code, message: error.message };
    throw error;
  }
}
