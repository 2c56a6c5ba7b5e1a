import { forEachChild, type SyntaxNode } from "unbash";
import { mayReachArguments } from "../../effects/handed.js";
import { doubt, giveUp } from "../../effects/site.js";
import { ANY, eitherOf, isVague, ownLocation, widen } from "../../effects/text.js";
import { lineCounter } from "../../tree/lines.js";
import { type Call, isFirstVisit, type Printed, spend } from "./call.js";
import { redirect, runCommand, writeOutput } from "./commands.js";
import { parseShell } from "./parse.js";
import { type Position, ShellState } from "./state.js";
import { type Expander, expandWord, fieldsOf } from "./words.js";

/** A shell process at work on one text. */
export interface Shell {
  readonly state: ShellState;
  readonly call: Call;
  readonly position: Position;
}

/** Follows a shell line. Its steps all carry the caller's file and line. */
export function runLine(line: string, outer: Call): Printed {
  const call = isVague(line) ? outer : ownScript(outer);
  return runText(line, { state: new ShellState([call.cwd], call.variables), call, position: () => call.why });
}

/** Follows a line that a file of settings holds, such as a package's script. */
export function runCommandOf(path: string, line: string, call: Call): void {
  runLine(line, call);
  call.ledger.start({ kind: "search", path, line, cwd: call.cwd }, call.why);
}

/** Follows a script in a shell of its own. */
export function runScriptFile(path: string, text: string, given: readonly string[] | undefined, outer: Call): void {
  // A script that starts itself could do so in ever new ways, so it is read once more, as if anyone had started it.
  const startsItself = outer.scripts.includes(path);
  if (startsItself) mayReachArguments(given ?? [], outer);
  const args = startsItself ? undefined : given;
  const call = {
    ...ownScript(outer),
    scripts: [...outer.scripts, path],
    ...(startsItself && { variables: new Map(), input: [] }),
  };
  if (!isFirstVisit(call, path, ...(args ?? []))) return;
  const state = new ShellState([call.cwd], call.variables);
  state.variables.set("0", [ownLocation(path, call.ledger.isLaunched)]);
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
  const lineAt = lineCounter(text);
  const outer = state.variables.get("BASH_SOURCE");
  state.variables.set("BASH_SOURCE", [ownLocation(path, call.ledger.isLaunched)]);
  const position: Position = (offset) => ({ rule: "shell", file: path, line: lineAt(offset), from: call.why });
  runText(text.replaceAll("\r\n", " \n").replaceAll("\\ \n", " \\\n"), { state, call, position });
  if (outer) state.variables.set("BASH_SOURCE", outer);
  call.ledger.start({ kind: "search", path, cwd: call.cwd }, call.why);
}

export function runText(text: string, shell: Shell): Printed {
  return run(parseShell(text, shell.call.ledger.tree), {
    ...shell,
    call: { ...shell.call, depth: shell.call.depth + 1 },
  });
}

export function run(node: SyntaxNode, shell: Shell): Printed {
  const { state, call } = shell;
  spend(call);
  call.ledger.tree.spend(state.variables.size);
  switch (node.type) {
    case "Script":
      for (const { pos } of node.errors?.slice(0, 1) ?? [])
        giveUp(at(pos, shell), "unreadable", "shell syntax that is not understood");
      return runChildren(node, shell);
    case "Command":
      return runCommand(node, shell);
    case "Redirected": {
      const printed = run(node.command, { ...shell, call: { ...call, input: redirect(node.redirects, shell) } });
      writeOutput(node.redirects, printed, shell);
      return printed;
    }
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
      state.variables.set(node.name.value, eitherOf(words.flatMap(fieldsOf)));
      return repeat(() => run(node.body, shell), shell);
    }
    case "While":
    case "ArithmeticFor":
      return repeat(() => runChildren(node, shell), shell);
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

/** Goes round until a round adds no value and no folder. What still grows in the second is widened. */
function repeat(body: () => Printed, { state, call }: Shell): Printed {
  const printed: Printed[] = [];
  const foldersInTree = (): number => state.folders.filter((folder) => call.ledger.tree.kind(folder)).length;
  for (let round = 1, again = true; again; round++) {
    const before = new Map(state.variables);
    const folders = foldersInTree();
    printed.push(state.maybe(body));
    const grown = [...state.variables].filter(([name, values]) => {
      const old = before.get(name) ?? [];
      return values !== old && values.some((value) => !old.includes(value));
    });
    for (const [name, values] of round === 2 ? grown : [])
      state.variables.set(name, widen(before.get(name) ?? [], values));
    again = (round <= 2 && grown.length > 0) || foldersInTree() > folders;
  }
  return printedByAll(printed);
}

export function printedByAll(printed: readonly Printed[]): Printed {
  const all: string[] = [];
  for (const lines of printed) for (const line of lines ?? [ANY]) all.push(line);
  return all.length > 1 ? eitherOf(all) : all;
}

function changesFolder(node: SyntaxNode): boolean {
  return node.type === "Command" && /^(cd|pushd|popd)$/.test(node.name?.value ?? "");
}

export function expanderOf(shell: Shell): Expander {
  const { state, call } = shell;
  return {
    variable: (name) => state.variable(name),
    spend: (texts) => spend(call, texts, 0),
    assign: (name, values) => void state.variables.set(name, values),
    substitute(script) {
      const printed =
        script && run(script, { ...shell, state: state.fork(), call: { ...call, depth: call.depth + 1 } });
      return printed?.length ? printed : [ANY];
    },
  };
}

export function at(offset: number, { call, position, state }: Shell): Call {
  return { ...call, cwd: state.folders[0] ?? call.cwd, why: position(offset) };
}

/** Shell code that the tree spells out serves no user itself, so every path that it computes may be the clone's. */
function ownScript(call: Call): Call {
  return call.ledger.isLaunched ? { ...call, isFromOwnLocation: true } : call;
}
