import type { FileTree } from "../../artifact/file-tree.js";
import { ROOT } from "../../artifact/paths.js";
import { messageOf } from "../../domain/errors.js";
import type { FolderNames } from "../../domain/manifest.js";
import { PACKAGE_ROUTES } from "../routes/index.js";
import type { Found, Package } from "../routes/route.js";
import { wholeFolder } from "../routes/whole-folder.js";

/** Every package of every route, target or not. */
export function discoverPackages(tree: FileTree, folders: FolderNames): Found[] {
  const found: Found[] = [];
  for (const route of PACKAGE_ROUTES) {
    let packages: Package[];
    try {
      packages = route.discover(tree, folders, [...found]);
    } catch (error) {
      packages = [
        wholeFolder(ROOT, "unknown", { rule: `the ${route.name} packages could not be listed: ${messageOf(error)}` }),
      ];
    }
    for (const pkg of packages) found.push({ route: route.name, pkg });
  }
  return found;
}
