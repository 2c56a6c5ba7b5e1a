import type { Manifest } from "../domain/manifest.js";
import type { ScannerStatus } from "../domain/report.js";
import type { Counts, TriageResult } from "../domain/result.js";
import type { Score } from "../domain/score.js";
import type { Subject } from "../domain/subject.js";

/** A result that the server holds. */
export interface StoredRun extends TriageResult {
  readonly id: string;
  readonly createdAt: string;
  readonly submittedBy: string;
  readonly record: string;
}

export interface RunName {
  readonly id: string;
  readonly createdAt: string;
  readonly subject?: Subject | undefined;
}

/** A run in a list. */
export interface RunLine extends RunName {
  readonly status: "complete" | "halted" | "rejected";
  readonly counts: Counts;
  readonly score: Score;
  readonly scanners: readonly { readonly name: string; readonly status: ScannerStatus }[];
  readonly installs?: readonly { readonly id: string; readonly chosen: boolean; readonly counts: Counts }[] | undefined;
  readonly previous: { readonly id: string } | null;
  readonly change: string | null;
}

/** Newest first. `next` is the cursor of the older ones. */
export interface Batch<T> {
  readonly items: readonly T[];
  readonly next: string | null;
}

/** The standalone file holds a report's masked text, and the server links to it by its index. */
export type Report = { readonly source: string; readonly name: string } & (
  | { readonly text: string }
  | { readonly index: number }
);

/** By the source's name. */
export type Manifests = Readonly<Record<string, Manifest>>;

export function titleOf(subject: Subject | undefined): string {
  if (subject === undefined) return "Unnamed artifact";
  return subject.version === undefined ? subject.name : `${subject.name} ${subject.version}`;
}
