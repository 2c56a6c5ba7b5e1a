import type { EntryKind } from "../../artifact/file-tree.js";
import type { Tree } from "./tree.js";

/** What a path leads to once links are followed. */
export function realKind(tree: Tree, path: string): EntryKind | undefined {
  const real = tree.realPath(path);
  return real === undefined ? undefined : tree.kind(real);
}
