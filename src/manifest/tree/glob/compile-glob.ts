import { braceExpand, Minimatch, type MinimatchOptions } from "minimatch";
import { boundGroups, boundPattern, UnsafePattern } from "./bounds.js";

const MAX_EXPANSIONS = 256;

export interface Glob {
  /** For its parsed form (`negate`, `globParts`, `set`). Match through `matches`, which is bounded. */
  readonly parsed: Minimatch;
  /** With `partial`, whether something below this folder could match. Throws `UnsafePattern`. */
  matches(path: string, partial?: boolean): boolean;
}

/**
 * Compiles an untrusted pattern, or throws `UnsafePattern`. Unless `options` say otherwise, wildcards match dotfiles
 * and a leading `!` or `#` is literal.
 */
export function compileGlob(pattern: string, options: MinimatchOptions = {}): Glob {
  const expansions = options.nobrace ? [pattern] : expandBraces(pattern);
  const guards = expansions.flatMap((expansion) => boundPattern(expansion) ?? []);
  if (!options.noext) expansions.forEach(boundGroups);
  const parsed = new Minimatch(pattern, { dot: true, nonegate: true, nocomment: true, ...options, platform: "linux" });
  return {
    parsed,
    matches(path, partial = false) {
      for (const guard of guards) guard(path);
      return parsed.match(path, partial);
    },
  };
}

/** `a.{js,ts}` gives `a.js` and `a.ts`. Throws `UnsafePattern`. */
export function expandBraces(pattern: string): string[] {
  boundPattern(pattern);
  const expansions = braceExpand(pattern, { braceExpandMax: MAX_EXPANSIONS + 1 });
  if (expansions.length > MAX_EXPANSIONS) {
    throw new UnsafePattern(pattern, `expands to more than ${MAX_EXPANSIONS} patterns`);
  }
  return expansions;
}
