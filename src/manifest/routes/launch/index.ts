import type { FileTree } from "../../../artifact/file-tree.js";
import { parentOf } from "../../../artifact/paths.js";
import type { Step } from "../../../domain/manifest.js";
import { isReadme } from "../../documents/readme/readmes.js";
import type { Books } from "../../effects/ledger.js";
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
  discover: (tree) => CONFIGS.flatMap(([name, read]) => tree.named(name).flatMap((file) => launcher(tree, file, read))),
};

/** Which READMEs are installed is only known once the other routes are done. */
export function followReadmeLaunches(books: Books): void {
  const { tree, marks } = books;
  const readmes = tree.paths.filter((path, index) => marks.installed[index] && isReadme(path));
  for (const { root, install } of readmes.flatMap((file) => launcher(tree, file, launchesInReadme))) {
    books.record({ route: "launch", target: root }, root, install);
  }
}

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
          followLaunch(launch, { rule: "launch command", file, line: launch.line }, ledger.launched());
        }
      },
      leavesOut: () => NOT_RUN,
    },
  ];
}
