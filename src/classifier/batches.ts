import type { Question } from "../domain/classifier.js";
import type { Tokens } from "./estimate.js";
import type { Model } from "./model.js";
import { maySteer } from "./steering.js";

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

/**
 * Keeps the order within each batch, and among their first questions. A question larger than the limit gets a batch of
 * its own. A model that reads a batch as one prompt gets the questions that may steer it apart from the others.
 */
export function toBatches(pending: readonly Pending[], { batch: limit, prompts }: Model): Pending[][] {
  const batches: Pending[][] = [];
  const filling = new Map<boolean, { items: Pending[]; tokens: number }>();
  for (const item of pending) {
    const apart = prompts !== undefined && maySteer(item.question);
    let batch = filling.get(apart);
    if (!batch || batch.items.length >= limit.questions || batch.tokens + item.estimate.input > limit.tokens) {
      batch = { items: [], tokens: 0 };
      filling.set(apart, batch);
      batches.push(batch.items);
    }
    batch.items.push(item);
    batch.tokens += item.estimate.input;
  }
  return batches;
}
