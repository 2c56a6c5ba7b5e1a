import type { Why } from "../../../effects/effect.js";
import { commandLines, isVague } from "../../../effects/text.js";
import { OUT, whereIs } from "../path-text.js";
import type { Effects } from "./effects.js";
import type { Command } from "./value.js";

/** Hands a process that the program starts to the shell's finder. */
export function followProcess({ words, folders }: Command, why: Why, effects: Effects): void {
  const [programs = [], ...operands] = words;
  const start = [...effects.folders];
  const located = folders.length === 0 ? start : folders.flatMap((text) => start.map((cwd) => folderAt(text, cwd)));
  const cwds = new Set(located.filter((cwd) => cwd !== undefined));
  const known = programs.filter((program) => !isVague(program));
  // A program that is not known, such as $CC or $RUSTC, may open what it is given.
  if (known.length === 0 || known.length < programs.length || located.includes(undefined)) {
    effects.read({ texts: programs.filter((program) => program.includes("/")) }, why);
    effects.escape({ texts: [...operands.flat(), ...folders] }, why, new Set([...cwds, ...start]));
  }
  if (known.length === 0) return;
  for (const cwd of cwds)
    for (const argv of commandLines([known, ...operands.filter((word) => word.length > 0)]))
      effects.ledger.spawn(
        argv.map((word) => word.replaceAll(OUT, "/out")),
        cwd,
        why,
      );
  effects.escape({ texts: operands.flat().filter((text) => isVague(text)) }, why, cwds);
}

function folderAt(text: string, cwd: string): string | undefined {
  const location = whereIs(text, cwd);
  return location?.kind === "tree" && !location.open ? location.path : undefined;
}
