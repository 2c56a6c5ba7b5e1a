import { openReview } from "../classifier/review.js";
import type { Review } from "../domain/classifier.js";
import type { Limits } from "../domain/limits.js";
import type { Manifest } from "../domain/manifest.js";
import type { TriageResult } from "../domain/result.js";
import { finishRun } from "./conclude.js";
import { examine } from "./examine.js";
import type { TriageInput } from "./input.js";

export interface RunOptions {
  /** In place of the input's classifier. */
  readonly review?: Review;
  readonly limits?: Limits;
}

export interface TriageRun {
  readonly result: TriageResult;
  readonly sources: readonly { readonly name: string; readonly manifest: Manifest }[];
}

/** Gives every finding of the reports one outcome, beside its unchanged severity. */
export async function triage(input: TriageInput): Promise<TriageResult> {
  return (await runTriage(input)).result;
}

/** Every step of a run, in this process. */
export async function runTriage(input: TriageInput, { review, limits }: RunOptions = {}): Promise<TriageRun> {
  const examined = await examine(input, { limits, unreviewed: !(review ?? input?.classifier) });
  const { classifier, budget, signal } = input;
  const result = await finishRun(examined, review ?? openReview(classifier, { scope: "", budget, signal }));
  return { result, sources: examined.artifacts.map(({ source, manifest }) => ({ name: source, manifest })) };
}
