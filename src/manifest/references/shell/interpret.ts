import { type Assignment, type Command, forEachChild, parse, type Redirection, type SyntaxNode } from "unbash";
import { lineFinder } from "../computed/lines.js";
import { because, doubt, reach, reachAnything } from "../computed/site.js";
import { ANY, absolute, combine, union } from "../computed/value.js";
import { runBuiltin } from "./builtins.js";
import { type Call, isFirstVisit, mayGoOn, type Printed, writes } from "./call.js";
import { noteVariable, runProgram } from "./programs.js";
import { type Position, ShellState } from "./state.js";
import { type Expander, expandParts, expandWord, FIELD_BREAK, fieldsOf } from "./words.js";

/** A shell process at work on one text. */
export interface Shell {
  readonly state: ShellState;
  readonly call: Call;
  readonly position: Position;
}

const MAX_COMMAND_LINES = 64;

/** Follows a shell line. Its steps all carry the caller's file and line. */
export function runLine(line: string, call: Call): Printed {
  return runText(line, { state: new ShellState([call.cwd], call.variables), call, position: () => call.why });
}

/** Follows a script in a shell of its own. */
export function runScriptFile(path: string, text: string, args: readonly string[] | undefined, call: Call): void {
  if (!isFirstVisit(call, path, call.cwd, ...(args ?? []))) return;
  const state = new ShellState([call.cwd], call.variables);
  state.variables.set("0", [absolute(path)]);
  state.setArguments(args);
  runSourced(path, text, state, call);
  // A function can be called in ways that are not followed, such as through a variable.
  for (const { node, position, called } of [...state.functions.values()]) {
    const inner = state.fork();
    inner.setArguments(undefined);
    if (!called) run(node.body, { state: inner, call: doubt(call), position });
  }
}

export function runSourced(path: string, text: string, state: ShellState, call: Call): void {
  const lineAt = lineFinder(text);
  const outer = state.variables.get("BASH_SOURCE");
  state.variables.set("BASH_SOURCE", [absolute(path)]);
  const position: Position = (offset) => ({ rule: "shell", file: path, line: lineAt(offset), from: call.why });
  runText(text.replaceAll("\r\n", " \n").replaceAll("\\ \n", " \\\n"), { state, call, position });
  if (outer) state.variables.set("BASH_SOURCE", outer);
}

export function runText(text: string, shell: Shell): Printed {
  return run(parse(text), { ...shell, call: { ...shell.call, depth: shell.call.depth + 1 } });
}

function run(node: SyntaxNode, shell: Shell): Printed {
  const { state, call } = shell;
  if (!mayGoOn(call)) return [];
  switch (node.type) {
    case "Script":
      for (const { pos } of node.errors?.slice(0, 1) ?? [])
        reachAnything(at(pos, shell), "shell syntax that is not understood");
      return runChildren(node, shell);
    case "Command":
      return runCommand(node, shell);
    case "Redirected":
      return run(node.command, { ...shell, call: { ...call, input: redirect(node.redirects, shell) } });
    case "Pipeline":
      return node.commands.reduce<readonly string[]>((input, command) => {
        const own = node.commands.length > 1 ? state.fork() : state;
        return run(command, { ...shell, state: own, call: { ...call, input } }) ?? [ANY];
      }, call.input);
    case "AndOr":
      return printedByAll(
        node.commands.map((command, index) =>
          // After `cd a &&` the next command is surely in a; anything else may leave the rest undone.
          index === 0 || (node.operators[index - 1] === "&&" && changesFolder(command))
            ? run(command, shell)
            : state.maybe(() => run(command, shell)),
        ),
      );
    case "Subshell":
      return run(node.body, { ...shell, state: state.fork() });
    case "Function":
      state.functions.set(node.name.value, { node, position: shell.position, called: false });
      return [];
    case "For":
    case "Select": {
      const words = node.wordlist?.flatMap((word) => expandWord(word, expanderOf(shell))) ?? state.variable("@") ?? [];
      state.variables.set(node.name.value, union(words.flatMap(fieldsOf)));
      return repeat(() => run(node.body, shell), state);
    }
    case "While":
    case "ArithmeticFor":
      return repeat(() => runChildren(node, shell), state);
    case "If":
    case "Case":
      return runChildren(node, shell, (child) => state.maybe(() => run(child, shell)));
    case "Word":
      expandWord(node, expanderOf(shell));
      return [];
    default:
      return runChildren(node, shell);
  }
}

function runChildren(
  node: SyntaxNode,
  shell: Shell,
  each = (child: SyntaxNode): Printed => run(child, shell),
): Printed {
  const printed: Printed[] = [];
  forEachChild(node, (child) => void printed.push(each(child)));
  return printedByAll(printed);
}

/** A second round sees what the first one assigned. */
function repeat(body: () => Printed, state: ShellState): Printed {
  const before = JSON.stringify([...state.variables]);
  const first = state.maybe(body);
  return before === JSON.stringify([...state.variables]) ? first : printedByAll([first, state.maybe(body)]);
}

function printedByAll(printed: readonly Printed[]): Printed {
  return union(printed.flatMap((lines) => lines ?? ANY));
}

function changesFolder(node: SyntaxNode): boolean {
  return node.type === "Command" && /^(cd|pushd|popd)$/.test(node.name?.value ?? "");
}

function runCommand(command: Command, outer: Shell): Printed {
  const shell = { ...outer, call: { ...at(command.pos, outer), input: redirect(command.redirects, outer) } };
  const expander = expanderOf(shell);
  const words = [...(command.name ? [command.name] : []), ...command.args].map((word) =>
    word.type === "Word" ? expandWord(word, expander) : [assign(word, shell)],
  );
  const assignments = command.prefix.filter((item) => item.type === "Assignment");
  const own = command.name && assignments.length > 0 ? { ...shell, state: shell.state.fork() } : shell;
  for (const assignment of assignments) assign(assignment, own, command.name !== undefined);
  if (!command.name) return [];
  const lines = commandLines(words).filter((argv) => argv.length > 0);
  if (lines.length === 1) return runWords(lines[0] as string[], own);
  const start = own.state.folders;
  const ends = new Set<string>();
  const printed = lines.map((argv) => {
    own.state.folders = start;
    const output = runWords(argv, own);
    for (const folder of own.state.folders) ends.add(folder);
    return output;
  });
  own.state.folders = ends.size > 0 ? [...ends] : start;
  return printedByAll(printed);
}

/** Every combination of the words' values or, when those are too many, enough for each value to appear once. */
function commandLines(words: readonly (readonly string[])[]): string[][] {
  const count = words.reduce((product, values) => product * values.length, 1);
  const every = count <= MAX_COMMAND_LINES;
  const length = every ? count : words.reduce((most, values) => Math.max(most, values.length), 0);
  return Array.from({ length }, (_, n) => {
    let rest = n;
    return words.flatMap((values) => {
      const value = values[rest % values.length] ?? ANY;
      if (every) rest = Math.floor(rest / values.length);
      return fieldsOf(value);
    });
  });
}

function runWords(argv: readonly string[], shell: Shell): Printed {
  const { state, call } = shell;
  const [name = "", ...args] = argv;
  const defined = state.functions.get(name);
  if (defined) {
    defined.called = true;
    const outer = [...state.variables].filter(([variable]) => /^[1-9@]$/.test(variable));
    state.setArguments(args);
    // While its body runs, the name means the program again, as in `npm() { command npm "$@"; }`.
    state.functions.delete(name);
    const printed = run(defined.node.body, {
      state,
      call: { ...call, depth: call.depth + 1 },
      position: defined.position,
    });
    state.functions.set(name, defined);
    for (const [variable, values] of outer) state.variables.set(variable, values);
    return printed;
  }
  if (runBuiltin(name, args, shell)) return [];
  return printedByAll(state.folders.map((cwd) => runProgram(argv, { ...call, cwd, variables: state.variables })));
}

function assign({ name, value, append, index }: Assignment, shell: Shell, exported = false): string {
  const expander = expanderOf(shell);
  const values =
    value.type === "Word"
      ? expandWord(value, expander).map((text) => text.replaceAll(FIELD_BREAK, " ").trim())
      : combine([[""], ...value.elements.map((element) => expandWord(element, expander))], FIELD_BREAK);
  const old = shell.state.variables.get(name);
  const glue = value.type === "Word" && !index ? "" : FIELD_BREAK;
  shell.state.variables.set(name, old && (append || index) ? combine([old, values], glue) : values);
  if (exported) for (const cwd of shell.state.folders) noteVariable(name, values, { ...shell.call, cwd });
  return name;
}

/** Marks the files that are read or written, and gives the command's input. */
function redirect(redirects: readonly Redirection[], shell: Shell): readonly string[] {
  let { input } = shell.call;
  const expander = expanderOf(shell);
  for (const item of redirects) {
    if (item.type === "HereDoc") {
      input = item.body.parts ? expandParts(item.body.parts, expander, true) : [item.body.text];
      continue;
    }
    const values = item.target ? expandWord(item.target, expander) : [];
    const reads = item.operator.startsWith("<");
    if (reads) input = item.type === "HereString" ? values : [ANY];
    if (item.type === "HereString" || item.operator.endsWith("&")) continue;
    for (const cwd of shell.state.folders) {
      const call = { ...at(item.pos, shell), cwd };
      for (const value of values.flatMap(fieldsOf)) {
        if (reads) reach(value, "read", call.why.rule === "shell" ? because(call, "reads") : call);
        else writes(value, call);
      }
    }
  }
  return input;
}

function expanderOf(shell: Shell): Expander {
  const { state, call } = shell;
  return {
    variable: (name) => state.variable(name),
    assign: (name, values) => void state.variables.set(name, values),
    substitute(script) {
      const printed =
        script && run(script, { ...shell, state: state.fork(), call: { ...call, depth: call.depth + 1 } });
      return printed?.length ? printed : [ANY];
    },
  };
}

function at(offset: number, { call, position, state }: Shell): Call {
  return { ...call, cwd: state.folders[0] ?? call.cwd, why: position(offset) };
}
