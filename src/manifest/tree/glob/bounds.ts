import { TooCostly } from "../budget.js";

/** A pattern that could take unbounded time or memory.  */
export class UnsafePattern extends TooCostly {
  constructor(pattern: string, why: string) {
    super(`the pattern ${JSON.stringify(pattern.slice(0, 80))} ${why}`);
  }
}

const MAX_LENGTH = 1024;
const MAX_GROUPS = 4;
/** About a millisecond of backtracking. */
const MAX_STEPS = 200_000;

/** Throws when matching this path could take too long. */
export type PathGuard = (path: string) => void;

/**
 * Refuses a pattern that is dangerous whatever it is matched with. The cost of the rest grows with the path,
 * so patterns with many wildcards get a guard to call before each match.
 */
export function boundPattern(pattern: string): PathGuard | undefined {
  if (pattern.length > MAX_LENGTH) throw new UnsafePattern(pattern, `is longer than ${MAX_LENGTH} characters`);
  const segments = pattern.split("/");
  const globstars = segments.filter((segment) => segment === "**").length;
  // Where a pattern becomes one expression, the ways to match its names multiply.
  const cuts = segments.map((segment) => (segment.match(/\*+|[+!]\(/g)?.length ?? 0) - 1).filter((count) => count > 0);
  if (cuts.reduce((sum, count) => sum + count, 0) <= 1 && globstars <= 2) return undefined;
  return (path) => {
    const names = path.split("/");
    const longest = Math.max(...names.map((name) => name.length));
    const withinNames = cuts.reduce((ways, count) => ways * placements(longest, count), 1);
    if (withinNames * placements(names.length + globstars, globstars) > MAX_STEPS) {
      throw new UnsafePattern(pattern, "has too many wildcards to match in bounded time");
    }
  };
}

/** Repeated and negated groups, such as `+(a|aa)`, backtrack exponentially unless they are flat and unambiguous. */
export function boundGroups(pattern: string): void {
  const opened = pattern.match(/[*+?@!]\(/g)?.length ?? 0;
  if (opened === 0) return;
  const flat = [...pattern.matchAll(/([*+?@!])\(([^()]*)\)/g)];
  if (opened > MAX_GROUPS || flat.length < opened) throw new UnsafePattern(pattern, "has too many or nested groups");
  for (const [, kind, body = ""] of flat) {
    if ((kind === "*" || kind === "+") && isAmbiguous(body.toLowerCase().split("|"))) {
      throw new UnsafePattern(pattern, "repeats a group that can match in several ways");
    }
  }
}

function isAmbiguous(choices: readonly string[]): boolean {
  if (choices.length === 1 && /^\[[^\]]+\]$/.test(choices[0] as string)) return false;
  return choices.some(
    (choice, i) => /[*?[\\]/.test(choice) || choices.some((other, j) => i !== j && other.startsWith(choice)),
  );
}

/** The most ways to place up to `count` cuts among `length` positions. */
function placements(length: number, count: number): number {
  let ways = 1;
  for (let i = 1; i <= Math.min(count, length / 2); i++) ways *= (length - i + 1) / i;
  return ways;
}
