import { childOf, joinPath, nameOf } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Embedded } from "../../effects/generated/index.js";
import type { Ledger } from "../../effects/ledger.js";
import { compileGlob } from "../../tree/glob/compile-glob.js";
import type { Tree } from "../../tree/tree.js";

/** Marks what one `//go:embed` pattern takes. */
export function markEmbed(pattern: string, folder: string, why: Why, ledger: Ledger): Embedded {
  const { tree } = ledger;
  const hidden = pattern.startsWith("all:");
  const segments = pattern.slice(hidden ? "all:".length : 0).split("/");
  const firstGlob = segments.findIndex((segment) => /[*?[\\]/.test(segment));
  const literal = firstGlob < 0 ? segments : segments.slice(0, firstGlob);
  const base = joinPath(folder, literal.join("/")) ?? folder;
  // Go refuses such a pattern.
  if (segments.some((segment) => /^\.{0,2}$/.test(segment))) return { base: folder, files: [] };

  let matches = [base];
  for (const segment of segments.slice(literal.length)) matches = matchChildren(tree, matches, segment);
  const files = matches.flatMap((match) => filesAt(tree, match, hidden));
  for (const file of files) ledger.installed(file, why);
  // The name may be spelled in another letter case, which the ledger looks for.
  if (tree.realPath(base) === undefined) ledger.unknown(base, why);
  return { base, files };
}

function matchChildren(tree: Tree, folders: readonly string[], segment: string): string[] {
  const glob = compileGlob(toMinimatch(segment), { nobrace: true, noext: true, noglobstar: true });
  const real = new Set(folders.flatMap((folder) => tree.realPath(folder) ?? []));
  return [...real].flatMap((folder) => tree.children(folder).filter((child) => glob.matches(nameOf(child))));
}

/** The two disagree on classes (`[!a]`) and on what one character is, so both are widened to a star. */
function toMinimatch(segment: string): string {
  return segment.replace(/\\.|(?:\[(?:\\.|[^\]\\]){0,255}\]|[?*]){1,255}/g, (part) => (part[0] === "\\" ? part : "*"));
}

/** Below a matched folder, Go skips other modules and, without `all:`, names that start with a dot or underscore. */
function filesAt(tree: Tree, match: string, hidden: boolean): string[] {
  const real = tree.realPath(match);
  if (real === undefined) return [];
  if (tree.kind(real) !== "folder") return [match];
  const files = tree.kind(match) === "symlink" ? [match] : [];
  const folders = [real];
  for (const folder of folders) {
    for (const child of tree.children(folder)) {
      if (!hidden && /^[._]/.test(nameOf(child))) continue;
      if (tree.kind(child) !== "folder") files.push(child);
      else if (tree.kind(childOf(child, "go.mod")) !== "file") folders.push(child);
    }
  }
  return files;
}
