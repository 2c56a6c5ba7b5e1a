import type { Variables, Why } from "../../effects/effect.js";
import { SUPPLIED } from "../../effects/text.js";
import { entriesOf } from "./containers.js";
import { itemsOf } from "./expressions.js";
import type { Model } from "./foreign.js";
import { forShell, spotsOf } from "./paths.js";
import { doubt, handOver } from "./reach.js";
import { argument, because, type Call, type Run } from "./run.js";
import { list, type PythonValue, soleText, text, textsOf, UNKNOWN, type Values } from "./values.js";

function spawn(call: Call, name: string, commands: Values): Values {
  const { run } = call;
  const why = because(call.node, name);
  const environment = call.keywords.get("env") ?? [];
  handOver(run, environment, why);
  const variables = entriesOf(environment).flatMap(([keys, values]): Variables => {
    const variable = soleText(keys);
    return variable === undefined ? [] : [[variable, [SUPPLIED, ...textsOf(values).map(forShell)]]];
  });
  const given = call.keywords.get("cwd") ?? [];
  const inherits = given.length === 0 || given.some(({ kind }) => kind === "constant");
  const spots = [...(inherits ? ["."] : []), ...textsOf(given)].flatMap((path) => spotsOf(run, path));
  // From a folder outside the tree, only whole paths lead into it.
  for (const spot of spots.length > 0 ? spots : [{ path: run.ledger.root, exact: true }]) {
    for (const command of commands) {
      if (!spot.exact) doubt(run, spot, why);
      start(run, command, spot.path, why, variables);
    }
  }
  return UNKNOWN;
}

function start(run: Run, command: PythonValue, cwd: string, why: Why, variables: Variables): void {
  run.spend(200);
  if (command.kind !== "list") {
    for (const line of textsOf([command])) run.ledger.spawn(forShell(line), cwd, why, variables);
    return;
  }
  // Each alternative of each word gets a turn, beside the first of the others.
  const words = command.items.map((item) => textsOf(item).map(forShell)).filter((choices) => choices.length > 0);
  const first = words.map((choices) => choices[0] as string);
  const others = words.flatMap((choices, i) => choices.slice(1).map((choice) => first.with(i, choice)));
  run.spend(others.length * (20 + first.length));
  for (const argv of [first, ...others]) run.ledger.spawn(argv, cwd, why, variables);
  // The order of a list that was built up is a guess.
  if (!command.exact) handOver(run, command.items.slice(1).flat(), why);
}

export const PROCESS_FUNCTIONS: Record<string, Model> = {
  "subprocess.run subprocess.call subprocess.check_call subprocess.check_output subprocess.Popen": (call, name) => {
    const commands = argument(call, 0, "args");
    // With `shell=True`, a list's first item is a whole line.
    const lines = call.keywords.has("shell")
      ? commands.flatMap((value) => (value.kind === "list" ? (value.items[0] ?? []) : []))
      : [];
    return spawn(call, name, [...commands, ...lines]);
  },
  "os.system os.popen subprocess.getoutput subprocess.getstatusoutput asyncio.create_subprocess_shell": (call, name) =>
    spawn(call, name, argument(call, 0, "cmd", "command")),
  "self.spawn distutils.spawn.spawn": (call, name) => spawn(call, name, argument(call, 0, "cmd")),
  "asyncio.create_subprocess_exec os.execl os.execlp": (call, name) =>
    spawn(call, name, [list(call.positional.filter((_, i) => i !== 1 || name.startsWith("asyncio")))]),
  "os.execv os.execvp os.execve os.execvpe": (call, name) =>
    spawn(call, name, [list([argument(call, 0), ...itemsOf(argument(call, 1)).items.slice(1)])]),
  "shlex.split": (call) =>
    // With quotes in it, a line serves better than its words.
    textsOf(argument(call, 0)).map((line) =>
      /["'\\]/.test(line)
        ? text(line)
        : list(
            line
              .trim()
              .split(/\s+/)
              .map((word) => [text(word)]),
          ),
    ),
};
