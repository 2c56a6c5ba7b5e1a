import type { FileTree } from "../artifact/file-tree.js";
import { childOf, nameOf, relativeTo } from "../artifact/paths.js";
import { isProse, isReleaseConfig, mayRunByItself, publishes, runsByItself, withoutComments } from "./acting-rules.js";
import { filesNamedIn } from "./named-files.js";
import type { PathRules } from "./roles.js";
import { withTasks } from "./task-runners.js";

const SHELL_SCRIPT = /\.(?:sh|bash|zsh|fish|nu|ps1|bat|cmd)$/i;
const OTHER_SCRIPT =
  /\.(?:[cm]?[jt]s|py|rb|pl|go|rs|groovy|mk|ya?ml|dockerfile)$|(?:^|\/)(?:[^./]+|tox\.ini|(?:docker|container|jenkins)file\.[\w-]+)$/i;
/** Settings for tests and linters are named by release workflows without taking part in the release. */
const TOOL_SETTINGS = /\.config\.\w+$/;

/** Each file with a sentence that says what it does. */
type Acts = Map<string, string>;

/** The files that publish the artifact or run when its folder is opened. */
export function findActingFiles(tree: FileTree, rules: PathRules): Acts {
  const acting = new Map([...findPublishing(tree, rules), ...findSelfRunning(tree)]);
  for (const [path, what] of acting) acting.set(tree.realPath(path) ?? path, what);
  return acting;
}

function findPublishing(tree: FileTree, rules: PathRules): Acts {
  const isAutomation = (path: string): boolean =>
    SHELL_SCRIPT.test(path) || (OTHER_SCRIPT.test(path) && rules.isUpkeep(path));

  const publishing: Acts = new Map();
  const callers = new Map<string, Set<string>>();
  const callees = new Map<string, string[]>();
  for (const path of tree.paths) {
    if (!isReleaseConfig(path) && !isAutomation(path)) continue;
    const text = commandsOf(path, tree);
    if (isReleaseConfig(path) || publishes(text)) publishing.set(path, "publishes the artifact");
    const named = [...filesNamedIn(text, path, tree)].filter((file) => isAutomation(file) && !TOOL_SETTINGS.test(file));
    callees.set(path, named);
    for (const file of named) callers.set(file, (callers.get(file) ?? new Set<string>()).add(path));
  }
  spread(
    publishing,
    (path) => callers.get(path) ?? [],
    (path) => `runs ${path}, which publishes the artifact`,
  );
  spread(
    publishing,
    (path) => callees.get(path) ?? [],
    (path) => `is run by ${path} to publish the artifact`,
  );
  return publishing;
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
      holdsCommands(path) ? [...filesNamedIn(commandsOf(path, tree), path, tree)].filter((file) => !isProse(file)) : [],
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

function commandsOf(path: string, tree: FileTree): string {
  return withoutComments(withTasks(withoutComments(tree.text(path) ?? ""), path, tree));
}

function spread(marked: Acts, next: (path: string) => Iterable<string>, because: (path: string) => string): void {
  // A Map's iterator also visits what is added on the way.
  for (const path of marked.keys()) {
    for (const file of next(path)) if (!marked.has(file)) marked.set(file, because(path));
  }
}
