import type { FileTree } from "../../../artifact/file-tree.js";
import { childOf, nameOf } from "../../../artifact/paths.js";

/** The folders at and below `start` that could hold a package of its module, as `start/...` would, hidden ones too. */
export function foldersOfModule(tree: FileTree, start: string): string[] {
  const folders = [start];
  for (const folder of folders) {
    for (const child of tree.children(folder)) {
      if (nameOf(child) === "testdata" || tree.kind(child) !== "folder") continue;
      if (tree.kind(childOf(child, "go.mod")) === "file") continue;
      // What `go mod vendor` copied is compiled only where it is imported.
      if (nameOf(child) === "vendor" && tree.kind(childOf(child, "modules.txt")) !== undefined) continue;
      folders.push(child);
    }
  }
  return folders;
}
