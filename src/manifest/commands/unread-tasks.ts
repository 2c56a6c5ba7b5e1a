import { parse } from "smol-toml";
import { ancestorsOf, childOf, joinPath, nameOf, parentOf } from "../../artifact/paths.js";
import { doubt, foldersNamed } from "../effects/site.js";
import { SUPPLIED } from "../effects/text.js";
import { findMentions } from "../effects/unread-code.js";
import { type Call, isFirstVisit } from "../languages/shell/call.js";
import { runLine } from "../languages/shell/interpret.js";
import { wordsOf } from "../tools/arguments.js";
import { toolNamed } from "../tools/table.js";
import { type JsonObject, objectOf, stringsIn } from "../tree/jsonc.js";
import { lineWith } from "../tree/lines.js";
import { perTree, type Tree } from "../tree/tree.js";
import { readYaml } from "../tree/yaml.js";

const NO_COMMAND = /^(?:desc|description|summary|help|sources|generates|outputs|dir|cwd)$/;

/** The files with the tasks of a runner that is not modelled, from the nearest folder that has any. */
export function unreadTaskFiles(tree: Tree, name: string, cwd: string): string[] {
  const names = wordsOf(toolNamed(name)?.unreadTasks ?? "");
  const filesIn = (folder: string): string[] =>
    names.map((each) => childOf(folder, each)).filter((path) => tree.indexOf(path) >= 0);
  if (names.length === 0) return [];
  return [cwd, ...ancestorsOf(cwd)].map(filesIn).find((files) => files.length > 0) ?? [];
}

/** Any text of the tasks that are asked for may be a command. A file that is no data is searched for paths. */
export function followUnreadTasks(name: string, args: readonly string[], outer: Call): void {
  const { tree } = outer.ledger;
  const files = new Set(unreadTaskFiles(tree, name, outer.cwd));
  const goals = new Set(args.flatMap((word) => [word, ...word.split(":")]));
  for (const path of files) {
    if (!isFirstVisit(outer, path, name, ...args)) continue;
    const call = doubt({ ...outer, cwd: parentOf(path), depth: outer.depth + 1 });
    const mention = (text: string): void => findMentions({ path, text, cwd: call.cwd, why: call.why }, call.ledger);
    const settings = settingsOf(tree, name, path);
    call.ledger.installed(path, call.why);
    if (!settings) mention(tree.textIfAny(path));
    const tasks = tasksIn(settings);
    const asked = new Set(tasks.filter(([task]) => goals.has(task) || (args.length === 0 && task === "default")));
    for (const [task, body] of asked) {
      const words = new Set([`pre_${task}`, `post_${task}`, ...stringsIn(body).flatMap((text) => text.split(/\s+/))]);
      for (const word of words) for (const part of word.split(":")) goals.add(part);
      tree.spend(tasks.length);
      for (const other of tasks) if (words.has(other[0])) asked.add(other);
      const why = { rule: `task ${task}`, file: path, line: lineWith(tree.textIfAny(path), task), from: call.why };
      const { dir, cwd = dir } = objectOf(body);
      for (const folder of foldersNamed(filledIn(stringsIn(cwd)[0] ?? "."), call))
        for (const line of commandsIn(body)) runLine(filledIn(line), { ...call, cwd: folder, why });
    }
    // What a task is given in a variable is only a hole in its commands.
    for (const scope of [settings, ...[...asked].map(([, body]) => body)].map(objectOf))
      mention(stringsIn([scope.vars, scope.env]).join("\n"));
    for (const included of stringsIn(settings?.includes).flatMap((each) => joinPath(call.cwd, each) ?? []))
      for (const file of [included, ...unreadTaskFiles(tree, name, included)])
        if (tree.indexOf(file) >= 0) files.add(file);
  }
}

export function taskNames(tree: Tree, name: string, path: string): string[] {
  return tasksIn(settingsOf(tree, name, path)).map(([task]) => task);
}

/** Undefined for code, and for data that cannot be parsed. Of a pyproject.toml, only the runner's own table. */
const settingsOf = perTree((tree, name: string, path: string): JsonObject | undefined => {
  const text = tree.textIfAny(path);
  try {
    const data = path.endsWith(".toml") ? parse(text) : /\.ya?ml$/.test(path) ? readYaml(text) : undefined;
    if (nameOf(path) !== "pyproject.toml") return data === undefined ? undefined : objectOf(data);
    const tables = Object.entries(objectOf(objectOf(data).tool));
    return objectOf(tables.find(([tool]) => tool.startsWith(name))?.[1]);
  } catch {
    return undefined;
  }
});

function tasksIn(settings: unknown): [name: string, body: unknown][] {
  return Object.entries(objectOf(settings)).flatMap(([key, value]) =>
    key === "tasks" || key === "scripts" ? Object.entries(objectOf(value)) : tasksIn(value),
  );
}

function commandsIn(body: unknown): string[] {
  if (typeof body === "string") return [body];
  return Object.entries(typeof body === "object" ? (body ?? {}) : {}).flatMap(([key, value]) =>
    NO_COMMAND.test(key) ? [] : commandsIn(value),
  );
}

function filledIn(text: string): string {
  return text.replace(/\{\{[^{}]{0,200}\}\}/g, SUPPLIED);
}
