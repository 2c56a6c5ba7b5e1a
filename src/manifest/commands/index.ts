import type { ReferenceFinder, Variables } from "../effects/effect.js";
import { noteVariable } from "../effects/handed.js";
import type { Site } from "../effects/site.js";
import type { Call } from "../languages/shell/call.js";
import { runLine, runScriptFile } from "../languages/shell/interpret.js";
import { dispatch } from "./programs.js";

export function startCall(site: Site): Call {
  const session = { outputs: new Set<string>(), filtered: new Set<string>(), bundles: new Map(), steps: 0, dispatch };
  return { ...site, session, variables: new Map(), input: [], scripts: [], depth: 0 };
}

export const findShellReferences: ReferenceFinder = ({ path, text, cwd, why, use }, ledger) => {
  if (use === "run") runScriptFile(path, text, undefined, startCall({ ledger, cwd, why }));
};

/** Marks all that a shell line, or a program with its arguments, reads or runs. */
export function followCommand(command: string | readonly string[], site: Site, variables: Variables = []): void {
  const call = { ...startCall(site), variables: new Map(variables) };
  for (const [name, values] of variables) noteVariable(name, values, call);
  if (typeof command === "string") runLine(command, call);
  else dispatch(command, call);
}
