import type { ModelUsage } from "../domain/classifier.js";
import { forTerminal } from "../export/plain-text.js";

const MODEL_FAILED = 3;

/** Says what failed on standard error, and sets the exit status unless the overall verdict is untouched. */
export function reportModelFailures({ failures }: ModelUsage): void {
  for (const { message, further } of failures)
    console.error(
      `twokey: the model failed${further ? " on questions for single installs" : ""}: ${forTerminal(message)}`,
    );
  if (failures.some(({ further }) => !further)) process.exitCode = MODEL_FAILED;
}
