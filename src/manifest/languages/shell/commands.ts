import type { Assignment, Command, Redirection } from "unbash";
import { noteVariable } from "../../effects/handed.js";
import { because, reach } from "../../effects/site.js";
import { ANY, combine, commandLines, eitherOf } from "../../effects/text.js";
import { isBuiltin, OPENED, runBuiltin } from "./builtins.js";
import { type Printed, runProgram, spend, writes, writesText } from "./call.js";
import { at, expanderOf, printedByAll, run, type Shell } from "./interpret.js";
import { echoed, expandParts, expandWord, FIELD_BREAK, fieldsOf, formatted } from "./words.js";
import { noteFiltered, writesContent } from "./written-code.js";

export function runCommand(command: Command, shell: Shell): Printed {
  const { variables } = shell.state;
  // An assignment before a command ends with it, but what the command sets does not, as in `IFS= read line`.
  const names = command.prefix.flatMap((item) => (command.name && item.type === "Assignment" ? item.name : []));
  const before = names.map((name) => [name, variables.get(name)] as const);
  const printed = runRedirected(command, shell);
  for (const [name, values] of before) values ? variables.set(name, values) : variables.delete(name);
  writeOutput(command.redirects, printed, shell);
  return printed;
}

/** Follows what a command printed into the files that its output is sent to. */
export function writeOutput(redirects: readonly Redirection[], printed: Printed, shell: Shell): void {
  for (const item of redirects) {
    if (item.type === "HereDoc" || !/^>>?$/.test(item.operator)) continue;
    const call = at(item.pos, shell);
    writesText(printed ?? [], call);
    for (const value of item.target ? expandWord(item.target, expanderOf(shell)).flatMap(fieldsOf) : [])
      writesContent(value, printed ?? [], call);
  }
}

function runRedirected(command: Command, outer: Shell): Printed {
  const shell = { ...outer, call: { ...at(command.pos, outer), input: redirect(command.redirects, outer) } };
  const expander = expanderOf(shell);
  const words = [...(command.name ? [command.name] : []), ...command.args].map((word) =>
    word.type === "Word" ? expandWord(word, expander) : [assign(word, shell)],
  );
  const assignments = command.prefix.filter((item) => item.type === "Assignment");
  for (const assignment of assignments) assign(assignment, shell, command.name !== undefined);
  if (!command.name) return [];
  const [program = "", other] = words[0] ?? [];
  if (program === "exec" && shell.call.input !== outer.call.input) shell.state.variables.set(OPENED, shell.call.input);
  // A test of many values is common, and none of them matters.
  if (other === undefined && program === "[") return [];
  const lines = commandLines(words)
    .map((line) => (line.some((word) => word.includes(FIELD_BREAK)) ? line.flatMap(fieldsOf) : line))
    .filter((argv) => argv.length > 0);
  const [[name = ""] = []] = lines;
  // Once for all its arguments, or functions that call each other would multiply them.
  if (shell.state.functions.has(name) && lines.every(([first]) => first === name))
    return runFunction(name, lines, shell);
  if (lines.length === 1) return runWords(lines[0] as string[], shell);
  const start = shell.state.folders;
  const ends = new Set<string>();
  const printed = lines.map((argv, index) => {
    shell.state.folders = start;
    const runAndNote = (): Printed => {
      const output = runWords(argv, shell);
      for (const folder of shell.state.folders) ends.add(folder);
      return output;
    };
    // What one line sets, as with `set` or `eval`, must not be lost to the next.
    return index > 0 && isBuiltin(argv) ? shell.state.maybe(runAndNote) : runAndNote();
  });
  shell.state.folders = ends.size > 0 ? [...ends] : start;
  return printedByAll(printed);
}

function runWords(argv: readonly string[], shell: Shell): Printed {
  const { state, call } = shell;
  const [name = "", ...args] = argv;
  spend(call, argv);
  if (state.functions.has(name)) return runFunction(name, [argv], shell);
  if (runBuiltin(name, args, shell)) return [];
  // Most commands of a long script only print, once for each text that they may be given.
  if (name === "echo" || name === "printf") return (name === "echo" ? echoed : formatted)(args);
  const variables = state.environment();
  return printedByAll(state.folders.map((cwd) => runProgram(argv, { ...call, cwd, variables })));
}

export function assign({ name, value, append, index }: Assignment, shell: Shell, exported = false): string {
  const expander = expanderOf(shell);
  const values =
    value.type === "Word"
      ? expandWord(value, expander).map((text) => text.replaceAll(FIELD_BREAK, " ").trim())
      : combine([[""], ...value.elements.map((element) => expandWord(element, expander))], FIELD_BREAK);
  const old = shell.state.variables.get(name);
  const glue = value.type === "Word" && !index ? "" : FIELD_BREAK;
  shell.state.variables.set(name, old && (append || index) ? combine([old, values], glue) : values);
  if (exported) shell.state.exported.add(name);
  if (shell.state.exported.has(name) || shell.state.exported.has("*"))
    for (const cwd of shell.state.folders) noteVariable(name, values, { ...shell.call, cwd });
  return name;
}

/** Marks the files that are read or written, and gives the command's input. */
export function redirect(redirects: readonly Redirection[], shell: Shell): readonly string[] {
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
        if (!reads) writes(value, call);
        else if (reach(value, "read", call.why.rule === "shell" ? because(call, "reads") : call))
          noteFiltered([value], call);
      }
    }
  }
  return input;
}

function runFunction(name: string, lines: readonly (readonly string[])[], { state, call }: Shell): Printed {
  const defined = state.functions.get(name);
  if (!defined) return [];
  defined.called = true;
  const outer = [...state.variables];
  spend(call, lines.flat());
  state.setArguments(...lines.map((argv) => argv.slice(1)));
  // While its body runs, the name means the program again, as in `npm() { command npm "$@"; }`.
  state.functions.delete(name);
  const printed = run(defined.node.body, {
    state,
    call: { ...call, depth: call.depth + 1 },
    position: defined.position,
  });
  state.functions.set(name, defined);
  // What the body set may have been `local`.
  for (const [variable, values] of outer) {
    const now = state.variables.get(variable) ?? [];
    if (now !== values) state.variables.set(variable, /^[1-9@]$/.test(variable) ? values : eitherOf(values, now));
  }
  return printed;
}
