import { type Call, newCall } from "../languages/shell/call.js";
import { runLine, runScriptFile } from "../languages/shell/interpret.js";
import type { Ledger, ReferenceFinder, Why } from "../routes/route.js";
import { runProgram } from "./programs.js";

/** The command being followed. Inline code that starts commands stays within its bounds, and so cannot loop. */
let current: Call | undefined;
const NESTING_COST = 8;

export const findShellReferences: ReferenceFinder = ({ path, text, cwd, why, use }, ledger) => {
  if (use === "run") runScriptFile(path, text, undefined, newCall({ ledger, cwd, why }));
};

/** Marks all that a shell line, or a program with its arguments, reads or runs. */
export function followCommand(command: string | readonly string[], why: Why, ledger: Ledger, cwd: string): void {
  const outer = current;
  const fresh = newCall({ ledger, cwd, why });
  const call = outer ? { ...fresh, session: outer.session, depth: outer.depth + NESTING_COST } : fresh;
  current = call;
  try {
    if (typeof command === "string") runLine(command, call);
    else runProgram(command, call);
  } finally {
    current = outer;
  }
}
