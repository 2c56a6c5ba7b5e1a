import { ancestorsOf, isWithin, joinPath, parentOf } from "../../../artifact/paths.js";
import { splitAtWildcard } from "../../effects/locate.js";
import { doubt, reachPath, type Site, useOfHandedPath } from "../../effects/site.js";
import { lineCounter, withoutComments } from "../../tree/lines.js";
import { isFileModule } from "./analysis/intricate.js";
import type { Import } from "./imports.js";
import { reachModule } from "./reach-module.js";

/** The ways to open a file, to learn a place or to run code that need no import. */
const FINDS_PLACES =
  /__(?:dir|file)name|\bimport\s*[.(]|\b(?:require|createRequire|eval|Worker|getBuiltinModule|cwd|chdir)\s*[(.]|\b(?:Bun|Deno)\.\w+\s*\(|\$`/;
/** What follows a quote or a substitution, as far as it could be a path. */
const STRING_START = /(?<!(?:from|import|case|[=!]==?|\|) ?)["'`}]\/?([\p{L}\p{N}_.@+*/-]{2,300})/gu;

/**
 * Reads a module that opens no file itself without working out its values. It can only pass its strings on, so
 * each may be a path from any folder above it. Tells whether the module is of that kind.
 */
export function skim(
  path: string,
  imports: readonly (Import & { line: number })[],
  siteAt: (line: number, rule: string) => Site,
): boolean {
  const { ledger, cwd } = siteAt(1, "");
  const text = withoutComments(ledger.tree.textIfAny(path));
  ledger.tree.spend(text.length >> 4);
  if (FINDS_PLACES.test(text) || imports.some(({ specifier }) => isFileModule(specifier))) return false;

  for (const { specifier, rule, line } of imports) reachModule(specifier, parentOf(path), "run", siteAt(line, rule));
  const bases = new Set([cwd, ...ancestorsOf(path)]);
  const lineAt = lineCounter(text);
  const strings = new Map(Array.from(text.matchAll(STRING_START), ({ 1: string = "", index }) => [string, index]));
  for (const [string, offset] of strings) {
    for (const base of bases) {
      const named = joinPath(base, splitAtWildcard(string)[0]);
      if (named !== undefined && !isWithin(named, base) && ledger.tree.realPath(named) !== undefined)
        reachPath(named, useOfHandedPath(named), doubt(siteAt(lineAt(offset), "may name it"), "named"));
    }
  }
  return true;
}
