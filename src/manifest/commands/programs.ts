import { nameOf } from "../../artifact/paths.js";
import { mayReachArguments, noteVariable } from "../effects/handed.js";
import { locate } from "../effects/locate.js";
import { because, startingFrom } from "../effects/site.js";
import { absolute, SUPPLIED } from "../effects/text.js";
import { localBins } from "../languages/javascript/workspaces.js";
import { type Call, type Printed, runUnknownTool, spend } from "../languages/shell/call.js";
import { actionOf, argumentsOf, toolNamed, unlistedValues } from "../tools/table.js";
import { type Action, OPEN_NO_FILE } from "../tools/tool.js";
import { HANDLERS } from "./handlers.js";
import { runFile } from "./interpreters.js";
import { followUnreadTasks } from "./unread-tasks.js";

/** No flag of these can name a file that is read: they open none, or look at every flag themselves. */
const ACCOUNTS_FOR_FLAGS: ReadonlySet<Action> = new Set([...OPEN_NO_FILE, "bundler", "tsc", "typedoc"] as const);

/** Finds what one command is: a file of the tree, a tool of the table, or unknown. */
export function dispatch([program, ...args]: readonly string[], outer: Call): Printed {
  if (!program) return [];
  spend(outer, args);
  const name = nameOf(program)
    .replace(/\.(exe|cmd)$/, "")
    .replace(/^(python|pip)[\d.]+$/, "$1");
  const call = withRule({ ...startingFrom(outer, program), depth: outer.depth + 1 }, name);
  const { tree, root } = call.ledger;

  const installed = /(?:^|\/)node_modules\/(?:\.bin\/|(?:@[^/]+\/)?([^/]+)\/)/.exec(program);
  const isPath = /[/\\]|\.(?:[cm]?js|sh|bat|cmd|ps1)$/.test(program);
  if (isPath && locate(tree, program, call.cwd, root).paths.length > 0) return void runFile(program, args, call);
  if (runLocalBin(name, args, call)) return undefined;

  const known = (installed ? [name.replace(/\.[cm]?js$/, ""), installed[1] ?? ""] : [name]).find(toolNamed);
  const action = known && actionOf(known, args);
  if (known && action) {
    if (action === "node" || action === "python") noteEnvironment(call);
    if (!ACCOUNTS_FOR_FLAGS.has(action)) mayReachArguments(unlistedValues(known, args), call);
    const printed = HANDLERS[action](args, call, known);
    return Array.isArray(printed) ? printed : undefined;
  }
  if (known) followUnreadTasks(known, args, call);
  const isQuery = args.length === 1 && /^--?(version|help)$/.test(args[0] as string);
  if (program === SUPPLIED || isQuery) mayReachArguments([program, ...args].slice(Number(isQuery)), call);
  else if (isPath && !installed && !program.startsWith("/")) runFile(program, args, call);
  else runUnknownTool(args, call, known ? [name, ...argumentsOf(known, args).operands.slice(0, 1)].join(" ") : name);
  return undefined;
}

/** A relative path in the environment starts from the folder of the program that uses it, wherever it was set. */
function noteEnvironment(call: Call): void {
  for (const [name, values] of call.variables) {
    const relative = name.startsWith("npm_") ? [] : values.filter((value) => /^[\w.]/.test(value));
    if (relative.length > 0 && call.ledger.firstTime("environment", call.cwd, name, ...relative))
      noteVariable(name, relative, call);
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
