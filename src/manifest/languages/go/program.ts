import { isWithin, joinPath, parentOf } from "../../../artifact/paths.js";
import type { ReachedFile } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { moduleAround } from "./modules.js";
import { stringsOf } from "./source.js";

const FILE_ACCESS =
  /\.(Open|OpenFile|OpenRoot|ReadFile|ReadDir|Walk|WalkDir|Glob|DirFS|ParseFiles?|ParseGlob|ParseDir|Command|CommandContext)\((\s*"[^"*\n]*"\s*\))?/g;

/** Marks what a Go program that runs during an install, such as a generator, may read. */
export function markProgramInputs({ path, text, cwd, why: from }: ReachedFile, ledger: Ledger): void {
  for (const { text: literal, line } of stringsOf(text)) {
    const why = { rule: "names this path", file: path, line, from };
    for (const base of [cwd, parentOf(path)]) {
      const named = joinPath(base, literal.slice(0, 1024).replace(/[^/]{0,255}[*%].*/s, ""));
      if (named !== undefined && !isWithin(named, base)) ledger.doubtful().follow(named, why, { cwd });
    }
  }
  for (const [, call, literal] of text.matchAll(FILE_ACCESS)) {
    if (literal !== undefined && /\w/.test(literal)) continue;
    const why = { rule: `${call} with a computed path`, file: path, from };
    ledger.computedPath(cwd, why);
    ledger.computedPath(moduleAround(ledger.tree, cwd)?.root ?? ledger.root, why);
  }
}
