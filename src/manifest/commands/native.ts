import { ancestorsOf, childOf, ROOT } from "../../artifact/paths.js";
import { locate } from "../effects/locate.js";
import { doubt, reach } from "../effects/site.js";
import {
  type Call,
  type Handler,
  runProgram,
  runUnknownTool,
  writes,
  writesAnywhere,
} from "../languages/shell/call.js";
import { runLine } from "../languages/shell/interpret.js";
import { argumentsOf } from "../tools/table.js";
import type { Action } from "../tools/tool.js";
import { buildWithGyp } from "./gyp.js";
import { followUnreadTasks } from "./unread-tasks.js";

export const NATIVE_HANDLERS = {
  cargo: buildWith("cargo"),
  go: buildWith("go"),
  rustAddon: buildRustAddon,
  afterDashes: (args, call) => runProgram(args.slice(args.indexOf("--") + 1), call),
  gyp: (args, call, name) => {
    buildWithGyp(args, call);
    // It runs its operand in place of a build, when no binary fits.
    for (const line of name.startsWith("node-gyp-build") ? args : []) runLine(line, doubt(call));
  },
  compile,
} satisfies Partial<Record<Action, Handler>>;

function buildWith(tool: "cargo" | "go"): Handler {
  return (args, call) => {
    // Cargo hands a subcommand that it lacks to a program of that name.
    followUnreadTasks(`${tool}-${args[0]}`, args.slice(1), call);
    call.ledger.start({ kind: "build", tool, args, cwd: call.cwd }, call.why);
    writesAnywhere(call);
  };
}

function buildRustAddon(args: readonly string[], call: Call, name: string): void {
  const places = "--manifest-path -m --cargo-cwd --cwd";
  const { operands, values, has } = argumentsOf(name, args);
  writesAnywhere(call);
  if (has("-p --package")) {
    runProgram(["cargo", "build", ...values("-p --package").flatMap((crate) => ["-p", crate])], call);
    return;
  }
  const { tree, root } = call.ledger;
  const given = [...values(places), ...(name === "wasm-pack" ? operands.slice(1, 2) : [])];
  const crates = given.flatMap((value) => locate(tree, value, call.cwd, root).paths);
  const nearest = [call.cwd, childOf(call.cwd, "native"), ...ancestorsOf(call.cwd)].find((folder) =>
    tree.kind(childOf(folder, "Cargo.toml")),
  );
  if (crates.length === 0 && nearest !== undefined) crates.push(nearest);
  if (crates.length === 0) runUnknownTool(args, call, name);
  for (const crate of crates) call.ledger.start({ kind: "build", tool: "crate", args: [crate], cwd: ROOT }, call.why);
}

function compile(args: readonly string[], call: Call, name: string): void {
  const { operands, values } = argumentsOf(name, args);
  for (const value of [...operands, ...values("-include")]) reach(value.replace(/^@/, ""), "compile", call);
  for (const value of values("-o")) writes(value, call);
}
