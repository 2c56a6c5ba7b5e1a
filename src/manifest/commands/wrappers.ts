import { followEnvironmentFile, noteVariable } from "../effects/handed.js";
import { doubt, foldersNamed, reach } from "../effects/site.js";
import { ANY, ELSEWHERE } from "../effects/text.js";
import { type Call, type Handler, type Printed, runProgram } from "../languages/shell/call.js";
import { runLine } from "../languages/shell/interpret.js";
import { argumentsOf } from "../tools/table.js";
import type { Action } from "../tools/tool.js";

/** Commands that start another command. */
export const WRAPPER_HANDLERS = {
  wrapper: passOn,
  wrapperWithOperand: (args, call, name) => runProgram(argumentsOf(name, args).operands.slice(1), call),
  command: (args, call, name) =>
    /^-[vV]/.test(args[0] ?? "") ? [`${ELSEWHERE}/${args[1]}`] : passOn(args, call, name),
  environment: withVariables,
  xargs,
  cmd: (args, call) =>
    runLine(
      args
        .filter((word) => !/^\/\w$/.test(word))
        .join(" ")
        .replaceAll("\\", "/"),
      call,
    ),
} satisfies Partial<Record<Action, Handler>>;

function passOn(args: readonly string[], call: Call, name: string): Printed {
  return runProgram(argumentsOf(name, args).operands, call);
}

function withVariables(args: readonly string[], call: Call, name: string): Printed {
  const { operands, values } = argumentsOf(name, args);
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

function xargs(args: readonly string[], call: Call, name: string): void {
  const { operands, values } = argumentsOf(name, args);
  const [marker] = values("-I");
  for (const list of values("-a")) reach(list, "read", call);
  const items = call.input.length > 0 ? call.input.flatMap((text) => text.trim().split(/\s+/)) : [ANY];
  const inner = { ...doubt(call), input: [] };
  // The items may be given all at once, or a few at a time.
  if (!marker) for (const given of [items, ...items.map((item) => [item])]) runProgram([...operands, ...given], inner);
  else
    for (const item of items)
      runProgram(
        operands.map((word) => word.replaceAll(marker, item)),
        inner,
      );
}
