import { parentOf } from "../../../artifact/paths.js";
import { ANY, absolute } from "../../effects/text.js";
import { constantTexts } from "./constant-text.js";
import { type Environment, joinText } from "./path-text.js";
import type { ModuleName } from "./scan.js";

const MAX_FOLDERS = 64;

export interface SourceFile {
  /** As the compiler spells it: the last name may be a link. */
  readonly path: string;
  /** Where its modules lie: its own folder, or for `a.rs` reached as `mod a`, the folder `a`. */
  readonly moduleFolder: string;
}

interface Spelling {
  readonly text: string;
  /** False when a `path` attribute gave it. */
  readonly byName: boolean;
}

/** Where the compiler may look for a module that is declared inside the inline modules `parents`. */
export function moduleSpellings(
  module: ModuleName,
  parents: readonly ModuleName[],
  file: SourceFile,
  environment: Environment,
): Spelling[] {
  let bases = [{ forPath: absolute(parentOf(file.path)), forName: absolute(file.moduleFolder) }];
  const spell = ({ name = ANY, paths, relocated }: ModuleName, endings: readonly string[]): Spelling[] =>
    bases.flatMap(({ forPath, forName }) => [
      ...paths
        .flatMap((path) => constantTexts(path, environment))
        .map((text) => ({ text: joinText(forPath, text), byName: false })),
      ...(relocated ? [] : endings).map((ending) => ({ text: joinText(forName, name + ending), byName: true })),
    ]);
  for (const parent of parents) {
    bases = spell(parent, [""]).map(({ text }) => ({ forPath: text, forName: text }));
    if (bases.length > MAX_FOLDERS) return [{ text: absolute(ANY), byName: false }];
  }
  return spell(module, [".rs", "/mod.rs"]);
}
