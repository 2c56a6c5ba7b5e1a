import type { FileTree } from "../artifact/file-tree.js";
import { childOf, nameOf, relativeTo } from "../artifact/paths.js";
import {
  type Acts,
  isProse,
  mayRunByItself,
  OTHER_SCRIPT,
  runsByItself,
  SHELL_SCRIPT,
  spread,
} from "./acting-rules.js";
import { Automation } from "./automation.js";
import { findReleaseFiles } from "./release-files.js";
import type { PathRules } from "./roles.js";

/** The files that make a release or could change one, or that run when the folder is opened. */
export function findActingFiles(tree: FileTree, rules: PathRules): Acts {
  const acting = new Map([...findReleaseFiles(tree, rules), ...findSelfRunning(tree)]);
  for (const [path, what] of acting) acting.set(tree.realPath(path) ?? path, what);
  return acting;
}

function findSelfRunning(tree: FileTree): Acts {
  const selfRunning: Acts = new Map();
  for (const path of tree.paths.concat(throughHiddenLinks(tree)).filter(mayRunByItself)) {
    const text = tree.text(path);
    if (text === undefined || runsByItself(path, text))
      selfRunning.set(path, "runs by itself when the folder is opened");
  }
  const holdsCommands = (path: string): boolean =>
    !isProse(path) && (mayRunByItself(path) || SHELL_SCRIPT.test(path) || OTHER_SCRIPT.test(path));
  spread(
    selfRunning,
    // An interpreter runs a file of any name: `node fonts/a.woff2`.
    (path) =>
      holdsCommands(path) ? [...new Automation(path, tree).named.keys()].filter((file) => !isProse(file)) : [],
    (path) => `is run by ${path} when the folder is opened`,
  );
  return selfRunning;
}

/** The paths under which an editor finds files when a folder such as `.claude` is a link. */
function throughHiddenLinks(tree: FileTree): string[] {
  return tree.symlinks
    .flatMap((link) => {
      const folder = nameOf(link).startsWith(".") ? tree.realPath(link) : undefined;
      return folder !== undefined && tree.kind(folder) === "folder" ? [{ link, folder }] : [];
    })
    .flatMap(({ link, folder }) => tree.filesUnder(folder).map((path) => childOf(link, relativeTo(folder, path))));
}
