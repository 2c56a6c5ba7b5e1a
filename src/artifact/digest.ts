import { createHash, hash } from "node:crypto";
import type { FileTree } from "./file-tree.js";

const digests = new WeakMap<FileTree, string>();

/** The same for the same names, links and bytes, whether they came as a folder, an archive or inline. */
export function digestTree(tree: FileTree): string {
  if (!digests.has(tree)) digests.set(tree, compute(tree));
  return digests.get(tree) as string;
}

function compute(tree: FileTree): string {
  const digest = createHash("sha256");
  for (const path of tree.paths) {
    const kind = tree.kind(path);
    const content = kind === "symlink" ? tree.linkTarget(path) : tree.read(path);
    digest.update(`${kind}\0${path}\0${hash("sha256", content ?? "")}\n`);
  }
  return `sha256:${digest.digest("hex")}`;
}
