import type { Finding, Remark } from "../domain/finding.js";
import { describeEvidence } from "../domain/manifest.js";
import type { Counts, Coverage, Scanner, TriageResult } from "../domain/result.js";
import type { Score } from "../domain/score.js";
import { counted } from "../reports/caveats.js";
import type { InstallTable } from "./install-table.js";

export function tally({ total, stands, upheld, dismissed, refused, notReviewed }: Counts): string {
  const verb = stands === 1 ? "stands" : "stand";
  return `${counted(total, "finding")}: ${stands} ${verb}, ${upheld} upheld, ${dismissed} dismissed, ${refused} refused, ${notReviewed} not reviewed`;
}

/** Where the critical findings lie, if there are any. */
export function criticalsLine({ headline }: TriageResult): string | undefined {
  if (headline === undefined) return undefined;
  const { inside, undecided, outside, general } = headline.criticals;
  const parts = [
    [inside, "inside the install"],
    [undecided, "undecided"],
    [outside, inside === 0 ? "outside the install" : "outside it"],
    [general, "about no file"],
  ].flatMap(([count, place]) => (count === 0 ? [] : `${count} ${place}`));
  return parts.length > 0 ? `Critical: ${parts.join(", ")}.` : undefined;
}

/** Whose verdict the rest of a report gives. */
export function scopeLine({ rows, isNarrowed }: InstallTable): string | undefined {
  if (isNarrowed) return `What follows is for the ${rows[1]?.chosen ? "installs" : "install"} marked *.`;
  return rows.length > 1 ? `What follows is for ${allOf(rows.length)} at once.` : undefined;
}

export function allOf(count: number): string {
  return count === 2 ? "both" : `all ${count}`;
}

/** Said once, since it is the rule and no exception when an install is chosen. */
export function narrowedLine({ findings }: TriageResult): string | undefined {
  const { length } = findings.filter(({ narrowed }) => narrowed);
  if (length === 0) return undefined;
  return `${counted(length, "dismissal")} ${length === 1 ? "holds" : "hold"} for this narrowed choice, and not for every install.`;
}

export function coverageLine({ examined, total }: Coverage): string {
  return `${examined} of ${counted(total, "scanner")} examined this package in full`;
}

/** What follows the badge's name. */
export function scoreLine({ composite, supplied }: Score): string {
  const score =
    composite === null ? "no score" : `score ${composite}${supplied.composite ? " as supplied" : " of 100"}`;
  return `${score}. ${supplied.badge ? "The caller supplied the badge" : "The badge comes from the raw reports"}; no dismissal changes it.`;
}

export function scannerState({ status, count, scoreValue }: Scanner): string {
  const ownScore = scoreValue === undefined || status === "not_applicable" ? [] : [`own score ${scoreValue}`];
  const findings = status === "complete" || count > 0 ? [counted(count, "finding")] : [];
  return [status.replace("_", " "), ...findings, ...ownScore].join(", ");
}

/** Key 2's answer in a line: its objection, or else the evidence for the deciding file. */
export function checkerSays({ checker }: Finding): string {
  const [file] = checker.files;
  const evidence = file?.evidence[0];
  return checker.objections[0]?.detail ?? (file && evidence ? `${file.path}: ${describeEvidence(evidence)}` : "");
}

export function placeOf(finding: Finding): string {
  const { files, path } = finding;
  const first = mainFile(finding);
  if (first === undefined) return path ?? "(no file)";
  const line = lineIn(first, finding);
  const others = files.length > 1 ? ` (+${counted(files.length - 1, "file")})` : "";
  return `${first}${line === undefined ? "" : `:${line}`}${others}`;
}

/** The file with the reported line. Of a whole folder's files, the one that decided the outcome. */
export function mainFile(finding: Finding): string | undefined {
  const [first] = finding.files;
  if (first === undefined || lineIn(first, finding) !== undefined) return first;
  return finding.checker.files[0]?.path ?? first;
}

/** A line counts in the reported file, which is not this one when that was an archive's member or did not exist. */
export function lineIn(file: string, { path, line }: Finding): number | undefined {
  const name = file.slice(file.lastIndexOf("/") + 1);
  return path?.endsWith(name) || path?.endsWith(encodeURI(Buffer.from(name).toString())) ? line : undefined;
}

export function describeRemark({ by, at, note, withheld }: Remark): string {
  return `by ${by} at ${at}${withheld ? "" : `: ${note}`}`;
}
