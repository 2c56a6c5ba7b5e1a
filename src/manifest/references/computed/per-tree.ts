import type { FileTree } from "../../../artifact/file-tree.js";

/** Computes an answer once for each tree and path. The answers go when the tree does. */
export function perTree<T>(compute: (tree: FileTree, path: string) => T): (tree: FileTree, path: string) => T {
  const answers = new WeakMap<FileTree, Map<string, T>>();
  return (tree, path) => {
    const known = answers.get(tree) ?? new Map<string, T>();
    answers.set(tree, known);
    if (!known.has(path)) known.set(path, compute(tree, path));
    return known.get(path) as T;
  };
}
