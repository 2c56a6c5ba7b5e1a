import { ancestorsOf, isWithin, ROOT } from "../../artifact/paths.js";
import type { Finding } from "../../domain/finding.js";
import { worstFirst } from "../../domain/severity.js";
import { OUTCOME_ORDER } from "../labels.js";

export interface Group {
  readonly key: string;
  /** The group's worst finding, which speaks for it. */
  readonly first: Finding;
  /** Worst first. */
  readonly findings: readonly Finding[];
}

/** By severity, and among equals, what stands before what was dismissed. */
export function urgentFirst(a: Finding, b: Finding): number {
  const rank = ({ outcome, reinstated }: Finding): number => (reinstated ? 0 : OUTCOME_ORDER.indexOf(outcome));
  return worstFirst(a, b) || rank(a) - rank(b);
}

/** Most urgent first, then largest first. A finding joins a group for each of its keys. */
export function groupBy(findings: readonly Finding[], keysOf: (finding: Finding) => readonly string[]): Group[] {
  const groups = new Map<string, Group & { findings: Finding[] }>();
  for (const finding of findings.toSorted(urgentFirst)) {
    for (const key of keysOf(finding)) {
      const group = groups.get(key);
      if (group) group.findings.push(finding);
      else groups.set(key, { key, first: finding, findings: [finding] });
    }
  }
  return [...groups.values()].sort((a, b) => urgentFirst(a.first, b.first) || b.findings.length - a.findings.length);
}

export function groupByRule(findings: readonly Finding[]): Group[] {
  return groupBy(findings, ({ scanner, ruleId }) => [`${scanner}\0${ruleId}`]);
}

export function groupByFile(findings: readonly Finding[]): Group[] {
  return groupBy(findings, placesOf);
}

/** A finding about a whole folder would otherwise mark every file in it. */
const MOST_PLACES = 20;

/** Where a finding is shown: at its files, at their common folder when they are many, or else at the reported path. */
export function placesOf({ files, path }: Finding): readonly string[] {
  const [first] = files;
  if (first === undefined) return path === null ? [] : [path];
  if (files.length <= MOST_PLACES) return files;
  return [ancestorsOf(first).find((folder) => files.every((file) => isWithin(folder, file))) ?? ROOT];
}

/** Whether a reviewer still has to look at it. */
export function isLeft({ outcome, reinstated }: Finding): boolean {
  return outcome !== "dismissed" || reinstated !== undefined;
}
