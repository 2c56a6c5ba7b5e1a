import type { EntryKind, FileTree } from "../../artifact/file-tree.js";

/** What a path leads to once links are followed. */
export function realKind(tree: FileTree, path: string): EntryKind | undefined {
  const real = tree.realPath(path);
  return real === undefined ? undefined : tree.kind(real);
}
