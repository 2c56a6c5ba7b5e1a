import type { Question } from "../domain/classifier.js";
import type { Finding } from "../domain/finding.js";
import type { Manifest } from "../domain/manifest.js";
import type { ProofTable } from "../domain/proof.js";
import type { InstallTally, InstallVerdict, Source, TriageResult } from "../domain/result.js";

import type { Verdict } from "./verdicts.js";

// What passes between the steps of a run. All of it is plain JSON data with secrets masked, so that the steps can run in
// different processes, and the artifact need not be held while the model thinks.

/** A finding that lacks only key 1's vote. */
export interface Case {
  readonly finding: Omit<Finding, keyof Verdict | "excerpt" | "record">;
  readonly excerpt?: Finding["excerpt"];
  readonly record: unknown;
}

/** All of a result that needs no model. */
export interface Examination
  extends Pick<TriageResult, "subject" | "scan" | "score" | "coverage" | "notices" | "scanners"> {
  readonly sources: readonly Omit<Source, "counts">[];
  readonly installs: readonly Omit<InstallVerdict, keyof InstallTally>[];
  readonly proofs: ProofTable;
  readonly cases: readonly Case[];
}

/** What the result's `review` says of the run's settings. */
export type Settings = Pick<
  TriageResult["review"],
  "policy" | "policyDigest" | "checkerVersion" | "snippetsSent" | "excerptsSent"
>;

export interface Asked extends Question {
  /** The finding stands for the chosen installs, so that only another install's verdict needs the answer. */
  readonly further?: true;
}

export interface ExaminedRun {
  readonly examination: Examination;
  readonly settings: Settings;
  /** Each has the id of its finding. */
  readonly questions: Asked[];
  /** For each source. The digest is empty unless it was asked for. */
  readonly artifacts: readonly { readonly source: string; readonly digest: string; readonly manifest: Manifest }[];
}
