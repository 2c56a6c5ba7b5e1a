import type { Vote } from "./classifier.js";
import type { Finding } from "./finding.js";
import type { Bar, Proof } from "./proof.js";
import type { Reason } from "./reason.js";

export type Decision = Pick<Finding, "outcome" | "code" | "reason">;

/** The two keys. This is the only place where a finding is dismissed. */
export function decide(proof: Proof, vote: Vote = { failure: "no_model" }): Decision {
  if (proof.standing) return { outcome: "stands", code: proof.standing.code, reason: null };
  if ("failure" in vote) return { outcome: "not_reviewed", code: vote.failure, reason: null };

  const { reason } = vote;
  if (reason === null) return { outcome: "upheld", code: null, reason };

  const [objection] = objectionsTo(proof, reason);
  if (objection) return { outcome: "refused", code: objection.code, reason };
  return { outcome: "dismissed", code: null, reason };
}

/** What is in the way of a dismissal for this reason, or for any if null. The key turns when there is nothing. */
export function objectionsTo({ standing, bars, misfits }: Proof, reason: Reason | null): Bar[] {
  if (standing) return [standing];
  const misfit = reason && misfits[reason];
  return misfit ? [...bars, misfit] : bars;
}
