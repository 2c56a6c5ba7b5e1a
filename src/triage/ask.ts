import type { Showing } from "../classifier/model.js";
import type { Question, RuleGroup } from "../domain/classifier.js";
import { type Excerpt, type Finding, LINE_CUT } from "../domain/finding.js";
import { worstFirst } from "../domain/severity.js";
import type { Examined } from "./examine-source.js";

const PATHS_IN_A_GROUP = 5;
/** Ends in an open call or argument, or in a shell's backslash. A block's brace does not count. */
const WRAPS = /(?:[(\\]|[(,] ?[{[])$/;
const GOES_ON = /[([{,\\]$/;

/** A finding with every secret of the run masked. */
export type Shown = Pick<Examined, "reported" | "concern"> & {
  readonly scanner: Pick<Examined["scanner"], "source" | "name">;
  readonly excerpt: Excerpt | undefined;
};

/** Built from the report, the resolved paths and the reported line alone: nothing of the proof reaches the classifier. */
export function questionFor(id: string, { reported, scanner, concern, excerpt }: Shown, showing: Showing): Question {
  const { ruleId, severity, message, line } = reported;
  const snippet = snippetFor({ line, snippet: reported.snippet, excerpt }, showing);
  return {
    id,
    scanner: scanner.name,
    ruleId,
    severity,
    message,
    paths: [...new Set([...concern.files, ...concern.unresolved])],
    ...(line !== undefined && { line }),
    ...(snippet !== undefined && { snippet }),
  };
}

/** The reported line and the scanner's snippet, or the one that holds the other. The lines around are for people. */
export function snippetFor(
  { line = 0, snippet, excerpt }: Pick<Finding, "line" | "snippet" | "excerpt">,
  { sendSnippets, sendExcerpts }: Showing,
): string | undefined {
  const given = sendSnippets ? snippet : undefined;
  const source = sendExcerpts ? excerpt && statementAt(line, excerpt) : undefined;
  if (!source || given?.replace(/\s*\n\s*/g, " ").includes(source)) return given;
  const holdsGiven = given === undefined || (source.includes(given.trim()) && !source.endsWith(LINE_CUT));
  return holdsGiven ? source : `${source}\n${given}`;
}

/** A formatter moves a long call's arguments to the next lines, and they are what tells an attack. */
function statementAt(line: number, { startLine, text }: Excerpt): string {
  const [first = "", ...rest] = text
    .split("\n")
    .slice(line - startLine)
    .map((each) => each.trim());
  if (!WRAPS.test(first)) return first;
  const last = rest.findIndex((each) => !GOES_ON.test(each));
  return [first, ...(last < 0 ? rest : rest.slice(0, last + 1))].join(" ");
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
