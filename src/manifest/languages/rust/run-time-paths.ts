import { isWithin } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { ANY } from "../../effects/text.js";
import { stringsOutsideTests } from "./attributes.js";
import { pathsOf } from "./reach.js";
import { type Token, tokenizeFile } from "./tokens.js";

const OWN_FOLDER = "CARGO_MANIFEST_DIR";

/** A program that knows the folder it was built in can open files there when it runs, by any string that it holds. */
export function doubtRunTimePaths(
  files: readonly string[],
  crate: string,
  from: Why | undefined,
  ledger: Ledger,
): void {
  const { tree } = ledger;
  const stringsOf = (file: string): Token[] => [...stringsOutsideTests(tokenizeFile(tree, file), /^include/)];
  const knowsFolder = (file: string): boolean =>
    tree.textIfAny(file).includes(OWN_FOLDER) && stringsOf(file).some(({ text }) => text === OWN_FOLDER);
  for (const file of files.some(knowsFolder) ? files : []) {
    // In its other files, a lone word is seldom a path from there.
    const strings = knowsFolder(file) ? stringsOf(file) : stringsOf(file).filter(({ text }) => /[./]/.test(text));
    for (const { text, line } of strings) {
      // The name of a folder above the crate, such as a stage's `/build`, is too common to mean all of it.
      const why = { rule: `may open it from ${OWN_FOLDER}`, file, line, from };
      for (const { path } of pathsOf(`${ANY}/${text.replace(/^\{\w*\}/, "")}`, crate, crate, false, ledger))
        if (!isWithin(path, crate)) ledger.unknown(path, why, "named");
    }
  }
}
