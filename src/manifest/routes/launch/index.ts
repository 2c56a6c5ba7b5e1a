import { parentOf } from "../../../artifact/paths.js";
import type { Step } from "../../../domain/manifest.js";
import { causeOf } from "../../tree/budget.js";
import { isReadme } from "../../tree/readmes.js";
import type { Tree } from "../../tree/tree.js";
import { nearestBuilder } from "../dependencies.js";
import type { Package, Route } from "../route.js";
import { wholeFolder } from "../whole-folder.js";
import { type Launch, launchesInJson, launchesInReadme, launchesInSmithery } from "./commands.js";
import { followLaunch } from "./follow.js";

type Reader = (text: string) => Launch[];

const CONFIGS: readonly [name: string, read: Reader][] = [
  [".mcp.json", launchesInJson],
  ["server.json", launchesInJson],
  ["smithery.yaml", launchesInSmithery],
  ["smithery.yml", launchesInSmithery],
];
const NOT_RUN: Step = { rule: "no launch command runs it or refers to it" };

/** What an MCP client starts from a clone. It adds files and makes no target. */
export const launchRoute: Route = {
  name: "launch",
  discover: (tree, _folders, earlier) =>
    [
      ...CONFIGS.flatMap(([name, read]) => tree.named(name).flatMap((file) => launcher(tree, file, read))),
      ...tree.paths.filter(isReadme).flatMap((file) => readmeLauncher(tree, file)),
      // What it starts may have to be built first.
    ].map((pkg) => ({ ...pkg, dependencies: [nearestBuilder(earlier, pkg.root) ?? []].flat() })),
};

export function readmeLauncher(tree: Tree, file: string): Package[] {
  return launcher(tree, file, launchesInReadme).map((pkg) => ({ ...pkg, onlyWith: file }));
}

function launcher(tree: Tree, file: string, read: Reader): Package[] {
  const root = parentOf(file);
  let launches: Launch[];
  try {
    launches = read(tree.textIfAny(file));
  } catch (error) {
    return [{ ...wholeFolder(root, { rule: "cannot be parsed", file }, causeOf(error)), addsOnly: true }];
  }
  if (launches.length === 0) return [];
  return [
    {
      root,
      // A configuration in examples/ is an example.
      unpublishable: true,
      addsOnly: true,
      dependencies: [],
      install(ledger) {
        ledger.installed(file, { rule: "holds a launch command", file });
        for (const launch of launches) {
          followLaunch(launch, { rule: "launch command", file, line: launch.line }, ledger.launched());
        }
      },
      leavesOut: () => NOT_RUN,
    },
  ];
}
