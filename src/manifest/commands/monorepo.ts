import { childOf, parentOf } from "../../artifact/paths.js";
import { doubt, reach, reachAnything } from "../effects/site.js";
import { packagesAround } from "../languages/javascript/package-json.js";
import { workspaceRootsAround } from "../languages/javascript/workspaces.js";
import { type Call, type Handler, writesAnywhere } from "../languages/shell/call.js";
import { runLine } from "../languages/shell/interpret.js";
import { quoteWords } from "../tools/arguments.js";
import { argumentsOf } from "../tools/table.js";
import type { Action } from "../tools/tool.js";
import { compileGlob } from "../tree/glob/compile-glob.js";
import { type JsonObject, objectOf, readJsonc, stringsIn } from "../tree/jsonc.js";
import { selectMembers } from "./package-managers.js";
import { runPackageScript } from "./package-scripts.js";

/** Tools that run several scripts, or one script in several packages. */
export const MONOREPO_HANDLERS = {
  runAll,
  concurrently,
  perSystem: (_, call) => runMatching(`${call.why.rule}:*`, [], doubt(call)),
  turbo,
  lerna,
  nx,
} satisfies Partial<Record<Action, Handler>>;

function runAll(args: readonly string[], call: Call, tool: string): void {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  for (const task of argumentsOf(tool, args.slice(0, end)).operands) {
    const [pattern = "", ...words] = task.split(/\s+/).filter((word) => word !== "--");
    runMatching(
      pattern,
      words.flatMap((word) => (/^\{.*\}$/.test(word) ? args.slice(end + 1) : word)),
      call,
    );
  }
}

/** In these patterns a colon separates names as a slash does. */
function runMatching(pattern: string, args: readonly string[], call: Call): void {
  const glob = compileGlob(pattern.replaceAll(":", "/"));
  for (const script of packagesAround(call.ledger.tree, call.cwd)[0]?.scripts.keys() ?? []) {
    if (script === pattern || glob.matches(script.replaceAll(":", "/"))) runPackageScript(script, args, call);
  }
}

function concurrently(args: readonly string[], call: Call, tool: string): void {
  for (const line of argumentsOf(tool, args).operands) {
    const [, manager, script = "", rest = ""] = /^(npm|pnpm|yarn|bun|node):(\S+)(.*)$/s.exec(line) ?? [];
    const [start = "", end] = script.replace(/\(!.{0,255}\)/, "").split("*");
    if (manager === undefined) runLine(line, call);
    else if (end === undefined) runLine(`npm run ${quoteWords([script])} ${rest}`, call);
    else {
      for (const name of packagesAround(call.ledger.tree, call.cwd)[0]?.scripts.keys() ?? []) {
        if (name.startsWith(start) && name.endsWith(end)) runPackageScript(name, [], call);
      }
    }
  }
}

function turbo(args: readonly string[], call: Call, tool: string): void {
  const { operands, values } = argumentsOf(tool, args);
  runTasks(operands, values("--filter -F"), call);
}

function lerna(args: readonly string[], call: Call, tool: string): void {
  const { operands, values } = argumentsOf(tool, args);
  const [command, ...rest] = operands;
  if (command === "run") runTasks(rest.slice(0, 1), values("--scope"), call);
  if (command === "bootstrap") runLine("npm install", call);
  if (command === "exec") for (const place of selectMembers(values("--scope"), call)) runLine(rest.join(" "), place);
}

function nx(args: readonly string[], call: Call, tool: string): void {
  const { operands, values } = argumentsOf(tool, args);
  const tasks = [...operands, ...values("-t --target --targets")].flatMap((word) => [word, ...word.split(/[,:]/)]);
  const { tree } = call.ledger;
  // Plugins infer targets, and executors are programs of their own.
  const inferred = readJsonc(tree, childOf(call.cwd, "nx.json"))?.plugins;
  if (Array.isArray(inferred) && inferred.length > 0) reachAnything(call, "nx plugins are not modelled");
  const all = runTasks(tasks, [], doubt(call));
  for (const path of [...tree.named("project.json"), ...tree.named("package.json")]) {
    const project = readJsonc(tree, path);
    const targets = objectOf(project?.targets ?? objectOf(project?.nx).targets);
    for (const task of all.filter((name) => Object.hasOwn(targets, name))) {
      const target = objectOf(targets[task]);
      const { command, commands, cwd } = objectOf(target.options);
      const inner = { ...doubt(call), why: { rule: `nx target ${task}`, file: path, from: call.why } };
      const lines = stringsIn([target.command, command, commands]);
      for (const line of lines) {
        const script = `cd ${quoteWords([typeof cwd === "string" ? cwd : "."])}; ${line}`;
        runLine(script.replaceAll("{projectRoot}", parentOf(path)).replaceAll("{workspaceRoot}", "."), inner);
      }
      if (target.executor === undefined || lines.length > 0) continue;
      for (const value of [parentOf(path), ...stringsIn(target.options)]) reach(value, "compile", inner);
      writesAnywhere(call);
    }
  }
}

/** Runs tasks in the members that the filters select, and the tasks that they depend on in all members. */
function runTasks(tasks: readonly string[], filters: readonly string[], call: Call): string[] {
  const asked = tasks.map(taskName);
  for (const place of selectMembers(filters, call)) for (const task of asked) runPackageScript(task, [], place);
  const root = workspaceRootsAround(call.ledger.tree, call.cwd)[0] ?? call.cwd;
  const everywhere = [...selectMembers([], doubt(call)), { ...doubt(call), cwd: root }];
  const definitions = everywhere.flatMap((place) => Object.entries(taskDefinitions(place)));
  const needed = new Set<string>();
  const all = new Set(asked);
  for (const task of all) {
    for (const [name, definition] of definitions) {
      if (taskName(name) !== task) continue;
      for (const dependency of stringsIn(objectOf(definition).dependsOn).map(taskName)) {
        all.add(dependency);
        needed.add(dependency);
      }
    }
  }
  for (const place of everywhere) for (const task of needed) runPackageScript(task, [], place);
  return [...all];
}

function taskDefinitions({ ledger: { tree }, cwd }: Call): JsonObject {
  const read = (name: string): JsonObject => readJsonc(tree, childOf(cwd, name)) ?? {};
  const { tasks, pipeline } = { ...read("turbo.jsonc"), ...read("turbo.json") };
  return {
    ...objectOf(pipeline),
    ...objectOf(tasks),
    ...objectOf(read("nx.json").targetDefaults),
    ...objectOf(read("project.json").targets),
  };
}

/** `^build` and `web#build` both name `build`. */
function taskName(task: string): string {
  return task.slice(task.lastIndexOf("#") + 1).replace(/^\^/, "");
}
