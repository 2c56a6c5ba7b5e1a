import type { FileTree, Packaging } from "../../../artifact/file-tree.js";
import { ROOT } from "../../../artifact/paths.js";
import type { FolderNames, RouteName, Step } from "../../../domain/manifest.js";
import { PACKAGE_ROUTES } from "../../routes/index.js";
import type { Found, Package } from "../../routes/route.js";
import { wholeFolder } from "../../routes/whole-folder.js";

const ROUTE_OF: Record<Packaging, RouteName> = { npm: "npm", wheel: "python", crate: "cargo", mcpb: "mcpb" };
const UNPACKED: Step = { rule: "is unpacked from the published archive" };
const NOT_BUILT = /^(?:tests|benches|examples)\//;

/** The one target of a published archive. Its packer's filters have run already, so they hide nothing now. */
export function publishedTarget(tree: FileTree, packaging: Packaging, folders: FolderNames): Found {
  const route = ROUTE_OF[packaging];
  const declared = declaredPackage(tree, route, folders);
  const whole = { ...wholeFolder(ROOT, "installed", UNPACKED), name: declared?.name };
  if (packaging !== "crate" || declared === undefined) return { route, pkg: whole };
  const crate: Package = {
    ...whole,
    install(ledger) {
      declared.install(ledger);
      for (const path of tree.paths) if (!NOT_BUILT.test(path)) ledger.installed(path, UNPACKED);
    },
    leavesOut: (path) => declared.leavesOut(path),
  };
  return { route, pkg: crate };
}

function declaredPackage(tree: FileTree, name: RouteName, folders: FolderNames): Package | undefined {
  try {
    const packages = PACKAGE_ROUTES.find((route) => route.name === name)?.discover(tree, folders, []);
    return packages?.find(({ root }) => root === ROOT);
  } catch {
    return undefined;
  }
}
