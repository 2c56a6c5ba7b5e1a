import { ROOT } from "../../../../artifact/paths.js";
import { messageOf } from "../../../../domain/errors.js";
import type { Ledger } from "../../../route.js";
import { tokenize } from "../tokens.js";
import { followProcess } from "./commands.js";
import { collectDefinitions, type Definitions } from "./definitions.js";
import { Effects } from "./effects.js";
import { type Launch, Program } from "./program.js";

export interface Sources {
  readonly root: string;
  readonly files: readonly string[];
}

export interface RustProgram extends Launch {
  /** The package that it runs for. */
  readonly root: string;
  readonly own: Sources;
  /** Crates of the tree whose functions it may call. */
  readonly libraries: readonly Sources[];
}

/** Marks what a build script, a procedural macro or another program that runs during an install may read or start. */
export function runProgram(program: RustProgram, ledger: Ledger): Effects {
  const { own, libraries, root, cwd, why } = program;
  const effects = new Effects(root, cwd, ledger);
  try {
    const definitions: Definitions = new Map();
    for (const { root, files } of [own, ...libraries]) {
      for (const file of files) collectDefinitions(tokenize(ledger.tree.text(file) ?? ""), { file, root }, definitions);
    }
    new Program(definitions, program, effects).run(new Set(own.files));
    for (const [command, started] of effects.commands) followProcess(command, started, effects);
  } catch (error) {
    ledger.unknown(ROOT, { rule: `could read anything: ${messageOf(error)}`, file: own.files[0], from: why });
  }
  return effects;
}
