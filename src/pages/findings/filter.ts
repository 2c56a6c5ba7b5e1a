import { isWithin } from "../../artifact/paths.js";
import type { Finding } from "../../domain/finding.js";
import { isLeft, placesOf } from "./groups.js";

/** States that are laid over an outcome, and that the outcome filter offers beside the five. */
export const STATES = new Map<string, { text: string; holds: (finding: Finding) => boolean }>([
  ["left", { text: "Left to look at", holds: isLeft }],
  ["reinstated", { text: "Reinstated", holds: ({ reinstated }) => reinstated !== undefined }],
  ["narrowed", { text: "Dismissed by narrowing", holds: ({ narrowed }) => narrowed }],
]);

export function statesOf(finding: Finding): string[] {
  return [finding.outcome, ...[...STATES].filter(([, { holds }]) => holds(finding)).map(([name]) => name)];
}

const TESTS = {
  outcome: (finding, value) => STATES.get(value)?.holds(finding) ?? finding.outcome === value,
  severity: ({ severity }, value) => severity === value,
  status: ({ checker }, value) => checker.status === value,
  reason: ({ reason, classifier }, value) => (reason ?? classifier?.reason) === value,
  code: ({ code }, value) => code === value,
  scanner: ({ scanner }, value) => scanner === value,
  rule: ({ ruleId }, value) => ruleId === value,
  source: ({ source }, value) => source === value,
  path: (finding, value) => placesOf(finding).some((path) => isAtOrBelow(value, path)),
  q: (finding, value) => hasWords(finding, value),
} satisfies Record<string, (finding: Finding, value: string) => boolean>;

type FilterName = keyof typeof TESTS;
export type Filter = { readonly [name in FilterName]?: string | undefined };
export const FILTER_NAMES = Object.keys(TESTS) as FilterName[];

export function applyFilter(findings: readonly Finding[], filter: Filter): readonly Finding[] {
  return FILTER_NAMES.reduce((kept, name) => {
    const [value, holds] = [filter[name], TESTS[name]];
    return value === undefined ? kept : kept.filter((finding) => holds(finding, value));
  }, findings);
}

/** `typed` may be written as docs, docs/ or ./docs. An unresolved path is compared as it was reported, too. */
export function isAtOrBelow(typed: string, path: string): boolean {
  const folder = typed.replace(/\/$/, "");
  return path === typed || isWithin(folder, path) || isWithin(folder.replace(/^\.\//, ""), path);
}

const MAX_WORDS = 20;

function hasWords({ ruleId, scanner, message, snippet, path, files, classifier }: Finding, query: string): boolean {
  const text = [ruleId, scanner, message, snippet, path, classifier?.rationale, files.join("\n")]
    .join("\n")
    .toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/, MAX_WORDS)
    .every((word) => text.includes(word));
}
