import { ancestorsOf, isWithin, ROOT } from "../../artifact/paths.js";
import type { Finding } from "../../domain/finding.js";
import { SEVERITIES } from "../../domain/severity.js";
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
  return rankOf(a) - rankOf(b);
}

function rankOf({ severity, outcome, reinstated }: Finding): number {
  return SEVERITIES.indexOf(severity) * OUTCOME_ORDER.length + (reinstated ? 0 : OUTCOME_ORDER.indexOf(outcome));
}

/** There are few ranks, so this is several times as quick as a sort. */
function byUrgency(findings: readonly Finding[]): Finding[] {
  const ranks: Finding[][] = Array.from({ length: SEVERITIES.length * OUTCOME_ORDER.length }, () => []);
  for (const finding of findings) ranks[rankOf(finding)]?.push(finding);
  return ([] as Finding[]).concat(...ranks);
}

/** Most urgent first, then largest first. A finding joins a group for each of its keys. */
export function groupBy(findings: readonly Finding[], keysOf: (finding: Finding) => readonly string[]): Group[] {
  const groups = new Map<string, Group & { findings: Finding[] }>();
  for (const finding of byUrgency(findings)) {
    for (const key of keysOf(finding)) {
      const group = groups.get(key);
      if (group) group.findings.push(finding);
      else groups.set(key, { key, first: finding, findings: [finding] });
    }
  }
  return [...groups.values()].sort((a, b) => urgentFirst(a.first, b.first) || b.findings.length - a.findings.length);
}

export function groupByRule(findings: readonly Finding[]): Group[] {
  // A key that is made once is hashed once.
  const keys = new Map<string, Map<string, string[]>>();
  return groupBy(findings, ({ scanner, ruleId }) => {
    if (!keys.has(scanner)) keys.set(scanner, new Map());
    const byRule = keys.get(scanner) as Map<string, string[]>;
    if (!byRule.has(ruleId)) byRule.set(ruleId, [`${scanner}\0${ruleId}`]);
    return byRule.get(ruleId) as string[];
  });
}

export function groupByFile(findings: readonly Finding[]): Group[] {
  return groupBy(findings, filesOf);
}

/** In a filter, it stands for the lack of a file or a rule. */
export const NONE = "(none)";

/** The file groups that a finding is in. There is always one. */
export function filesOf(finding: Finding): readonly string[] {
  const places = placesOf(finding);
  return places[0] ? places : [NONE];
}

/** The one place that stands for a finding in a row. */
export function shownPlace(finding: Pick<Finding, "files" | "path">): string | undefined {
  const { files, path } = finding;
  return path !== null && files.includes(path) ? path : placesOf(finding)[0];
}

/** A finding about a whole folder would otherwise mark every file in it. */
const MOST_PLACES = 20;

/** Where a finding is shown: at its files, at their common folder when they are many, or else at the reported path. */
export function placesOf(finding: Pick<Finding, "files" | "path">): readonly string[] {
  const { files } = finding;
  const first = files[0];
  if (first === undefined) return finding.path === null ? [] : [finding.path];
  if (files.length <= MOST_PLACES) return files;
  return [ancestorsOf(first).find((folder) => files.every((file) => isWithin(folder, file))) ?? ROOT];
}

export function isAppealed({ assessment }: Finding): boolean {
  return assessment?.verdict === "appealed";
}

/** Whether a reviewer still has to look at it. */
export function isLeft(finding: Finding): boolean {
  const { outcome, reinstated, assessment } = finding;
  return assessment ? isAppealed(finding) : outcome !== "dismissed" || reinstated !== undefined;
}
