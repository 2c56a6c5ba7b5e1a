import { doubt, reach } from "../effects/site.js";
import { ANY, ELSEWHERE } from "../effects/text.js";
import { type Call, named, type Printed, type Tool } from "../languages/shell/call.js";
import { runLine } from "../languages/shell/interpret.js";
import { foldersNamed } from "../languages/shell/state.js";
import { parseArguments } from "../tools/arguments.js";
import { noteVariable, runProgram } from "./programs.js";
import { followEnvironmentFile } from "./runtime-settings.js";

/** Commands that start another command. */
export function wrappers(): [string, Tool][] {
  return [
    ...named("exec builtin time nohup setsid shx tini dumb-init xvfb-run nyc c8 run-z retry", passOn("")),
    ...named("sudo doas nice ionice stdbuf", passOn("-u -g -n -c")),
    ...named("timeout gosu su-exec flock", (args, call) => runProgram(commandIn(args, "-s -k").slice(1), call)),
    [
      "command",
      (args, call) => (/^-[vV]/.test(args[0] ?? "") ? [`${ELSEWHERE}/${args[1]}`] : passOn("")(args, call, "")),
    ],
    ...named("env cross-env cross-var cross-env-shell dotenv env-cmd", withVariables),
    ["xargs", xargs],
    ...named("cmd", (args, call) =>
      runLine(
        args
          .filter((word) => !/^\/\w$/.test(word))
          .join(" ")
          .replaceAll("\\", "/"),
        call,
      ),
    ),
  ];
}

function commandIn(args: readonly string[], valued: string): string[] {
  return parseArguments(args, valued, { stopAtOperand: true }).operands;
}

function passOn(valued: string): Tool {
  return (args, call) => runProgram(commandIn(args, valued), call);
}

function withVariables(args: readonly string[], call: Call, name: string): Printed {
  const { operands, values } = parseArguments(args, "-u -C --chdir -e -f -v", { stopAtOperand: true });
  for (const file of /^(dotenv|env-cmd)$/.test(name) ? [".env", ...values("-e -f")] : []) {
    reach(file, "read", call);
    followEnvironmentFile(file, call);
  }
  const variables = new Map(call.variables);
  const start = operands.findIndex((word) => !/^\w+=/.test(word));
  for (const word of start < 0 ? operands : operands.slice(0, start)) {
    const variable = word.slice(0, word.indexOf("="));
    const value = [word.slice(variable.length + 1)];
    variables.set(variable, value);
    noteVariable(variable, value, call);
  }
  const command = start < 0 ? [] : operands.slice(start);
  const [folder] = values("-C --chdir");
  return (folder === undefined ? [call.cwd] : foldersNamed(folder, call)).flatMap((cwd) => {
    const inner = { ...call, cwd, variables };
    const isLine = name === "cross-env-shell" || command[0]?.includes(" ");
    return (isLine ? runLine(command.join(" "), inner) : runProgram(command, inner)) ?? ANY;
  });
}

function xargs(args: readonly string[], call: Call): void {
  const { operands, values } = parseArguments(args, "-I -n -P -L -d -s -a", { stopAtOperand: true });
  const [marker] = values("-I");
  for (const list of values("-a")) reach(list, "read", call);
  const items = call.input.length > 0 ? call.input.flatMap((text) => text.trim().split(/\s+/)) : [ANY];
  const inner = { ...doubt(call), input: [] };
  if (!marker) runProgram([...operands, ...items], inner);
  else
    for (const item of items)
      runProgram(
        operands.map((word) => word.replaceAll(marker, item)),
        inner,
      );
}
