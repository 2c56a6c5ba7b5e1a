import type { FileTree } from "../../artifact/file-tree.js";
import { childOf, joinPath, nameOf, parentOf, ROOT } from "../../artifact/paths.js";
import type { Ledger, Why } from "../routes/route.js";

/**
 * What a compiler may open for `relative`. After a linked folder, `..` climbs from the link's target on Unix and
 * from the link itself on Windows. The last name is kept even when it is a link, as compilers go by it.
 */
export function openedPaths(tree: FileTree, folder: string, relative: string): string[] {
  const spelled = relative.replaceAll("\\", "/");
  const lexical = joinPath(folder, spelled);
  if (tree.symlinks.length === 0 || spelled.startsWith("/")) return lexical === undefined ? [] : [lexical];
  const realFolder = tree.realPath(`${folder}/${parentOf(spelled)}`);
  const physical = realFolder === undefined ? undefined : joinPath(realFolder, nameOf(spelled));
  const lexicalFolder = lexical === undefined ? undefined : tree.realPath(parentOf(lexical));
  // Spelling both from their real folders keeps a cycle of links from yielding ever longer paths.
  const settled = lexicalFolder === undefined ? lexical : childOf(lexicalFolder, nameOf(lexical as string));
  return [...new Set([settled, physical])].filter((path) => path !== undefined);
}

/** The kind of what a path leads to once links are followed. */
export function realKind(tree: FileTree, path: string): ReturnType<FileTree["kind"]> {
  const real = tree.realPath(path);
  return real === undefined ? undefined : tree.kind(real);
}

/** A compiled file's text. One that is too large to read could include anything. */
export function sourceText(path: string, why: Why, ledger: Ledger): string | undefined {
  const text = ledger.tree.text(path);
  if (text === undefined && realKind(ledger.tree, path) === "file") {
    ledger.unknown(ROOT, { rule: "is too large to read", file: path, from: why });
  }
  return text;
}
