import { isWithin, joinPath, parentOf, ROOT } from "../../artifact/paths.js";
import { languageByName } from "../tree/language.js";
import { lineCounter, withoutComments } from "../tree/lines.js";
import type { ReachedFile, ReferenceFinder } from "./effect.js";
import type { Ledger } from "./ledger.js";

const WORD = /[\p{L}\p{M}\p{N}_.@+/\\-]+/gu;
const MAX_PATH_LENGTH = 1024;

/** For code that no finder can read: every word that names a file or folder may be a reference to it. */
export function findMentions(
  file: Pick<ReachedFile, "path" | "text" | "why" | "cwd">,
  ledger: Ledger,
  only?: RegExp,
  bases: Iterable<string> = new Set([file.cwd, parentOf(file.path)]),
): void {
  const text = languageByName(file.path) ? withoutComments(file.text) : file.text;
  const lineAt = lineCounter(text);
  const seen = new Set<string>();
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (seen.has(word) || word.length > MAX_PATH_LENGTH || only?.test(word) === false) continue;
    seen.add(word);
    const relative = word.replaceAll("\\", "/").replace(/^\/+/, "");
    for (const base of bases) {
      const path = joinPath(base, relative);
      if (path === undefined || isWithin(path, base)) continue;
      const why = { rule: "names it, in code that is not modelled", file: file.path, line: lineAt(index) };
      // What may be fetched by its name comes alone, without the files beside it.
      if (only) ledger.unknown(path, { ...why, from: file.why }, "named");
      else ledger.doubtful("named").follow(path, { ...why, from: file.why }, { cwd: file.cwd });
    }
  }
}

/** Code in a language that has no reader can put any path together. */
export const findInUnreadCode: ReferenceFinder = (file, ledger) => {
  findMentions(file, ledger);
  const why = { rule: "is in a language that is not read", file: file.path, from: file.why };
  if (file.use === "run") ledger.computedPath(ROOT, why);
};
