import { childOf } from "../artifact/paths.js";
import { findMentions } from "./references/mentions.js";
import type { Ledger, Why } from "./route.js";

/** Every path that a command names may be read by it. */
export function followCommand(command: string | readonly string[], why: Why, ledger: Ledger, cwd: string): void {
  findMentions({ path: why.file ?? childOf(cwd, "command"), text: [command].flat().join(" "), why, cwd }, ledger);
}
