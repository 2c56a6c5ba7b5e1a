import { noteVariable } from "../../effects/handed.js";
import { locate } from "../../effects/locate.js";
import { because, doubt, foldersNamed, giveUp, reach, reachAnything, runCopies } from "../../effects/site.js";
import { ANY, ELSEWHERE, eitherOf, SUPPLIED } from "../../effects/text.js";
import { parseArguments } from "../../tools/arguments.js";
import { runSourced, runText, type Shell } from "./interpret.js";
import { fieldsOf, formatted, splitsOf } from "./words.js";

type Builtin = (args: readonly string[], shell: Shell) => void;

/** Stands among the variables for the input that `exec` has opened. */
export const OPENED = "<";

const BUILTINS = new Map<string, Builtin>([
  ["cd", changeFolder],
  ["pushd", pushFolder],
  ["popd", popFolder],
  [".", source],
  ["source", source],
  ["eval", evaluate],
  ["trap", (args, shell) => evaluate(parseArguments(args).operands.slice(0, 1), shell)],
  ["export", exportVariables],
  ...["declare", "typeset", "local", "readonly"].map((name): [string, Builtin] => [name, declare]),
  ["read", read],
  ["mapfile", readLines],
  ["readarray", readLines],
  ["getopts", (_, shell) => takeAnyArgument(["OPTARG"], shell)],
  ["shift", (_, shell) => takeAnyArgument([..."123456789"], shell)],
  ["set", set],
]);

export function isBuiltin([name = "", flag]: readonly string[]): boolean {
  return BUILTINS.has(name) || (name === "printf" && flag === "-v");
}

/** Runs a command that changes the shell itself, and tells whether it was one. */
export function runBuiltin(name: string, args: readonly string[], shell: Shell): boolean {
  const builtin = name === "printf" && args[0] === "-v" ? printToVariable : BUILTINS.get(name);
  builtin?.(args, shell);
  return builtin !== undefined;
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

function source([value = "", ...args]: readonly string[], { state, call }: Shell): void {
  const { tree, root } = call.ledger;
  for (const cwd of state.folders) {
    const { paths, certain } = locate(tree, value, cwd, root);
    const named = call.why.rule === "shell" ? because(call, "source") : call;
    const from = certain ? named : doubt(named);
    runCopies(value, { ...named, cwd });
    if (!certain) reach(value, "run", { ...from, cwd });
    for (const path of paths) {
      const text = tree.text(path);
      from.ledger.installed(path, from.why);
      if (text === undefined || state.sourcing.has(path)) continue;
      if (args.length > 0) state.maybe(() => state.setArguments(args));
      // A script that sources itself, directly or not, is being read already.
      state.sourcing.add(path);
      if (certain && paths.length === 1) runSourced(path, text, state, from);
      else state.maybe(() => runSourced(path, text, state, from));
      state.sourcing.delete(path);
    }
  }
}

function evaluate(args: readonly string[], shell: Shell): void {
  const line = args.join(" ");
  if (line.startsWith(ANY)) reachAnything(shell.call, "eval of text that cannot be worked out", "computed_path");
  else runText(line, { ...shell, position: () => shell.call.why });
}

/** The assignments were made as the words were expanded, so only the names are left. */
function exportVariables(args: readonly string[], { state, call }: Shell): void {
  for (const word of parseArguments(args).operands) {
    const [name = "", ...value] = word.split("=");
    if (value.length > 0) state.variables.set(name, [value.join("=")]);
    state.exported.add(name);
    for (const cwd of state.folders) noteVariable(name, state.variables.get(name) ?? [], { ...call, cwd });
  }
}

/** With `-n`, a variable stands for another one, whose changes are not followed. */
function declare(args: readonly string[], shell: Shell): void {
  const { operands, options } = parseArguments(args);
  const has = (letter: string): boolean => options.some(([flag]) => flag.includes(letter));
  if (has("n")) giveUp(shell.call, "not_modelled", "makes one variable stand for another");
  if (has("x")) exportVariables(args, shell);
  for (const [name = "", ...value] of operands.map((word) => word.split("=")))
    if (value.length > 0) shell.state.variables.set(name, [value.join("=")]);
}

function printToVariable([, name = "", ...args]: readonly string[], { state }: Shell): void {
  state.variables.set(name, formatted(args));
}

function read(args: readonly string[], { state, call }: Shell): void {
  const names = parseArguments(args, "-p -d -n -u -t").operands;
  const input = [...call.input, ...(state.variables.get(OPENED) ?? [])];
  const lines = input.length === 0 ? [SUPPLIED] : input.flatMap((text) => text.split("\n"));
  const isSplit = names.length > 1 || args.some((arg) => /^-\w*a$/.test(arg));
  const values = eitherOf(isSplit ? lines.flatMap((line) => splitsOf(line, state).flatMap(fieldsOf)) : lines);
  for (const name of names.length > 0 ? names : ["REPLY"]) state.variables.set(name, values);
}

function readLines(args: readonly string[], shell: Shell): void {
  read(parseArguments(["MAPFILE", ...args], "-d -n -O -s -u -C -c").operands.slice(-1), shell);
}

function takeAnyArgument(names: readonly string[], { state }: Shell): void {
  const args = (state.variable("@") ?? [SUPPLIED]).flatMap(fieldsOf);
  for (const name of names) state.variables.set(name, args.length > 0 ? eitherOf(args) : [""]);
}

function set(args: readonly string[], { state }: Shell): void {
  const { operands } = parseArguments(
    args.map((word) => word.replace(/^[-+]\w*o$/, "-o").replace(/^\+/, "-")),
    "-o",
    { stopAtOperand: true },
  );
  if (args.some((word) => /^-[a-z]*a|^allexport$/.test(word))) state.exported.add("*");
  if (operands.length > 0 || args.includes("--")) state.setArguments(operands);
}
