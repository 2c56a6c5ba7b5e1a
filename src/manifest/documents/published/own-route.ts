import type { Packaging } from "../../../artifact/file-tree.js";
import { ROOT } from "../../../artifact/paths.js";
import type { RouteName, Step } from "../../../domain/manifest.js";
import { PACKAGE_ROUTES } from "../../routes/index.js";
import type { Found, Package } from "../../routes/route.js";
import { wholeFolder } from "../../routes/whole-folder.js";
import type { Tree } from "../../tree/tree.js";

const ROUTE_OF: Record<Packaging, RouteName> = { npm: "npm", wheel: "python", crate: "cargo", mcpb: "mcpb" };
const UNPACKED: Step = { rule: "is unpacked from the published archive" };
const NOT_BUILT = /^(?:tests|benches|examples)\//;

/** The one target of a published archive. Its packer's filters have run already, so they hide nothing now. */
export function publishedTarget(tree: Tree, packaging: Packaging): Found {
  const route = ROUTE_OF[packaging];
  const declared = declaredPackage(tree, route);
  const whole = { ...wholeFolder(ROOT, UNPACKED), name: declared?.name };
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

function declaredPackage(tree: Tree, name: RouteName): Package | undefined {
  const route = PACKAGE_ROUTES.find((each) => each.name === name);
  return tree.meter.measure(() => route?.discover(tree, tree.folders, []).find(({ root }) => root === ROOT)).value;
}
