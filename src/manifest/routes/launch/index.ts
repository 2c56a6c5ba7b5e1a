import type { FileTree } from "../../../artifact/file-tree.js";
import { parentOf, ROOT } from "../../../artifact/paths.js";
import type { Step } from "../../../domain/manifest.js";
import { readmesIn } from "../../readme/readmes.js";
import type { Package, Route } from "../../route.js";
import { wholeFolder } from "../../whole-folder.js";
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
  discover(tree, _folders, earlier) {
    const roots = new Set([ROOT, ...earlier.map(({ pkg }) => pkg.root)]);
    const readmes = [...roots].flatMap((root) => readmesIn(tree, root));
    return [
      ...CONFIGS.flatMap(([name, read]) => tree.named(name).flatMap((file) => launcher(tree, file, read))),
      ...readmes.flatMap((file) => launcher(tree, file, launchesInReadme)).map((pkg) => ({ ...pkg, hosted: true })),
    ];
  },
};

function launcher(tree: FileTree, file: string, read: Reader): Package[] {
  const root = parentOf(file);
  let launches: Launch[];
  try {
    launches = read(tree.text(file) ?? "");
  } catch {
    return [{ ...wholeFolder(root, "unknown", { rule: "cannot be parsed", file }), addsOnly: true }];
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
          followLaunch(launch, { rule: "launch command", file, line: launch.line }, ledger.atRuntime());
        }
      },
      leavesOut: () => NOT_RUN,
    },
  ];
}
