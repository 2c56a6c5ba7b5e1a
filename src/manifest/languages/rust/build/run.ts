import type { Ledger } from "../../../effects/ledger.js";
import { ANY } from "../../../effects/text.js";
import { causeOf, TooCostly } from "../../../tree/budget.js";
import { stringsOutsideTests } from "../attributes.js";
import { type Token, tokenizeFile } from "../tokens.js";
import { followProcess } from "./commands.js";
import { collectDefinitions, type Definitions } from "./definitions.js";
import { Effects } from "./effects.js";
import { type Launch, Program } from "./program.js";

export interface Sources {
  readonly root: string;
  readonly files: readonly string[];
}

interface RustProgram extends Launch {
  /** The package that it runs for. */
  readonly root: string;
  readonly own: Sources;
  /** Crates of the tree whose functions it may call. */
  readonly libraries: readonly Sources[];
}

/** Marks what a build script, a procedural macro or another program that runs during an install may read or start. */
export function runProgram(program: RustProgram, ledger: Ledger): Effects {
  const { own, libraries } = program;
  // A large code generator has too many paths through it. It is then treated like a crate from a registry.
  const ways = libraries.length > 0 ? [libraries, []] : [[]];
  let effects: Effects | undefined;
  for (const followed of ways) effects ??= interpret(program, followed, followed.length > 0 ? [] : libraries, ledger);
  if (!effects) throw new TooCostly(`${own.files[0]} is too intricate to follow`);
  for (const [command, started] of effects.commands) followProcess(command, started, effects);
  effects.markAll();
  return effects;
}

function interpret(
  program: RustProgram,
  followed: readonly Sources[],
  skimmed: readonly Sources[],
  ledger: Ledger,
): Effects | undefined {
  const effects = new Effects(program.root, program.cwd, ledger);
  try {
    const definitions: Definitions = new Map();
    for (const { root, files } of [program.own, ...followed]) {
      for (const file of files) collectDefinitions(tokensOf(file, ledger), { file, root }, definitions);
    }
    new Program(definitions, program, effects).run(new Set(program.own.files));
  } catch (error) {
    if (causeOf(error) === "too_costly") return undefined;
    throw error;
  }
  effects.liftLimit();
  skim(skimmed, program, effects);
  return effects;
}

/** Takes every string outside the tests for a path.  */
function skim(sources: readonly Sources[], { why: from }: RustProgram, effects: Effects): void {
  for (const file of sources.flatMap(({ files }) => files)) {
    for (const { text, line } of stringsOutsideTests(tokensOf(file, effects.ledger))) {
      // One with several names may start at the workspace.
      const texts = /\w\/\w/.test(text) ? [text, `${ANY}/${text}`] : [text];
      effects.escape({ texts }, { rule: "names it", file, line, from });
    }
  }
}

export function tokensOf(file: string, { tree }: Ledger): readonly Token[] {
  return tree.cached(tokensOf, file, () => tokenizeFile(tree, file, true));
}
