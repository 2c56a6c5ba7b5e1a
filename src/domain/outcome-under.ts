import type { Vote } from "./classifier.js";
import { type Decision, decide } from "./decide.js";
import type { Finding } from "./finding.js";
import { NOT_REVIEWED_CODES } from "./outcome.js";
import { type Proof, valuesIn } from "./proof.js";
import type { InstallVerdict, TriageResult } from "./result.js";

type Head = Pick<TriageResult, "installs" | "proofs">;
type Voted = Pick<Finding, "classifier" | "code" | "unanswered">;
type Judged = Voted & Pick<Finding, "source" | "proof">;

/** One finding's outcome under one install of its source. It needs no other finding. */
export function outcomeUnder(result: Head, finding: Judged, installId: string): Decision | undefined {
  const at = installsOf(result, finding).findIndex(({ id }) => id === installId);
  const runs = result.proofs?.rows[finding.proof ?? -1];
  if (at < 0 || runs === undefined) return undefined;
  return decide(result.proofs?.answers[valuesIn(runs, [at])[0] as number] as Proof, voteOf(finding));
}

/** The installs for which a finding is dismissed, whether or not they are chosen. */
export function dismissedFor(result: Head, finding: Judged): InstallVerdict[] {
  if (!finding.classifier?.reason) return [];
  const installs = installsOf(result, finding);
  const runs = result.proofs?.rows[finding.proof ?? -1] ?? [];
  const dismissing: InstallVerdict[][] = [];
  for (let at = 0; at < runs.length; at += 2) {
    const { outcome } = decide(result.proofs?.answers[runs[at] as number] as Proof, finding.classifier);
    if (outcome === "dismissed") dismissing.push(installs.slice(runs[at - 1] ?? 0, runs[at + 1]));
  }
  return dismissing.flat();
}

/** Key 1's answer as a result keeps it. */
export function voteOf({ classifier, code, unanswered }: Voted): Vote {
  return classifier ?? { failure: unanswered ?? NOT_REVIEWED_CODES.find((each) => each === code) ?? "no_model" };
}

function installsOf({ installs = [] }: Head, finding: Judged): InstallVerdict[] {
  return installs.filter(({ source }) => source === finding.source);
}
