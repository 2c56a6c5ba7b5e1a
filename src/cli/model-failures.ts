import type { ModelUsage } from "../domain/classifier.js";
import { forTerminal } from "../export/plain-text.js";

const MODEL_FAILED = 3;

/** Says what failed on standard error, and sets the exit status. */
export function reportModelFailures({ failures }: ModelUsage): void {
  for (const { message } of failures) console.error(`twokey: the model failed: ${forTerminal(message)}`);
  if (failures.length > 0) process.exitCode = MODEL_FAILED;
}
