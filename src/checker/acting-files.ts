import type { FileTree } from "../artifact/file-tree.js";
import { isProse, isReleaseConfig, mayRunByItself, publishes, runsByItself, withoutComments } from "./acting-rules.js";
import { filesNamedIn, withPackageScripts } from "./named-files.js";
import type { PathRules } from "./roles.js";

const SHELL_SCRIPT = /\.(?:sh|bash|zsh|ps1|bat|cmd)$/i;
const SCRIPT = /\.(?:sh|bash|zsh|ps1|bat|cmd|[cm]?[jt]s|py|rb|pl|go|rs|ya?ml)$|(?:^|\/)[^./]+$/i;
/** Settings for tests and linters are named by release workflows without taking part in the release. */
const TOOL_SETTINGS = /\.config\.\w+$/;

/** The files that publish the artifact or run when its folder is opened, each with a sentence that says which. */
export function findActingFiles(tree: FileTree, rules: PathRules): Map<string, string> {
  const textOf = (path: string): string => withPackageScripts(withoutComments(tree.text(path) ?? ""), path, tree);
  const isAutomation = (path: string): boolean =>
    SCRIPT.test(path) &&
    (SHELL_SCRIPT.test(path) ||
      rules.rolesOf(path).some((role) => role === "ci_or_editor_config" || role === "maintainer_tooling"));

  const publishing = new Map<string, string>();
  const callers = new Map<string, string[]>();
  const callees = new Map<string, string[]>();
  for (const path of tree.paths) {
    if (isReleaseConfig(path)) publishing.set(path, "publishes the artifact");
    else if (!isAutomation(path)) continue;
    const text = textOf(path);
    if (publishes(text)) publishing.set(path, "publishes the artifact");
    const named = [...filesNamedIn(text, path, tree)].filter((file) => isAutomation(file) && !TOOL_SETTINGS.test(file));
    callees.set(path, named);
    for (const file of named) callers.set(file, [...(callers.get(file) ?? []), path]);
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

  const selfRunning = new Map<string, string>();
  for (const path of tree.paths.filter(mayRunByItself)) {
    const text = tree.text(path);
    if (text === undefined || runsByItself(path, text))
      selfRunning.set(path, "runs by itself when the folder is opened");
  }
  spread(
    selfRunning,
    (path) => (isProse(path) ? [] : [...filesNamedIn(textOf(path), path, tree)].filter((file) => SCRIPT.test(file))),
    (path) => `is run by ${path} when the folder is opened`,
  );

  const acting = new Map([...publishing, ...selfRunning]);
  for (const [path, what] of acting) acting.set(tree.realPath(path) ?? path, what);
  return acting;
}

function spread(
  marked: Map<string, string>,
  next: (path: string) => string[],
  because: (path: string) => string,
): void {
  // A Map's iterator also visits what is added on the way.
  for (const path of marked.keys()) {
    for (const file of next(path)) if (!marked.has(file)) marked.set(file, because(path));
  }
}
