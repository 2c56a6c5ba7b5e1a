import { braceExpand, Minimatch } from "minimatch";

export type Matcher = (text: string) => boolean;

const LETTERS = String.raw`(?:[\w.-]|\[-?[\w.]+\])*`;
/** With two stars at most, so that the expression made from it cannot backtrack for long. */
const NAME = String.raw`${LETTERS}(?:\*${LETTERS}){0,2}`;
const WHOLE_FOLDER = new RegExp(String.raw`^\*\*/(?!\*\*)(${NAME})/\*\*$`);
const NAME_AT_ANY_DEPTH = new RegExp(String.raw`^\*\*/(${NAME})$`);

const RECENT_FOLDERS = 1000;

interface FolderAnswer {
  /** Whether a glob takes all that is below the folder. */
  readonly whole: boolean;
  readonly candidates: readonly Minimatch[];
}

/**
 * Matches paths in any letter case. Nearly every glob names a file at any depth or needs a folder by name,
 * so a path is tried against few of them.
 */
export function matchGlobs(globs: readonly string[]): Matcher {
  const folders: string[] = [];
  const names: string[] = [];
  const bySegment = new Map<string, Minimatch[]>();
  const others: Minimatch[] = [];
  for (const glob of globs.flatMap((pattern) => braceExpand(pattern.toLowerCase()))) {
    const folder = WHOLE_FOLDER.exec(glob)?.[1];
    const name = NAME_AT_ANY_DEPTH.exec(glob)?.[1];
    if (folder !== undefined) folders.push(folder);
    else if (name !== undefined) names.push(name);
    else {
      const compiled = new Minimatch(glob, { dot: true, nonegate: true, nocomment: true, platform: "linux" });
      const literal = compiled.set[0]?.find((part) => typeof part === "string");
      if (literal === undefined) others.push(compiled);
      else bySegment.set(literal, [...(bySegment.get(literal) ?? []), compiled]);
    }
  }
  const isWholeFolder = matchNames(folders);
  const isName = matchNames(names);
  const inFolder = (folder: string): FolderAnswer => {
    const segments = folder.toLowerCase().split("/");
    const candidates = [...others, ...segments.flatMap((segment) => bySegment.get(segment) ?? [])];
    return { whole: segments.some((segment) => segment !== "" && isWholeFolder(segment)), candidates };
  };
  // Paths mostly come folder by folder.
  const recent = new Map<string, FolderAnswer>();
  return (path) => {
    const { folder, name } = partsOf(path);
    let answer = recent.get(folder);
    if (answer === undefined) {
      if (recent.size >= RECENT_FOLDERS) recent.clear();
      answer = inFolder(folder);
      recent.set(folder, answer);
    }
    if (answer.whole) return true;
    if (isName(name)) return true;
    return matchesAny(answer.candidates, path) || matchesAny(bySegment.get(name) ?? [], path);
  };
}

let last = { path: "", folder: "", name: "" };

/** One path is shown to several matchers in a row, and strings that they share are hashed only once. */
function partsOf(path: string): typeof last {
  if (path !== last.path) {
    const nameStart = path.lastIndexOf("/") + 1;
    const isSibling = nameStart === last.folder.length && path.startsWith(last.folder);
    const folder = isSibling ? last.folder : path.slice(0, nameStart);
    last = { path, folder, name: path.slice(nameStart).toLowerCase() };
  }
  return last;
}

function matchesAny(globs: readonly Minimatch[], path: string): boolean {
  return globs.length > 0 && globs.some((glob) => glob.match(path.toLowerCase()));
}

function matchNames(globs: readonly string[]): Matcher {
  const isWild = (glob: string): boolean => /[*[]/.test(glob);
  const plain = new Set(globs.filter((glob) => !isWild(glob)));
  const wild = new RegExp(globs.filter(isWild).map(expressionFor).join("|") || "(?!)");
  return (name) => plain.has(name) || wild.test(name);
}

/** A star at either end needs no anchor there, which spares the search most of its backtracking. */
function expressionFor(name: string): string {
  const anchored = `^${name.replaceAll(".", "\\.")}$`;
  return anchored.replace(/^\^\*|\*\$$/g, "").replaceAll("*", "[^]*") || "(?:)";
}

/** Longer values are no placeholders, which also bounds a careless pattern's backtracking. */
export const MAX_PLACEHOLDER_LENGTH = 120;

export function matchWholeValues(patterns: readonly string[]): Matcher {
  // Compiling each alone first keeps an unbalanced bracket from escaping the anchors.
  const compiled = patterns.map((pattern) => new RegExp(`^(?:${new RegExp(pattern).source})$`, "i"));
  return (value) => value.length <= MAX_PLACEHOLDER_LENGTH && compiled.some((pattern) => pattern.test(value));
}
