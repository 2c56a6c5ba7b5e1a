import type { Location } from "../domain/report.js";
import type { FileTree } from "./file-tree.js";
import { GoPackages } from "./go-packages.js";
import { isTidy, isWithin, joinPath, nameOf, parentOf, ROOT } from "./paths.js";
import { asFolder, below, isAbsolute, segmentsOf, spellingsOf } from "./spellings.js";

interface Resolution {
  readonly files: readonly string[];
  /** When false, the location cannot support a dismissal, though its files can still make the finding stand. */
  readonly resolved: boolean;
  /** Whether it lies inside an archive. `files` then holds the archive. */
  readonly member: boolean;
}

const NOWHERE: Resolution = { files: [], resolved: false, member: false };
/** No file system allows more. */
const LONGEST_PATH = 4096;
const goPackages = new WeakMap<FileTree, GoPackages>();

/**
 * The files that a location names, by exact rules and never by a closest match. Where the rules allow several readings
 * it names the files of them all.
 */
export function resolveLocation(tree: FileTree, location: Location, scanRoot?: string): Resolution {
  if (location.path.length + (location.base?.length ?? 0) > LONGEST_PATH) return NOWHERE;
  if (location.kind === "go-package") return resolveGoPackage(tree, location);
  if (hasOneReading(location, scanRoot)) return atPath(tree, location.path);
  const root = scanRoot === undefined ? undefined : asFolder(scanRoot);
  const found = spellingsOf(location).flatMap((spelling) => {
    const { likely, possible } = readingsOf(spelling, location.base, root);
    const filesAt = (path: string): Resolution => resolveInTree(tree, path, location.kind === "skill");
    const ends = location.kind === "suffix" && !isAbsolute(spelling) ? [spelling, ...likely] : [];
    const namesakes = [...new Set(ends)].flatMap((end) => endingWith(tree, end));
    return [...likely.map(filesAt), ...namesakes, ...possible.map((path) => ({ ...filesAt(path), resolved: false }))];
  });
  const resolution = union(found);
  return location.kind === "unreliable" ? { ...resolution, resolved: false } : resolution;
}

/** True of most locations, which are spared the rules below. */
function hasOneReading({ kind, base, path }: Location, scanRoot: string | undefined): boolean {
  return kind === "file" && base === undefined && (scanRoot?.startsWith("/") ?? true) && isTidy(path);
}

/** Paths in the tree. One that is only `possible` is never proof, but must be outside too. */
interface Readings {
  readonly likely: string[];
  readonly possible: string[];
}

function readingsOf(path: string, base: string | undefined, root: string | undefined): Readings {
  const underRoot = (full: string): string[] => [root && below(root, full)].filter((rest) => rest !== undefined);
  if (isAbsolute(path)) return { likely: underRoot(path), possible: [] };
  const scanned = asFolder(base ?? ROOT);
  if (scanned === ROOT) {
    // A relative scan root says that paths start with it.
    const prefixed = root !== undefined && !isAbsolute(root);
    return prefixed ? { likely: underRoot(path), possible: [path] } : { likely: [path], possible: [] };
  }
  const joined = underRoot(`${scanned}/${path}`);
  if (joined.length > 0) return { likely: joined, possible: [] };
  // With nothing to compare it to, the scanned folder is taken for the tree, unless it is a folder of the tree.
  const segments = segmentsOf(scanned);
  const within = segments.map((_, start) => [...segments.slice(start), path].join("/"));
  const elsewhere = root !== undefined && isAbsolute(root) === isAbsolute(scanned);
  if (elsewhere) return { likely: [], possible: [path, ...within] };
  return { likely: isAbsolute(scanned) ? [path] : [path, `${scanned}/${path}`], possible: within };
}

function resolveInTree(tree: FileTree, path: string, skill: boolean): Resolution {
  const named = path.includes("..") ? throughDotSegments(tree, path) : atPath(tree, joinPath(ROOT, path));
  const plain = skill && named.files.length === 0 ? markdownBeside(tree, joinPath(ROOT, path)) : named;
  // gitleaks writes `a.tar!x` where others write `a.tar!/x`.
  const split = path.indexOf(path.includes("!/") ? "!/" : "!");
  if (split < 0) return plain;
  const outer = joinPath(ROOT, path.slice(0, split));
  const real = outer && tree.realPath(outer);
  const archive = real && tree.kind(real) === "file" ? { ...atPath(tree, outer), member: true } : NOWHERE;
  // A member's name may hold dot segments of its own, which never lead out of its archive.
  if (!path.includes("..", split)) return union([archive, plain]);
  return archive.member ? archive : { ...plain, resolved: false };
}

function endingWith(tree: FileTree, path: string): Resolution[] {
  const end = joinPath(ROOT, path);
  if (end === undefined) return [];
  const suffix = `/${end}`;
  return tree
    .named(nameOf(end))
    .filter((file) => file.endsWith(suffix))
    .map((file) => atPath(tree, file));
}

/** After a link, `..` leads to one place on disk and to another when a scanner tidied the path as text. */
function throughDotSegments(tree: FileTree, path: string): Resolution {
  const tidied = atPath(tree, joinPath(ROOT, path));
  return tree.symlinks.length === 0 ? tidied : union([tidied, atPath(tree, tree.realPath(path))]);
}

function atPath(tree: FileTree, path: string | undefined): Resolution {
  if (path === undefined) return NOWHERE;
  const real = tree.realPath(path);
  const link = tree.linkTarget(path) === undefined ? [] : [path];
  if (real === undefined) return { ...NOWHERE, files: link };
  const files = tree.kind(real) === "folder" ? withLinked(tree, real) : [real];
  return {
    files: link.length === 0 ? files : [...new Set([...link, ...files])],
    resolved: files.length > 0,
    member: false,
  };
}

/** All of a folder, and all that its links lead to. */
function withLinked(tree: FileTree, folder: string): readonly string[] {
  if (folder === ROOT || tree.symlinks.length === 0) return tree.filesUnder(folder);
  const reached = new Set(tree.filesUnder(folder));
  const folders = [folder];
  for (const path of reached) {
    const real = tree.linkTarget(path) === undefined ? undefined : tree.realPath(path);
    if (real === undefined || folders.some((seen) => isWithin(seen, real))) continue;
    if (tree.kind(real) !== "folder") reached.add(real);
    else {
      folders.push(real);
      for (const file of tree.filesUnder(real)) reached.add(file);
    }
  }
  return [...reached];
}

/** Where a folder has no SKILL.md, cisco's scanner joins its Markdown files and reports them under that name. */
function markdownBeside(tree: FileTree, phantom: string | undefined): Resolution {
  const folder = phantom && tree.realPath(parentOf(phantom));
  if (folder === undefined) return NOWHERE;
  const markdown = tree.children(folder).filter((path) => /\.md$/i.test(nameOf(path)) && tree.kind(path) !== "folder");
  return union(markdown.map((path) => atPath(tree, path)));
}

function resolveGoPackage(tree: FileTree, { path, via = [] }: Location): Resolution {
  const packages = goPackages.get(tree) ?? new GoPackages(tree);
  goPackages.set(tree, packages);
  const own = packages.filesOf(path);
  const all = [...own, ...via.flatMap((other) => (other.length > LONGEST_PATH ? [] : packages.filesOf(other)))];
  return { ...union(all.map((file) => atPath(tree, file))), resolved: own.length > 0 };
}

function union(parts: readonly Resolution[]): Resolution {
  const found = parts.filter(({ files }) => files.length > 0);
  if (found.length <= 1) return found[0] ?? NOWHERE;
  return {
    files: [...new Set(found.flatMap(({ files }) => files))],
    resolved: found.some(({ resolved }) => resolved),
    member: found.some(({ member }) => member),
  };
}
