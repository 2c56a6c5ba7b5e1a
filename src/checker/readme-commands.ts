import type { FileTree } from "../artifact/file-tree.js";
import { childOf, nameOf, parentOf } from "../artifact/paths.js";
import type { ManifestFile } from "../domain/manifest.js";
import { TASK_RUNNERS } from "../manifest/tools/table.js";
import { filesNamedIn } from "./named-files.js";
import { tasksRunBy } from "./task-runners.js";

const README = /^readme(?:\.|$)/i;
const LINK = /\[[^[\]\n]*\]\([^()\n]*\)/g;
const ASKS_TO_RUN = /\b(?:run|execute|install|launch|start|download)/i;
const TASK_FILES = TASK_RUNNERS.filter(([, files]) => !files.includes("package.json")).map(
  ([name, files]) => [new RegExp(`(?:^|[\`$]|&&)[ \\t]{0,12}(?:sudo )?${name}\\b`, "m"), files] as const,
);

/** The files that an installed README tells people to run, each with that README. */
export function findReadmeCommands(tree: FileTree, files: readonly ManifestFile[]): Map<string, string> {
  const told = new Map<string, string>();
  for (const { path, status } of files) {
    if (status === "outside" || !README.test(nameOf(path))) continue;
    const text = withoutMereLinks(tree.text(path) ?? "");
    const taskFiles = TASK_FILES.flatMap(([command, names]) => (command.test(text) ? names : []));
    for (const name of taskFiles) told.set(childOf(parentOf(path), name), path);
    const commands = [text, ...tasksRunBy(text, path, tree).map((task) => task.text)].join("\n");
    for (const file of filesNamedIn(commands, path, tree).keys()) told.set(file, path);
  }
  return told;
}

function withoutMereLinks(text: string): string {
  return text
    .split("\n")
    .map((line) => (ASKS_TO_RUN.test(line) ? line : line.replace(LINK, "")))
    .join("\n");
}
