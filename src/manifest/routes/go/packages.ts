import { childOf, nameOf } from "../../../artifact/paths.js";
import type { Tree } from "../../tree/tree.js";

/** The folders at and below `start` that hold a package of its module: those of `start/...`, and hidden ones. */
export function foldersOfModule(tree: Tree, start: string): string[] {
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
  // Go lists the C and assembly of a package even when its only Go files are tests.
  return folders.filter((folder) => tree.children(folder).some((child) => child.endsWith(".go")));
}
