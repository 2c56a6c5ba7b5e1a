import { childOf, joinPath, nameOf, parentOf } from "../../artifact/paths.js";
import type { Tree } from "../tree/tree.js";

/**
 * What a compiler may open for `relative`. After a linked folder, `..` climbs from the link's target on Unix and
 * from the link itself on Windows. The last name is kept even when it is a link, as compilers go by it.
 */
export function openedPaths(tree: Tree, folder: string, relative: string): string[] {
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
