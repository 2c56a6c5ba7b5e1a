import type { Finding } from "../domain/finding.js";
import type { Counts } from "../domain/result.js";
import { isAppealed, isLeft } from "../pages/findings/groups.js";
import type { AfterReview } from "../store/views.js";

export function afterReviewOf(findings: readonly Finding[]): AfterReview {
  const count = (holds: (finding: Finding) => unknown): number => findings.filter(holds).length;
  return {
    dismissed: count(({ outcome, reinstated }) => outcome === "dismissed" && !reinstated),
    reinstated: count(({ outcome, reinstated }) => outcome === "dismissed" && reinstated),
    assessed: count((finding) => finding.assessment && !isAppealed(finding)),
    appealed: count(isAppealed),
    left: count(isLeft),
  };
}

/** The same for a run on which no act bears, without reading it. */
export function untouched({ total, dismissed }: Counts): AfterReview {
  return { dismissed, reinstated: 0, assessed: 0, appealed: 0, left: total - dismissed };
}
