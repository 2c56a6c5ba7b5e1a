import type { Source, TriageResult } from "../domain/result.js";
import { counted } from "../reports/caveats.js";

export function subjectName({ subject }: TriageResult): string | undefined {
  return (
    subject &&
    [subject.name, subject.version, subject.provenance && `(${subject.provenance})`].filter(Boolean).join(" ")
  );
}

/** What the checker counted as installed, and what it left out by itself. */
export function filesLine({ leftOut, files }: Source): string {
  const { length } = leftOut.filter(({ byCaller }) => !byCaller);
  const rest = length > 0 ? ` Left out as no install: ${counted(length, "package")}.` : "";
  return `Files: ${files.installed} installed, ${files.outside} outside, ${files.unknown} unknown.${rest}`;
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
