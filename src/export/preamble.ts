import type { Source, TriageResult } from "../domain/result.js";
import { counted } from "../reports/caveats.js";
import { groupBy } from "./group-by.js";

const TARGETS_NAMED = 4;

export function subjectName({ subject }: TriageResult): string | undefined {
  return (
    subject &&
    [subject.name, subject.version, subject.provenance && `(${subject.provenance})`].filter(Boolean).join(" ")
  );
}

/** What the checker counted as installed, and what it left out. */
export function installLine({ targets, leftOut, files }: Source): string {
  const names =
    targets.length > TARGETS_NAMED
      ? [...groupBy(targets, ({ route }) => route)].map(([route, { length }]) => `${length} ${route}`)
      : targets.map(({ route, root }) => `${route} ${root}`);
  const byCaller = leftOut.filter((one) => one.byCaller).length;
  return [
    counted(targets.length, "target"),
    names.length > 0 ? ` (${names.join(", ")})` : "",
    leftOut.length > 0 ? `, ${leftOut.length} left out` : "",
    byCaller > 0 ? ` (${byCaller} by the caller)` : "",
    `. Files: ${files.installed} installed, ${files.outside} outside, ${files.unknown} unknown.`,
  ].join("");
}

/** All that a reader should know before the findings. */
export function noticeLines({ notices, sources, review, scan, findings }: TriageResult): string[] {
  const reinstated = findings.filter((finding) => finding.reinstated).length;
  return [
    ...(scan?.status === undefined || scan.status === "complete"
      ? []
      : [`The caller says that the scan was ${scan.status}.`]),
    ...notices.map(({ source, message }) => (source && sources.length > 1 ? `${source}: ${message}` : message)),
    ...review.failures.map(({ message, findings }) => `No answer for ${counted(findings, "finding")}: ${message}`),
    ...(reinstated > 0 ? [`A reviewer reinstated ${reinstated} of the dismissed findings.`] : []),
  ];
}

export function reviewLine({ review }: TriageResult): string {
  const version =
    review.modelVersion && !review.model?.includes(review.modelVersion) ? ` (${review.modelVersion})` : "";
  const model = review.model === null ? "none; choose one with --model" : review.model + version;
  return `Model: ${model}. Policy: ${review.policy}.`;
}

export const OWN_SCALE = "on the review's own scale, which is not the badge";
