import { parse as parseToml } from "smol-toml";
import { ancestorsOf, childOf, parentOf } from "../../artifact/paths.js";
import { followEnvironmentFile } from "../effects/handed.js";
import { doubt } from "../effects/site.js";
import { reachModule } from "../languages/javascript/reach-module.js";
import { readTsconfig } from "../languages/javascript/tsconfig.js";
import { type Call, isFirstVisit } from "../languages/shell/call.js";
import { runLine } from "../languages/shell/interpret.js";
import { quoteWords } from "../tools/arguments.js";
import { Unreadable } from "../tree/budget.js";
import { objectOf, readJsonc, stringsIn } from "../tree/jsonc.js";
import type { Tree } from "../tree/tree.js";
import { runPackageScript } from "./package-scripts.js";

/** Bun and ts-node load the modules that their settings name before the script. */
export function followPreloads(runtime: string, call: Call): void {
  const { tree } = call.ledger;
  const load = (file: string, specifiers: unknown): void => {
    const site = doubt({ ...call, why: { rule: `${runtime} preloads it`, file, from: call.why } });
    for (const specifier of stringsIn(specifiers)) reachModule(specifier, parentOf(file), "run", site);
  };
  if (runtime === "bun") {
    const file = childOf(call.cwd, "bunfig.toml");
    load(file, readToml(tree, file).preload);
    followEnvironmentFile(".env", call);
  } else if (runtime.startsWith("ts-node")) {
    for (const file of readTsconfig(tree, childOf(call.cwd, "tsconfig.json")).sources)
      load(file, objectOf(readJsonc(tree, file)?.["ts-node"]).require);
  }
}

/** A task is in the nearest deno.json, or else among the scripts of package.json. */
export function runDenoTask([name = "", ...args]: readonly string[], call: Call): void {
  const { tree } = call.ledger;
  const files = [call.cwd, ...ancestorsOf(call.cwd)].flatMap((folder) =>
    ["deno.json", "deno.jsonc"].map((each) => childOf(folder, each)),
  );
  const file = files.find((path) => Object.hasOwn(objectOf(readJsonc(tree, path)?.tasks), name));
  if (file === undefined) runPackageScript(name, args, call);
  if (file === undefined || !isFirstVisit(call, file, name, ...args)) return;
  const task = objectOf(readJsonc(tree, file)?.tasks)[name];
  const inner = { ...call, cwd: parentOf(file), why: { rule: `task ${name}`, file, from: call.why } };
  call.ledger.installed(file, inner.why);
  for (const other of stringsIn(objectOf(task).dependencies)) runDenoTask([other], { ...inner, depth: call.depth + 1 });
  for (const line of stringsIn(objectOf(task).command ?? (typeof task === "string" ? task : [])))
    runLine(`${line} ${quoteWords(args)}`, inner);
}

function readToml(tree: Tree, file: string): Record<string, unknown> {
  const text = tree.textIfAny(file);
  try {
    return parseToml(text);
  } catch {
    throw new Unreadable(`${file} is not valid TOML`);
  }
}
