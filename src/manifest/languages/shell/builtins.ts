import { noteVariable } from "../../commands/programs.js";
import { locate } from "../../effects/locate.js";
import { because, doubt, reachAnything } from "../../effects/site.js";
import { ANY, ELSEWHERE, SUPPLIED, union } from "../../effects/text.js";
import { parseArguments } from "../../tools/arguments.js";
import { runCopies } from "../javascript/copied-code.js";
import { runSourced, runText, type Shell } from "./interpret.js";
import { foldersNamed } from "./state.js";
import { fieldsOf } from "./words.js";

type Builtin = (args: readonly string[], shell: Shell) => void;

const BUILTINS = new Map<string, Builtin>([
  ["cd", changeFolder],
  ["pushd", pushFolder],
  ["popd", popFolder],
  [".", source],
  ["source", source],
  ["eval", evaluate],
  ["trap", (args, shell) => evaluate(parseArguments(args).operands.slice(0, 1), shell)],
  ["export", exportVariables],
  ["read", read],
  ["mapfile", read],
  ["readarray", read],
  ["getopts", (_, shell) => takeAnyArgument(["OPTARG"], shell)],
  ["shift", (_, shell) => takeAnyArgument([..."123456789"], shell)],
  ["set", set],
]);

/** Runs a command that changes the shell itself, and tells whether it was one. */
export function runBuiltin(name: string, args: readonly string[], shell: Shell): boolean {
  BUILTINS.get(name)?.(args, shell);
  return BUILTINS.has(name);
}

function changeFolder(args: readonly string[], { state, call }: Shell): void {
  const [value = ELSEWHERE] = parseArguments(args).operands;
  const next = value === "-" ? state.previous : state.folders.flatMap((cwd) => foldersNamed(value, { ...call, cwd }));
  state.previous = state.folders;
  if (next.length > 0) state.folders = [...new Set(next)];
}

function pushFolder(args: readonly string[], shell: Shell): void {
  shell.state.pushed.push(shell.state.folders);
  changeFolder(args, shell);
}

function popFolder(_: readonly string[], { state }: Shell): void {
  state.folders = state.pushed.pop() ?? state.folders;
}

function source([value = ""]: readonly string[], { state, call }: Shell): void {
  const { tree, root } = call.ledger;
  for (const cwd of state.folders) {
    const { paths, certain } = locate(tree, value, cwd, root);
    const named = call.why.rule === "shell" ? because(call, "source") : call;
    const from = certain ? named : doubt(named);
    runCopies(value, { ...named, cwd });
    for (const path of paths) {
      const text = tree.text(path);
      from.ledger.installed(path, from.why);
      // A script that sources itself, directly or not, has been read already.
      if (text === undefined || isInChain(path, from.why)) continue;
      if (certain && paths.length === 1) runSourced(path, text, state, from);
      else state.maybe(() => runSourced(path, text, state, from));
    }
  }
}

function isInChain(path: string, why: Shell["call"]["why"] | undefined): boolean {
  return why !== undefined && (why.file === path || isInChain(path, why.from));
}

function evaluate(args: readonly string[], shell: Shell): void {
  const line = args.join(" ");
  if (line.startsWith(ANY)) reachAnything(shell.call, "eval of text that cannot be worked out");
  else runText(line, { ...shell, position: () => shell.call.why });
}

/** The assignments were made as the words were expanded, so only the names are left. */
function exportVariables(args: readonly string[], { state, call }: Shell): void {
  for (const word of parseArguments(args).operands) {
    const [name = "", ...value] = word.split("=");
    if (value.length > 0) state.variables.set(name, [value.join("=")]);
    for (const cwd of state.folders) noteVariable(name, state.variables.get(name) ?? [], { ...call, cwd });
  }
}

function read(args: readonly string[], { state, call }: Shell): void {
  const names = parseArguments(args, "-p -d -n -u").operands;
  const lines = call.input.length === 0 ? [SUPPLIED] : call.input.flatMap((text) => text.split("\n"));
  const values = union(names.length > 1 ? lines.flatMap((line) => line.split(/\s+/)) : lines);
  for (const name of names.length > 0 ? names : ["REPLY"]) state.variables.set(name, values);
}

function takeAnyArgument(names: readonly string[], { state }: Shell): void {
  const args = (state.variable("@") ?? [SUPPLIED]).flatMap(fieldsOf);
  for (const name of names) state.variables.set(name, args.length > 0 ? union(args) : [""]);
}

function set(args: readonly string[], { state }: Shell): void {
  if (args.includes("--")) state.setArguments(args.slice(args.indexOf("--") + 1));
}
