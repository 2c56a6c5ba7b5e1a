import { braceExpand, GLOBSTAR, Minimatch } from "minimatch";

export type Matcher = (text: string) => boolean;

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
    const compiled = new Minimatch(glob, { dot: true, nonegate: true, nocomment: true, platform: "linux" });
    const parts = compiled.set[0] ?? [];
    const name = parts.length === 2 && parts[0] === GLOBSTAR ? parts[1] : undefined;
    const literal = parts.find((part) => typeof part === "string");
    const isWholeFolder = parts.length === 3 && parts[0] === GLOBSTAR && parts[2] === GLOBSTAR;
    if (isWholeFolder && literal !== undefined) folders.add(literal);
    else if (typeof name === "string") names.add(name);
    else if (name instanceof RegExp) namePatterns.push(name.source);
    else if (literal === undefined) others.push(compiled);
    else bySegment.set(literal, [...(bySegment.get(literal) ?? []), compiled]);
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
const MAX_PLACEHOLDER_LENGTH = 120;

export function matchWholeValues(patterns: readonly string[]): Matcher {
  // Compiling each alone first keeps an unbalanced bracket from escaping the anchors.
  const compiled = patterns.map((pattern) => new RegExp(`^(?:${new RegExp(pattern).source})$`, "i"));
  return (value) => value.length <= MAX_PLACEHOLDER_LENGTH && compiled.some((pattern) => pattern.test(value));
}
