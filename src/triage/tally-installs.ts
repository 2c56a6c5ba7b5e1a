import { decide } from "../domain/decide.js";
import type { Finding } from "../domain/finding.js";
import type { OutcomeCode } from "../domain/outcome.js";
import { voteOf } from "../domain/outcome-under.js";
import { acceptsAny, type Proof, type ProofTable } from "../domain/proof.js";
import { countOutcomes, type InstallTally, type Places } from "../domain/result.js";
import { voteKey } from "./verdicts.js";

export const noPlaces = (): Places => ({ inside: 0, undecided: 0, outside: 0, general: 0 });

/** Where a finding lies, as seen from an install. */
export function placeOf(status: Proof["status"], code: OutcomeCode | null): keyof Places {
  if (code === "history" || code === "no_file") return "general";
  if (status === "installed" || code === "dependency") return "inside";
  return status === "outside" ? "outside" : "undecided";
}

/** Counts one source's findings for each of its installs. */
export function tallyInstalls(table: ProofTable, installs: number, findings: readonly Finding[]): InstallTally[] {
  const alike = new Map<string, { first: Finding; count: number; criticals: number }>();
  for (const finding of findings) {
    const key = `${finding.proof} ${voteKey(voteOf(finding))}`;
    const group = alike.get(key) ?? { first: finding, count: 0, criticals: 0 };
    alike.set(key, group);
    group.count++;
    if (finding.severity === "critical") group.criticals++;
  }
  const tallies = Array.from({ length: installs }, () => ({
    counts: { ...countOutcomes([]), total: findings.length },
    findings: noPlaces(),
    criticals: noPlaces(),
    dismissible: 0,
  }));
  for (const { first, count, criticals } of alike.values()) {
    const runs = table.rows[first.proof as number] ?? [];
    for (let at = 0; at < runs.length; at += 2) {
      const proof = table.answers[runs[at] as number] as Proof;
      const { outcome, code } = decide(proof, voteOf(first));
      const place = placeOf(proof.status, code);
      const dismissible = acceptsAny(proof) ? count : 0;
      for (const tally of tallies.slice(runs[at - 1] ?? 0, runs[at + 1])) {
        tally.counts[outcome === "not_reviewed" ? "notReviewed" : outcome] += count;
        tally.findings[place] += count;
        tally.criticals[place] += criticals;
        tally.dismissible += dismissible;
      }
    }
  }
  return tallies;
}
