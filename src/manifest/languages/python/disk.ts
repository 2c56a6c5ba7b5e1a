import { childOf, joinPath, nameOf, parentOf, ROOT } from "../../../artifact/paths.js";
import { TooCostly } from "../../tree/budget.js";
import { compileGlob } from "../../tree/glob/compile-glob.js";
import type { Tree } from "../../tree/tree.js";

// The tree as Python's file functions see it: links are followed, and paths keep the names they were reached by.

const MAX_LINKED_ENTRIES = 200_000;

export function isFolder(tree: Tree, path: string): boolean {
  const real = tree.realPath(path);
  return real !== undefined && tree.kind(real) === "folder";
}

export function isFile(tree: Tree, path: string): boolean {
  const real = tree.realPath(path);
  return real !== undefined && tree.kind(real) !== "folder";
}

export function listFolder(tree: Tree, folder: string): readonly string[] {
  const real = tree.realPath(folder);
  if (real === undefined) return [];
  return real === folder ? tree.children(real) : tree.children(real).map((child) => childOf(folder, nameOf(child)));
}

/** The folder and those below it that `enter` allows. A link back to a folder on the way is entered once. */
export function foldersUnder(tree: Tree, top: string, enter: (folder: string) => boolean = () => true): string[] {
  if (!isFolder(tree, top)) return [];
  const found = [{ path: top, links: [] as string[] }];
  let linked = 0;
  for (const { path, links } of found) {
    const real = tree.realPath(path) as string;
    for (const child of tree.children(real)) {
      if (links.length > 0 && ++linked > MAX_LINKED_ENTRIES) throw new TooCostly(`${top} has too many linked folders`);
      const named = childOf(path, nameOf(child));
      if (links.includes(child) || !isFolder(tree, child) || !enter(named)) continue;
      found.push({ path: named, links: tree.linkTarget(child) === undefined ? links : [...links, child] });
    }
  }
  return found.map(({ path }) => path);
}

/** The files below a folder, or the file itself. Links that lead nowhere count as files. */
export function filesAt(tree: Tree, path: string): readonly string[] {
  if (!isFolder(tree, path)) return tree.kind(path) || isFile(tree, path) ? [path] : [];
  const plain = tree.filesUnder(path);
  const direct = tree.kind(path) === "folder" && !tree.symlinks.some((link) => isFolder(tree, link));
  if (direct) return plain;
  return foldersUnder(tree, path).flatMap((folder) =>
    listFolder(tree, folder).filter((child) => !isFolder(tree, child)),
  );
}

/** `fnmatch`, in which `*` also crosses slashes and a backslash is no escape. */
export function nameMatcher(pattern: string, nocase = false): (name: string) => boolean {
  if (!/[*?[]/.test(pattern) && !nocase) return (name) => name === pattern;
  // The prefix keeps minimatch from treating `.`, `..` and the empty name specially.
  const flat = (value: string): string => `_${value.replaceAll("/", "\u0001")}`;
  const source = flat(pattern).replaceAll("\\", "\\\\").replaceAll("[^", "[\\^").replace(/\*+/g, "*");
  const glob = compileGlob(source, { nobrace: true, noext: true, nocase });
  return (name) => glob.matches(flat(name));
}

interface GlobOptions {
  /** Whether wildcards match names that start with a dot, as they do in `pathlib` and not in `glob`. */
  readonly dot?: boolean;
  /** As on Windows. */
  readonly nocase?: boolean;
}

/** The files and folders that a recursive glob finds. */
export function glob(tree: Tree, base: string, pattern: string, options: GlobOptions = {}): string[] {
  if (pattern.startsWith("/")) return [];
  const visible = (path: string): boolean => options.dot === true || !nameOf(path).startsWith(".");
  const segments = pattern
    .split("/")
    .filter((segment, i, all) => segment !== "" && (segment !== "**" || all[i + 1] !== "**"));
  let reached = [base];
  for (const [i, segment] of segments.entries()) {
    let next: string[];
    if (segment === "**") {
      next = outermost(reached)
        .flatMap((folder) => foldersUnder(tree, folder, visible))
        .concat(reached);
      if (i === segments.length - 1)
        next = next.flatMap((folder) => [folder, ...listFolder(tree, folder).filter(visible)]);
    } else if (/[*?[]/.test(segment) || (options.nocase && !/^\.\.?$/.test(segment))) {
      const matches = nameMatcher(segment, options.nocase);
      const fits = (path: string): boolean => (segment.startsWith(".") || visible(path)) && matches(nameOf(path));
      next = reached.flatMap((folder) => listFolder(tree, folder).filter(fits));
    } else next = reached.flatMap((folder) => stepInto(tree, folder, segment) ?? []);
    reached = [...new Set(next)];
  }
  return reached.filter((path) => (pattern.endsWith("/") ? isFolder(tree, path) : tree.realPath(path) !== undefined));

  /** Less those that a walk from another one reaches anyway. */
  function outermost(folders: string[]): string[] {
    const all = new Set(folders);
    return folders.filter((folder) => folder === ROOT || !visible(folder) || !all.has(parentOf(folder)));
  }
}

/** `..` leaves the folder that a link leads to, not the one that holds the link. */
function stepInto(tree: Tree, folder: string, name: string): string | undefined {
  return joinPath(name === ".." ? (tree.realPath(folder) ?? folder) : folder, name);
}
