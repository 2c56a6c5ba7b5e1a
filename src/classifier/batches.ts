import type { Question } from "../domain/classifier.js";
import type { Tokens } from "./estimate.js";
import type { Model } from "./model.js";

/** A question that still needs an answer. */
export interface Pending {
  readonly question: Question;
  /** The same for all findings that make this question. */
  readonly key: string;
  readonly estimate: Tokens;
}

export function questionKey({ scanner, ruleId, severity, message, paths, line, snippet }: Question): string {
  return JSON.stringify([scanner, ruleId, severity, message, paths, line, snippet]);
}

/** Keeps the order. A question larger than the limit gets a batch of its own. */
export function toBatches(pending: readonly Pending[], limit: Model["batch"]): Pending[][] {
  const batches: Pending[][] = [];
  let tokens = 0;
  for (const item of pending) {
    const batch = batches.at(-1);
    tokens += item.estimate.input;
    if (batch !== undefined && batch.length < limit.questions && tokens <= limit.tokens) {
      batch.push(item);
    } else {
      batches.push([item]);
      tokens = item.estimate.input;
    }
  }
  return batches;
}
