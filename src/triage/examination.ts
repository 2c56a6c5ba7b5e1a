import type { Question } from "../domain/classifier.js";
import type { CheckerAnswer, Finding, Objection } from "../domain/finding.js";
import type { Manifest } from "../domain/manifest.js";
import type { Reason } from "../domain/reason.js";
import type { Source, TriageResult } from "../domain/result.js";

// What passes between the steps of a run. All of it is plain JSON data with secrets masked, so that the steps can run in
// different processes, and the artifact need not be held while the model thinks.

/** Key 2's answer to every vote that the classifier could give. */
export interface Ruling {
  /** Set when nothing can dismiss the finding, so that it is not sent to the classifier. */
  readonly standing?: Objection;
  /** What is in the way of a dismissal, whatever the reason. */
  readonly bars: Objection[];
  /** All that is in the way of a reason, where that is not just the bars. */
  readonly against: { readonly [reason in Reason]?: Objection[] };
}

export function objectionsTo({ bars, against }: Ruling, reason: Reason | null): Objection[] {
  return (reason && against[reason]) ?? bars;
}

/** A finding that lacks only key 1's vote. */
export interface Case {
  readonly finding: Omit<Finding, "outcome" | "code" | "reason" | "narrowed" | "classifier" | "checker" | "record">;
  readonly record: unknown;
  readonly checker: Omit<CheckerAnswer, "objections">;
  readonly ruling: Ruling;
  /** As it would be had the caller not narrowed anything. Only where that could matter. */
  readonly unnarrowed?: Ruling;
}

/** All of a result that needs no model. */
export interface Examination
  extends Pick<TriageResult, "subject" | "scan" | "score" | "coverage" | "notices" | "scanners"> {
  readonly sources: readonly Omit<Source, "counts">[];
  readonly cases: readonly Case[];
}

/** What the result's `review` says of the run's settings. */
export type Settings = Pick<TriageResult["review"], "policy" | "policyDigest" | "checkerVersion" | "snippetsSent">;

export interface ExaminedRun {
  readonly examination: Examination;
  readonly settings: Settings;
  /** Each has the id of its finding. */
  readonly questions: Question[];
  /** For each source. The digest is empty unless it was asked for. */
  readonly artifacts: readonly { readonly source: string; readonly digest: string; readonly manifest: Manifest }[];
}
