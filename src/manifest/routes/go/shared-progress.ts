import type { FileTree } from "../../../artifact/file-tree.js";
import { childOf } from "../../../artifact/paths.js";
import type { Built } from "../../languages/go/build.js";
import type { GoModule } from "../../languages/go/modules.js";

/**
 * Spares going through a dependency again for each module that imports it. The main module only changes what a
 * dependency takes by vendoring, or by providing a module in its own way, so such a one shares nothing.
 */
export function sharedProgress(tree: FileTree): (module: GoModule) => Built {
  const shared: Built = new Map();
  const vendors = (root: string | undefined): boolean =>
    root !== undefined && tree.kind(childOf(root, "vendor")) !== undefined;
  return (module) => (vendors(module.root) || vendors(module.workspace) || !module.isPlain ? new Map() : shared);
}
