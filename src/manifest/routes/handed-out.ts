import { isWithin } from "../../artifact/paths.js";
import { startCall } from "../commands/index.js";
import type { Why } from "../effects/effect.js";
import type { Ledger } from "../effects/ledger.js";
import { SUPPLIED } from "../effects/text.js";
import { runCommandOf } from "../languages/shell/interpret.js";
import { isCheck } from "../tools/checks.js";
import { whyAside } from "../tree/side-folders.js";
import type { Tree } from "../tree/tree.js";
import { isBuilding, nearestBuilder } from "./dependencies.js";
import type { Found } from "./route.js";

// What the routes share that hand out the products of other packages: a clone, a release and an action.

/** The packages that may be built for something at `root`: the nearest, and those below that anyone could want. */
export function buildersFor(tree: Tree, earlier: readonly Found[], root: string): string[] {
  const below = earlier.filter(
    ({ route, pkg }) =>
      (["maven", "gradle", "nuget"].includes(route) || (isBuilding(route) && (!pkg.unpublishable || pkg.hasProgram))) &&
      isWithin(root, pkg.root) &&
      !whyAside(tree.folders, pkg.root, true),
  );
  return [...new Set([nearestBuilder(earlier, root) ?? [], ...below.map(({ pkg }) => pkg.root)].flat())];
}

/** Follows shell lines from a file of settings, less the tests and linters that they start. */
export function followSteps(
  text: string,
  why: Why & { file: string },
  { ledger, cwd, variables = [] }: { ledger: Ledger; cwd: string; variables?: [name: string, values: string[]][] },
): void {
  const call = startCall({ ledger, cwd, why });
  Object.assign(call.session, { skips: isCheck, isRelease: true });
  const lines = text.replace(/\$?\{\{[^{}]{0,200}\}\}/g, SUPPLIED);
  runCommandOf(why.file, lines, { ...call, variables: new Map(variables) });
}
