import type { InputErrorCode } from "../../domain/errors.js";
import type { Problem } from "../problem.js";
import type { Host, TaskName } from "../work/tasks.js";

/** An error loses its class between processes, so a refusal travels as a value. */
export type Outcome =
  | { readonly output: unknown }
  | { readonly refusal: { code: InputErrorCode; message: string } }
  | { readonly problem: Pick<Problem, "status" | "code" | "message"> };

export interface ChildCalls {
  /** `grownBytes` is how much more memory the process now holds than at its start. */
  run(name: TaskName, input: unknown): Promise<{ outcome: Outcome; grownBytes: number }>;
}

export interface ParentCalls {
  ask(name: keyof Host, args: unknown[]): Promise<unknown>;
}

/** What the watchdog writes to standard error. V8 has the same words when its own heap is full. */
export const OUT_OF_MEMORY = "out of memory";
