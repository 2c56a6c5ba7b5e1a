import type { Vote } from "../domain/classifier.js";
import type { Finding } from "../domain/finding.js";
import { objectionsTo, type Ruling } from "./examination.js";

export type Decision = Pick<Finding, "outcome" | "code" | "reason">;

/** The two keys. This is the only place where a finding is dismissed. */
export function decide(ruling: Ruling, vote: Vote = { failure: "no_model" }): Decision {
  if (ruling.standing) return { outcome: "stands", code: ruling.standing.code, reason: null };
  if ("failure" in vote) return { outcome: "not_reviewed", code: vote.failure, reason: null };

  const { reason } = vote;
  if (reason === null) return { outcome: "upheld", code: null, reason };

  const [objection] = objectionsTo(ruling, reason);
  if (objection) return { outcome: "refused", code: objection.code, reason };
  return { outcome: "dismissed", code: null, reason };
}
