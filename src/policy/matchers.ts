import { braceExpand, makeRe } from "minimatch";

export type Matcher = (text: string) => boolean;

const ANYWHERE = /^\*\*\/([^/]+)$/;
const BELOW_FOLDER = /^\*\*\/([\w.-]+)\/\*\*$/;

/** Most globs name a folder or a file at any depth, and those are matched without trying every depth. */
export function matchGlobs(globs: readonly string[]): Matcher {
  const folders = new Set<string>();
  const names: string[] = [];
  const paths: string[] = [];
  for (const glob of globs.flatMap((pattern) => braceExpand(pattern.toLowerCase()))) {
    const folder = BELOW_FOLDER.exec(glob)?.[1];
    const name = ANYWHERE.exec(glob)?.[1];
    if (folder !== undefined) folders.add(folder);
    else if (name !== undefined) names.push(name);
    else paths.push(glob);
  }
  const namePattern = unionOf(names);
  const pathPattern = unionOf(paths);
  return (path) => {
    const lower = path.toLowerCase();
    const segments = lower.split("/");
    const name = segments.pop() as string;
    return segments.some((segment) => folders.has(segment)) || namePattern.test(name) || pathPattern.test(lower);
  };
}

function unionOf(globs: readonly string[]): RegExp {
  const sources = globs.map((glob) => {
    const pattern = makeRe(glob, { dot: true, nonegate: true, nocomment: true });
    if (!pattern) throw new Error(`${glob} is no valid glob`);
    return pattern.source;
  });
  return new RegExp(sources.join("|") || "(?!)");
}

/** Longer values are no placeholders, which also bounds a careless pattern's backtracking. */
const MAX_PLACEHOLDER_LENGTH = 120;

export function matchWholeValues(patterns: readonly string[]): Matcher {
  // Compiling each alone first keeps an unbalanced bracket from escaping the anchors.
  const compiled = patterns.map((pattern) => new RegExp(`^(?:${new RegExp(pattern).source})$`, "i"));
  return (value) => value.length <= MAX_PLACEHOLDER_LENGTH && compiled.some((pattern) => pattern.test(value));
}
