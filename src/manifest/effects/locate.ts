import { childOf, isWithin, joinPath, nameOf, parentOf, ROOT, relativeTo } from "../../artifact/paths.js";
import { compileGlob, expandBraces, type Glob } from "../tree/glob/compile-glob.js";
import { remember } from "../tree/remember.js";
import { perTree, type Tree } from "../tree/tree.js";
import { ANY, inTree, isVague, resolveValue, SUPPLIED } from "./text.js";

export interface Located {
  /** Files, links and folders. */
  readonly paths: readonly string[];
  /** False when these are only what the value might name. */
  readonly certain: boolean;
}

const WILDCARD = /[*?[{\uE001\uE002]|[+@!]\(/;
const NOTHING: Located = { paths: [], certain: true };

export function isPattern(value: string): boolean {
  return WILDCARD.test(value);
}

/** What a path, a glob or a partly known path names. `home` is the package, for a path whose start is unknown. */
export const locate = perTree(search);

function search(tree: Tree, value: string, cwd: string, home: string): Located {
  if (value === "" || value.includes("\n")) return NOTHING;
  // Text with quotes in it, such as JSON, is no pattern.
  if (value.includes('"') && isPattern(value)) return NOTHING;
  const resolved = resolveValue(cwd, value.replaceAll("\\", "/"));
  if (resolved.startsWith(SUPPLIED)) return belowSuppliedBase(tree, resolved, cwd, home);
  if (resolved.startsWith(ANY)) {
    // A known name can be looked for everywhere; anything vaguer stays within the package.
    const named = resolved.includes("/") && !isPattern(nameOf(resolved));
    const folders = named ? [ROOT] : isWithin(home, cwd) ? [home] : [home, cwd];
    return { paths: folders.flatMap((folder) => matchLoosely(tree, childOf(folder, resolved))), certain: false };
  }
  const path = inTree(resolved);
  if (path === undefined) return NOTHING;
  if (tree.realPath(path) !== undefined) return { paths: [path], certain: true };
  if (isVague(path)) return { paths: matchLoosely(tree, path), certain: false };
  if (isPattern(path)) return { paths: matchGlob(tree, path), certain: true };
  return { paths: otherSpellings(tree, path), certain: false };
}

/** The files and folders that a glob matches, in any letter case. A link that may hold a match counts as one. */
export function matchGlob(tree: Tree, pattern: string, { dot = true, from = ROOT } = {}): string[] {
  return expandBraces(pattern).flatMap((expansion) => {
    const [written, rest] = splitAtWildcard(expansion);
    const base = joinPath(from, written || ".");
    if (base === undefined) return [];
    const bases = [...new Set([base, ...otherSpellings(tree, base)])].filter(
      (path) => tree.realPath(path) !== undefined,
    );
    if (rest === "") return bases;
    const glob = compileGlob(rest, { dot, nocase: true, nobrace: true, optimizationLevel: 2 });
    return bases.flatMap((start) => matchBelow(tree, start, glob));
  });
}

function matchBelow(tree: Tree, base: string, glob: Glob): string[] {
  const start = tree.realPath(base) ?? base;
  const found: string[] = [];
  const folders = [start];
  for (const folder of folders) {
    for (const path of tree.children(folder)) {
      const relative = relativeTo(start, path);
      const isFolder = tree.children(path).length > 0;
      if (isFolder && glob.matches(relative, true)) folders.push(path);
      if (glob.matches(relative) || (isFolderLink(tree, path) && glob.matches(relative, true)))
        found.push(childOf(base, relative));
    }
  }
  return found;
}

/** What a disk that ignores letter case and Unicode form would open for a path that the tree lacks. */
export function otherSpellings(tree: Tree, path: string): string[] {
  let found = [ROOT];
  for (const segment of path.split("/")) {
    const folded = fold(segment);
    found = found.flatMap((folder) => foldedChildren(tree, folder).get(folded) ?? []);
    if (found.length === 0) break;
  }
  return found;
}

const foldedChildren = perTree((tree, folder: string): ReadonlyMap<string, readonly string[]> => {
  const byName = new Map<string, string[]>();
  for (const path of tree.children(folder)) remember(byName, fold(nameOf(path)), () => []).push(path);
  return byName;
});

/** The folder before the first wildcard, and the rest. */
export function splitAtWildcard(pattern: string): [base: string, rest: string] {
  const index = pattern.search(WILDCARD);
  if (index < 0) return [pattern, ""];
  const base = parentOf(pattern.slice(0, index));
  return [base, relativeTo(base, pattern)];
}

/** `$BASE/docs` is the tree's own docs when the caller passes the project's folder as the base. */
function belowSuppliedBase(tree: Tree, value: string, cwd: string, home: string): Located {
  const rest = /^\uE002+\/(.+)/.exec(value)?.[1];
  if (rest === undefined || isVague(rest.charAt(0))) return NOTHING;
  const paths = [...new Set([cwd, home, ROOT])].flatMap((base) => locate(tree, rest, base, home).paths);
  return { paths, certain: false };
}

/** Keeps the files whose paths have the known start and the known end. */
function matchLoosely(tree: Tree, pattern: string): string[] {
  const [base, rest] = splitAtWildcard(pattern);
  const folder = tree.realPath(base);
  if (folder === undefined) return [];
  const head = fold(rest.slice(0, rest.search(WILDCARD)));
  const tail = fold(rest.split(/[*?\]})\uE001\uE002]/).at(-1) ?? "");
  if (head === "" && tail === "") return [base];
  return tree.filesUnder(folder).filter((path) => {
    const relative = fold(relativeTo(folder, path));
    return relative.startsWith(head) && (`/${relative}`.includes(tail) || isFolderLink(tree, path));
  });
}

function isFolderLink(tree: Tree, path: string): boolean {
  if (tree.linkTarget(path) === undefined) return false;
  const real = tree.realPath(path);
  return real !== undefined && tree.kind(real) === "folder";
}

function fold(name: string): string {
  return name.normalize("NFC").toLowerCase();
}
