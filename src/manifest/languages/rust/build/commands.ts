import { posix } from "node:path";
import { followCommand } from "../../../commands/index.js";
import type { Why } from "../../../routes/route.js";
import { locate, OUT, TREE, UNKNOWN_PART } from "../path-text.js";
import type { Effects } from "./effects.js";
import type { Command } from "./value.js";

const MAX_VARIANTS = 32;

/** Hands a process that the program starts to the shell's finder. */
export function followProcess({ words, folders }: Command, why: Why, effects: Effects): void {
  const [programs = [], ...operands] = words;
  const start = [...effects.folders];
  const located = folders.length === 0 ? start : folders.flatMap((text) => start.map((cwd) => folderAt(text, cwd)));
  const cwds = new Set(located.filter((cwd) => cwd !== undefined));
  const variants = Math.max(...words.map((word) => word.length).slice(0, 4096));
  const known = programs.length > 0 && programs.every((program) => !UNKNOWN_PART.test(program));

  // A program that is not known, such as $CC or $RUSTC, may open what it is given.
  if (!known || located.includes(undefined) || variants > MAX_VARIANTS) {
    effects.read({ texts: programs.filter((program) => program.includes("/")) }, why);
    effects.escape({ texts: [...operands.flat(), ...folders] }, why, new Set([...cwds, ...start]));
  }
  if (!known) return;
  for (const cwd of cwds) {
    for (let variant = 0; variant < Math.min(variants, MAX_VARIANTS); variant++) {
      const line = words
        .filter((word) => word.length > 0)
        .map((word) => shellWord(word[variant % word.length] as string, cwd));
      followCommand(line.join(" "), why, effects.ledger, cwd);
    }
  }
  effects.escape({ texts: operands.flat().filter((text) => UNKNOWN_PART.test(text)) }, why, cwds);
}

function folderAt(text: string, cwd: string): string | undefined {
  const location = locate(text, cwd);
  return location?.kind === "tree" && !location.open ? location.path : undefined;
}

function shellWord(text: string, cwd: string): string {
  const placed = text.replaceAll(TREE, posix.relative(`/${cwd}`, "/") || ".").replaceAll(OUT, "/out");
  return placed
    .split(UNKNOWN_PART)
    .map((part) => `'${part.replaceAll("'", "'\\''")}'`)
    .join('"$COMPUTED"');
}
