import { z } from "zod";
import type { Severity } from "./severity.js";

/** A place that a finding concerns, as the scanner saw it: absolute, or relative to the scan root. */
export interface Location {
  /**
   * - `file`: that file, or all of it if it is a folder.
   * - `suffix`: relative to a folder that the report does not name, so every file whose path ends with it.
   * - `skill`: a SKILL.md, which stands for its folder's Markdown files when it does not exist.
   * - `go-package`: a Go import path, found through the tree's go.mod files.
   * - `unreliable`: may name the wrong file, so it can make a finding stand but never supports a dismissal.
   */
  readonly kind: "file" | "suffix" | "skill" | "go-package" | "unreliable";
  readonly path: string;
  /** The folder that the scanner says it scanned, when `path` is relative to that. */
  readonly base?: string;
  /** Whether `path` is a URI reference, which may or may not be percent-encoded. */
  readonly uri?: boolean;
  /** For a `go-package`, the packages that it calls through. Those in the tree count too. */
  readonly via?: readonly string[];
  readonly line?: number;
  readonly endLine?: number;
}

/** A finding as a reader hands it on. Every text is already masked. */
export interface ReportedFinding {
  readonly ruleId: string;
  readonly severity: Severity;
  readonly rawSeverity: string | null;
  readonly message: string;
  readonly snippet?: string;
  /** Exactly as reported. */
  readonly path: string | null;
  readonly line?: number;
  /** Empty when the finding concerns no file in the tree. */
  readonly locations: readonly Location[];
  readonly about: "content" | "dependency" | "history";
  /** Whether the rule detects secrets. */
  readonly secretRule: boolean;
  /** The provider whose token format the unmasked record matched, unless the match was plainly a stand-in. */
  readonly tokenProvider?: string;
  /** Whether a scanner tried the secret and found that it works. */
  readonly verified?: boolean;
  /** The scanner's own record. */
  readonly record: unknown;
}

export const scannerStatusSchema = z.enum(["complete", "incomplete", "not_applicable", "no_report"]);
export type ScannerStatus = z.infer<typeof scannerStatusSchema>;

export const scannerRunSchema = z.object({
  name: z.string(),
  version: z.string().nullable(),
  format: z.string().nullable(),
  status: scannerStatusSchema,
  partial: z.boolean().optional().describe("Set when an incomplete run still examined part of the artifact."),
  durationMs: z.number().nullable(),
  caveats: z.array(z.string()),
  skipped: z.number().int().describe("Records that are no findings, such as SARIF results of kind pass."),
  score: z.unknown().optional().describe("The scanner's own score, verbatim."),
  scoreValue: z.number().optional().describe("That score on a scale from 0 (worst) to 100."),
  details: z
    .record(z.string(), z.unknown())
    .optional()
    .describe("More of the scanner's own words, verbatim but for masked secrets."),
});
export type ScannerRun = z.infer<typeof scannerRunSchema>;

/** One scanner's run. A report may hold several. */
export interface Scan {
  readonly scanner: ScannerRun;
  readonly findings: readonly ReportedFinding[];
}
