import type { FileTree } from "../../../../artifact/file-tree.js";
import { ROOT } from "../../../../artifact/paths.js";
import type { Ledger } from "../../../routes/route.js";
import { remember } from "../../../tree/remember.js";
import { endOfItem, isTestOnly } from "../attributes.js";
import { ANY } from "../path-text.js";
import { is, type Token, tokenize } from "../tokens.js";
import { followProcess } from "./commands.js";
import { collectDefinitions, type Definitions } from "./definitions.js";
import { Effects } from "./effects.js";
import { type Launch, Program } from "./program.js";

const CLIMBS = /^(parent|ancestors|pop|workspace_root)$/;
const tokensByTree = new WeakMap<FileTree, Map<string, readonly Token[]>>();
/** How many ways of reading a program have proved too long. A macro is read again for each crate that uses it. */
const failures = new WeakMap<Sources, number>();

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
  for (const followed of ways.slice(failures.get(own))) {
    effects = interpret(program, followed, followed.length > 0 ? [] : libraries, ledger);
    if (effects) break;
    failures.set(own, (failures.get(own) ?? 0) + 1);
  }
  effects ??= giveUp(program, [own, ...libraries], ledger);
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
    // Out of steps, or out of stack.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
  effects.liftLimit();
  skim(skimmed, program, effects);
  return effects;
}

function giveUp(program: RustProgram, sources: readonly Sources[], ledger: Ledger): Effects {
  const effects = new Effects(program.root, program.cwd, ledger);
  effects.liftLimit();
  const climbs = skim(sources, program, effects);
  ledger.unknown(climbs ? ROOT : program.root, {
    rule: "is too intricate to follow",
    file: program.own.files[0],
    from: program.why,
  });
  return effects;
}

/** Takes every string outside the tests for a path. Tells whether the code climbs to a folder above its own. */
function skim(sources: readonly Sources[], { why: from }: RustProgram, effects: Effects): boolean {
  let climbs = false;
  const visit = (tokens: readonly Token[], file: string): void => {
    for (let at = 0; at < tokens.length; at++) {
      const { kind, text, line, items } = tokens[at] as Token;
      if (is(tokens[at], "#") && isTestOnly(tokens[at + 1]?.items ?? [])) at = endOfItem(tokens, at + 2) - 1;
      visit(items, file);
      climbs ||= kind === "string" ? /(^|\/)\.\.(\/|$)/.test(text) : is(tokens[at - 1], ".") && CLIMBS.test(text);
      if (kind !== "string" || !/\w/.test(text)) continue;
      // One with several names may start at the workspace.
      const texts = /\w\/\w/.test(text) ? [text, `${ANY}/${text}`] : [text];
      effects.escape({ texts }, { rule: "names it", file, line, from });
    }
  };
  for (const file of sources.flatMap(({ files }) => files)) visit(tokensOf(file, effects.ledger), file);
  return climbs;
}

export function tokensOf(file: string, { tree }: Ledger): readonly Token[] {
  const tokens = remember(tokensByTree, tree, () => new Map<string, readonly Token[]>());
  return remember(tokens, file, () => tokenize(tree.text(file) ?? ""));
}
