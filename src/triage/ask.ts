import type { Question, RuleGroup } from "../domain/classifier.js";
import type { Excerpt, Finding } from "../domain/finding.js";
import { worstFirst } from "../domain/severity.js";
import type { Examined } from "./examine-source.js";

const PATHS_IN_A_GROUP = 5;

/** A finding with every secret of the run masked. */
export type Shown = Pick<Examined, "reported" | "concern"> & {
  readonly scanner: Pick<Examined["scanner"], "source" | "name">;
  readonly excerpt: Excerpt | undefined;
};

/** Built from the report and the resolved paths alone: nothing of the proof reaches the classifier. */
export function questionFor(id: string, { reported, scanner, concern }: Shown, sendSnippets: boolean): Question {
  const { ruleId, severity, message, line, snippet } = reported;
  return {
    id,
    scanner: scanner.name,
    ruleId,
    severity,
    message,
    paths: [...new Set([...concern.files, ...concern.unresolved])],
    ...(line !== undefined && { line }),
    ...(sendSnippets && snippet !== undefined && { snippet }),
  };
}

/** What was not dismissed, by rule and worst first. */
export function remainingGroups(findings: readonly Finding[]): RuleGroup[] {
  const groups = new Map<string, RuleGroup & { count: number }>();
  for (const { outcome, scanner, ruleId, severity, files, path } of findings) {
    if (outcome === "dismissed") continue;
    const key = `${severity}\0${scanner}\0${ruleId}`;
    const group = groups.get(key) ?? { scanner, ruleId, severity, count: 0, paths: [] };
    groups.set(key, group);
    group.count++;
    const place = files[0] ?? path;
    if (place !== null && group.paths.length < PATHS_IN_A_GROUP && !group.paths.includes(place))
      group.paths.push(place);
  }
  return [...groups.values()].sort((a, b) => worstFirst(a, b) || b.count - a.count);
}
