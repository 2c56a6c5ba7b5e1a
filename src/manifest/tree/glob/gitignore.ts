import ignore from "ignore";
import { boundPattern, UnsafePattern } from "./bounds.js";

const MAX_RULES = 10_000;

export interface IgnoreMatch {
  /** False when the deciding rule is a negation. */
  readonly ignored: boolean;
  /** The rule that ignores the path, and its line, counted from 1. A negation has neither. */
  readonly pattern?: string;
  readonly line?: number;
}

/**
 * Takes a path relative to the rules' folder; a folder's ends in "/". Undefined when no rule matches.
 * As in Git, nothing below an ignored folder can be brought back. Throws `UnsafePattern`.
 */
export type IgnoreMatcher = (path: string) => IgnoreMatch | undefined;

const NEGATED: IgnoreMatch = { ignored: false };

/** Compiles untrusted rules in Git's syntax, or throws `UnsafePattern`. One rule always gives the same object. */
export function compileGitignore(rules: string | readonly string[], { ignoreCase = false } = {}): IgnoreMatcher {
  const lines = typeof rules === "string" ? rules.split(/\r?\n/) : rules;
  const patterns = lines.flatMap((pattern, i) => (/^(#|\s*$)/.test(pattern) ? [] : [{ pattern, line: i + 1 }]));
  if (patterns.length > MAX_RULES) throw new UnsafePattern(lines[0] ?? "", `starts more than ${MAX_RULES} rules`);
  const guards = patterns.flatMap(({ pattern }) => boundPattern(pattern) ?? []);
  const matches = patterns.map((rule): IgnoreMatch => ({ ignored: true, ...rule }));
  const matcher = ignore({ ignoreCase, allowRelativePaths: true });
  for (const [i, { pattern }] of patterns.entries()) matcher.add({ pattern, mark: String(i) });

  return (path) => {
    for (const guard of guards) guard(path);
    const { ignored, unignored, rule } = matcher.test(path);
    if (ignored) return matches[Number(rule?.mark)];
    return unignored ? NEGATED : undefined;
  };
}
