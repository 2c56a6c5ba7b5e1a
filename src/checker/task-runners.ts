import type { FileTree } from "../artifact/file-tree.js";
import { ancestorsOf, childOf, nameOf } from "../artifact/paths.js";
import { TASK_RUNNERS } from "../manifest/tools/table.js";

interface Runner {
  /** Captures the task's name. */
  readonly call: RegExp;
  readonly files: readonly string[];
  tasksIn(text: string): Map<string, unknown>;
}

const PACKING = ["prepublishOnly", "prepack", "prepare", "postpack"];
const FLAGS = "(?: +-[\\w=-]+){0,4}";
const RUNNERS: readonly Runner[] = TASK_RUNNERS.map(([name, files]) => {
  const isPackage = files.includes("package.json");
  // `$(MAKE)` is how a Makefile says it, and `"script":` how an editor's task does.
  const program = String.raw`(?:\b${name}|\$\(${name.toUpperCase()}\))${FLAGS} +`;
  const start = isPackage ? `(?:${program}(?:run(?:-script)?${FLAGS} +)?|"script": *")` : program;
  return {
    call: new RegExp(String.raw`${start}([\w:./-]+)`, "g"),
    files,
    tasksIn: isPackage ? packageScripts : (text) => recipes(text, name),
  };
});

/** Most scripts call no runner, and are spared a search for each. */
const ANY_CALL = new RegExp(RUNNERS.map(({ call }) => call.source).join("|"));

/** Whether people run the file by a tool's name, as they do a Makefile. */
export function isTaskFile(path: string): boolean {
  const name = nameOf(path);
  return name !== "package.json" && RUNNERS.some(({ files }) => files.includes(name));
}

interface Task {
  readonly text: string;
  /** The offset of the call that leads to it. */
  readonly calledAt?: number;
}

/** The package scripts and recipes that `text` from `file` runs, however indirectly. */
export function tasksRunBy(text: string, file: string, tree: FileTree): Task[] {
  if (!ANY_CALL.test(text)) return [];
  const uncalled = new Map<Runner, Map<string, unknown>>();
  const reached: Task[] = [{ text }];
  for (const caller of reached) {
    for (const runner of RUNNERS) {
      for (const { 1: name, index } of caller.text.matchAll(runner.call)) {
        const tasks = uncalled.get(runner) ?? nearestTasks(runner, file, tree);
        uncalled.set(runner, tasks);
        for (const hook of [
          `pre${name}`,
          `${name}`,
          `post${name}`,
          ...(name === "publish" || name === "pack" ? PACKING : []),
        ]) {
          const task = tasks.get(hook);
          if (typeof task === "string") reached.push({ text: task, calledAt: caller.calledAt ?? index });
          tasks.delete(hook);
        }
      }
    }
  }
  return reached.slice(1);
}

function nearestTasks({ files, tasksIn }: Runner, file: string, tree: FileTree): Map<string, unknown> {
  const paths = ancestorsOf(file).flatMap((folder) => files.map((name) => childOf(folder, name)));
  const nearest = paths.find((path) => tree.indexOf(path) >= 0);
  return tasksIn((nearest && tree.text(nearest)) ?? "");
}

function packageScripts(text: string): Map<string, unknown> {
  try {
    return new Map(Object.entries(JSON.parse(text).scripts ?? {}));
  } catch {
    // The npm route already makes the folder of such a manifest unknown.
    return new Map();
  }
}

const RECIPE_HEAD = /^@?([\w./-]+)(?: [^\n:]*)?:(?!=)(.*)/;

/** Each recipe's indented lines, after a call for each of its prerequisites. */
function recipes(text: string, command: string): Map<string, string> {
  const tasks = new Map<string, string>();
  for (const block of text.split(/\n(?=[^\s#])/)) {
    const [head, name, prerequisites = ""] = RECIPE_HEAD.exec(block) ?? [];
    if (head === undefined || name === undefined) continue;
    const calls = prerequisites.replace(/#.*/, "").replace(/\S+/g, `${command} $&;`);
    tasks.set(name, `${tasks.get(name) ?? ""}\n${calls}${block.slice(head.length)}`);
  }
  return tasks;
}
