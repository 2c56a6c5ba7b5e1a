import { nameOf } from "../../artifact/paths.js";
import { locate } from "../effects/locate.js";
import { because, doubt, reach, reachAnything, useOfHandedPath } from "../effects/site.js";
import { ANY, absolute, describeValue, SUPPLIED, unanchored } from "../effects/text.js";
import { localBins } from "../languages/javascript/workspaces.js";
import { type Call, mayGoOn, type Printed, type Tool, writesAnywhere } from "../languages/shell/call.js";
import { pathsInWord } from "../tools/arguments.js";
import { javascriptBuilders } from "./builders/index.js";
import { fileTools } from "./files.js";
import { inertTools } from "./inert.js";
import { interpreters, runFile } from "./interpreters.js";
import { makeTools } from "./make.js";
import { monorepoTools } from "./monorepo.js";
import { nativeTools } from "./native.js";
import { packageManagers } from "./package-managers.js";
import { pathTools } from "./paths.js";
import { pythonTools } from "./python.js";
import { wrappers } from "./wrappers.js";

// These modules call back into this one, so their tables are only asked for once all have loaded.
let tools: ReadonlyMap<string, Tool> | undefined;

function toolNamed(name: string): Tool | undefined {
  tools ??= new Map(
    [
      inertTools,
      pathTools,
      fileTools,
      wrappers,
      interpreters,
      packageManagers,
      monorepoTools,
      makeTools,
      nativeTools,
      pythonTools,
      javascriptBuilders,
    ].flatMap((list) => list()),
  );
  return tools.get(name);
}

/** Follows one command, given as words. */
export function runProgram([program, ...args]: readonly string[], outer: Call): Printed {
  if (!program || !mayGoOn(outer)) return [];
  const name = nameOf(program)
    .replace(/\.(exe|cmd)$/, "")
    .replace(/^(python|pip)[\d.]+$/, "$1");
  const call = withRule({ ...outer, depth: outer.depth + 1 }, name);
  const { tree, root } = call.ledger;
  const installed = /(?:^|\/)node_modules\/(?:\.bin\/|(?:@[^/]+\/)?([^/]+)\/)/.exec(program);
  const isPath = /[/\\]|\.(?:[cm]?js|sh|bat|cmd|ps1)$/.test(program);
  if (isPath && locate(tree, program, call.cwd, root).paths.length > 0) return void runFile(program, args, call);
  if (runLocalBin(name, args, call)) return undefined;

  const stem = name.replace(/\.[cm]?js$/, "");
  const tool = installed ? (toolNamed(stem) ?? toolNamed(installed[1] ?? "")) : toolNamed(name);
  if (tool) {
    const printed = tool(args, call, stem);
    return Array.isArray(printed) ? printed : undefined;
  }
  const isQuery = args.length === 1 && /^--?(version|help)$/.test(args[0] as string);
  if (program === SUPPLIED || isQuery) mayReachArguments(args, call);
  else if (isPath && !installed && !program.startsWith("/")) runFile(program, args, call);
  else runUnknownTool(args, call, name);
  return undefined;
}

export function runUnknownTool(args: readonly string[], call: Call, name: string): void {
  reachAnything(call, `runs ${describeValue(name).slice(0, 40)}, which is not modelled`);
  mayReachArguments(args, call);
  writesAnywhere(call);
}

/** For a program that may do anything with the paths that it is given. */
export function mayReachArguments(args: readonly string[], call: Call): void {
  for (const value of args.flatMap(pathsInWord)) reach(value, useOfHandedPath(value), doubt(call));
}

/** A path in the environment is handed to every program that is started. */
export function noteVariable(name: string, values: readonly string[], call: Call): void {
  if (/^(\w+_)?(ENV|MODE|TARGET|PROFILE|LEVEL)$|^(CI|DEBUG|IFS)$/.test(name) && name !== "BASH_ENV") return;
  const site = doubt(because(call, `sets ${name}`));
  // Programs and start-up files run; of a search path only the folder's own files can.
  const runs = /^(PATH|NODE_OPTIONS|BASH_ENV)$/.test(name);
  for (const value of values.flatMap((text) => text.split(/\s+/)).flatMap(pathsInWord)) {
    if (value === ANY && !/PATH|DIR|FILE|ROOT|SRC|SOURCE|ENTRY|INPUT|CONFIG/.test(name)) continue;
    // Of a folder on a module path, only what is imported is used.
    const handed = /^(PYTHON|NODE_)PATH$/.test(name) ? unanchored(value) : value;
    reach(name === "PATH" ? `${value}/*` : handed, runs ? "run" : useOfHandedPath(value), site);
  }
}

/** A step in a script file is named after its command. One in a manifest keeps the script's name. */
function withRule(call: Call, name: string): Call {
  return call.why.rule === "shell" ? because(call, name) : call;
}

/** Runs a command that a package in the tree provides. */
function runLocalBin(name: string, args: readonly string[], call: Call): boolean {
  const bins = localBins(call.ledger.tree, call.cwd, name).map(absolute);
  for (const bin of bins) runFile(bin, args, call, "javascript");
  // The registry's package of that name may be meant, as when a bundler is built with its last release.
  return bins.length > 0 && toolNamed(name) === undefined;
}
