import type { Location, ReportedFinding, ScannerRun } from "../domain/report.js";
import type { Severity } from "../domain/severity.js";
import { lineNumber, text } from "./fields.js";

/** A finding as the scanner wrote it, secrets and all. */
export interface Draft {
  readonly ruleId: string | undefined;
  readonly rawSeverity: string | undefined;
  /** Only where the raw severity is not a usual word for one. */
  readonly severity?: Severity;
  readonly message: string;
  readonly snippet?: string;
  readonly path: string | undefined;
  readonly line?: number;
  readonly locations: readonly Location[];
  /** Unless given, told from the rule's id. */
  readonly about?: ReportedFinding["about"];
  /** Unless given, told from the rule's id and the start of its message. */
  readonly secretRule?: boolean;
  /** Whether the scanner tried the secret and found that it works. */
  readonly verified?: boolean;
  /** What the scanner says is the secret, where its field's name does not show that. The whole of it comes first. */
  readonly secrets?: readonly string[];
  readonly record: unknown;
  /** Whether the record was put together from parts that other findings may hold too. */
  readonly sharesRecord?: boolean;
}

/** A run is complete, with no caveats, unless it says otherwise. */
export interface DraftScan extends Partial<Omit<ScannerRun, "format">> {
  /** Caveats that the scanner states as such. They are kept whole, where those made from its errors are abridged. */
  readonly statedCaveats?: readonly string[] | undefined;
  readonly findings: readonly Draft[];
}

/** One report format. */
export interface Reader {
  /** Also the scanner's name, unless a run gives another. */
  readonly format: string;
  /** Other scanners that write the same format. */
  readonly aliases?: readonly string[];
  /** Whether a report is a row of JSON documents. `read` then gets them all, as a list. */
  readonly stream?: boolean;
  recognises(document: unknown): boolean;
  /** Whether the document is this format's once the caller says so, as a bare `[]` may be. */
  allows?(document: unknown): boolean;
  read(document: unknown): DraftScan[];
}

/** The one location of most findings, or none without a path. */
export function inFile(path: unknown, line?: unknown, endLine?: unknown, base?: string): Location[] {
  const reported = text(path);
  if (reported === undefined) return [];
  return [{ kind: "file", path: reported, line: lineNumber(line), endLine: lineNumber(endLine), base }];
}

/** Some scanners write zeros for a file that is in no commit. */
export function isCommit(hash: unknown): boolean {
  return /[^0]/.test(text(hash) ?? "");
}
