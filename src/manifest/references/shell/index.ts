import type { Ledger, ReferenceFinder, Why } from "../../route.js";
import { newCall } from "./call.js";
import { runLine, runScriptFile } from "./interpret.js";
import { runProgram } from "./programs.js";

export const findShellReferences: ReferenceFinder = ({ path, text, cwd, why, use }, ledger) => {
  if (use === "run") runScriptFile(path, text, undefined, newCall({ ledger, cwd, why }));
};

/** Marks all that a shell line, or a program with its arguments, reads or runs. */
export function followCommand(command: string | readonly string[], why: Why, ledger: Ledger, cwd: string): void {
  const call = newCall({ ledger, cwd, why });
  if (typeof command === "string") runLine(command, call);
  else runProgram(command, call);
}
