import { readFileSync } from "node:fs";
import { Minimatch } from "minimatch";

const SAYS_SO = /agent|instruction|prompt|rules|skill/i;
/** The names that agents look for. The path head was fitted on the same list. */
export const AGENT_FILES: readonly string[] = JSON.parse(
  readFileSync(new URL("../../../policies/default.json", import.meta.url), "utf8"),
).roles.agent_instruction_file;
const KNOWN = AGENT_FILES.map((glob) => new Minimatch(glob, { dot: true, nocase: true }));

export function isForAnAgent(path: string): boolean {
  return SAYS_SO.test(path) || KNOWN.some((glob) => glob.match(path));
}
