import type { FileTree } from "../../artifact/file-tree.js";
import { remember } from "./remember.js";

/** Computes an answer once for each tree and list of keys. The answers go when the tree does. */
export function perTree<T, Keys extends string[] = [path: string]>(
  compute: (tree: FileTree, ...keys: Keys) => T,
): (tree: FileTree, ...keys: Keys) => T {
  const answers = new WeakMap<FileTree, Map<string, T>>();
  return (tree, ...keys) => {
    const known = remember(answers, tree, () => new Map());
    const id = keys.join("\0");
    if (!known.has(id)) known.set(id, compute(tree, ...keys));
    return known.get(id) as T;
  };
}
