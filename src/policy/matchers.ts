import { braceExpand, Minimatch } from "minimatch";

export type Matcher = (text: string) => boolean;

const WHOLE_FOLDER = /^\*\*\/([\w.-]+)\/\*\*$/;
/** With two stars at most, so that the expression made from it cannot backtrack for long. */
const NAME_AT_ANY_DEPTH = /^\*\*\/([\w.-]*(?:\*[\w.-]*){0,2})$/;

/**
 * Matches paths in any letter case. Nearly every glob names a file at any depth or needs a folder by name,
 * so a path is tried against few of them.
 */
export function matchGlobs(globs: readonly string[]): Matcher {
  const folders = new Set<string>();
  const names = new Set<string>();
  const namePatterns: string[] = [];
  const bySegment = new Map<string, Minimatch[]>();
  const others: Minimatch[] = [];
  for (const glob of globs.flatMap((pattern) => braceExpand(pattern.toLowerCase()))) {
    const folder = WHOLE_FOLDER.exec(glob)?.[1];
    const name = NAME_AT_ANY_DEPTH.exec(glob)?.[1];
    if (folder !== undefined) folders.add(folder);
    else if (name?.includes("*")) namePatterns.push(`^${name.replaceAll(".", "\\.").replaceAll("*", "[^]*")}$`);
    else if (name !== undefined) names.add(name);
    else {
      const compiled = new Minimatch(glob, { dot: true, nonegate: true, nocomment: true, platform: "linux" });
      const literal = compiled.set[0]?.find((part) => typeof part === "string");
      if (literal === undefined) others.push(compiled);
      else bySegment.set(literal, [...(bySegment.get(literal) ?? []), compiled]);
    }
  }
  const namePattern = new RegExp(namePatterns.join("|") || "(?!)");
  return (path) => {
    const lower = path.toLowerCase();
    const segments = lower.split("/");
    const name = segments.at(-1) as string;
    const matches = (glob: Minimatch): boolean => glob.match(lower);
    if (names.has(name) || namePattern.test(name)) return true;
    if (segments.some((segment, index) => index < segments.length - 1 && folders.has(segment))) return true;
    return segments.some((segment) => bySegment.get(segment)?.some(matches)) || others.some(matches);
  };
}

/** Longer values are no placeholders, which also bounds a careless pattern's backtracking. */
export const MAX_PLACEHOLDER_LENGTH = 120;

export function matchWholeValues(patterns: readonly string[]): Matcher {
  // Compiling each alone first keeps an unbalanced bracket from escaping the anchors.
  const compiled = patterns.map((pattern) => new RegExp(`^(?:${new RegExp(pattern).source})$`, "i"));
  return (value) => value.length <= MAX_PLACEHOLDER_LENGTH && compiled.some((pattern) => pattern.test(value));
}
