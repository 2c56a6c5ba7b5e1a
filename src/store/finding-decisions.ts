import { decide } from "../domain/decide.js";
import type { Finding } from "../domain/finding.js";
import type { OutcomeCode } from "../domain/outcome.js";
import type { Proof } from "../domain/proof.js";
import type { InstallVerdict, TriageResult } from "../domain/result.js";
import type { Verdict } from "./views.js";

export type Judgements = Pick<TriageResult, "installs" | "proofs">;

/** A refusal or a dismissal of one finding, and for whom it holds. */
export interface FindingDecision {
  readonly outcome: Verdict;
  readonly code: OutcomeCode | null;
  readonly overall: boolean;
  readonly installs: InstallVerdict[];
}

/** One for each outcome and code that the finding has, overall or for any install. The overall one comes first. */
export function decisionsOn({ installs = [], proofs }: Judgements, finding: Finding): FindingDecision[] {
  const decisions: FindingDecision[] = [];
  const add = ({ outcome, code }: Pick<Finding, "outcome" | "code">, holders?: InstallVerdict[]): void => {
    if (outcome !== "refused" && outcome !== "dismissed") return;
    const known = decisions.find((each) => each.code === code);
    if (known) known.installs.push(...(holders ?? []));
    else decisions.push({ outcome, code, overall: holders === undefined, installs: holders ?? [] });
  };
  add(finding);
  if (!finding.classifier?.reason) return decisions;
  const own = installs.filter(({ source }) => source === finding.source);
  const runs = proofs?.rows[finding.proof ?? -1] ?? [];
  for (let at = 0; at < runs.length; at += 2) {
    const holders = own.slice(runs[at - 1] ?? 0, runs[at + 1]);
    if (holders.length > 0) add(decide(proofs?.answers[runs[at] as number] as Proof, finding.classifier), holders);
  }
  return decisions;
}
