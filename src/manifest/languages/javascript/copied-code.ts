import { nameOf, parentOf } from "../../../artifact/paths.js";
import { type Copy, noteCopy, whenCopiedTo } from "../../effects/copies.js";
import { firstTime } from "../../effects/first-time.js";
import { doubt, reachAnything, type Site, WEB_SOURCE } from "../../effects/site.js";
import { AWAY, inTree, resolveValue } from "../../effects/text.js";
import { languageByName, languageOf } from "../../tree/language.js";
import { newCall } from "../shell/call.js";
import { runScriptFile } from "../shell/interpret.js";
import { followImportsFrom, followModuleAt } from "./index.js";
import { quotedPaths } from "./markup.js";
import { reachModule } from "./reach-module.js";

/** A source that is copied may be compiled where it lands, and its imports then start from there. */
export function followCopy(source: string, destination: string, site: Site): void {
  noteCopy(source, destination, { ...site }, (copy) => {
    if (WEB_SOURCE.test(copy.place) && !copy.place.startsWith(AWAY))
      followImportsFrom(copy.source, parentOf(copy.place), siteOf(copy, site));
  });
}

/** Text that is written to a source file is compiled or run later, with what it imports. */
export function followWrittenCode(destination: string, texts: readonly string[], site: Site): void {
  const file = inTree(resolveValue(site.cwd, destination));
  if (file === undefined || !WEB_SOURCE.test(file)) return;
  for (const { specifier } of texts.flatMap(quotedPaths))
    reachModule(specifier, parentOf(file), "compile", doubt(site));
}

/** Runs whatever is copied to the place that a value names, and tells whether anything is so far. */
export function runCopies(value: string, site: Site, role: "script" | "configuration" = "script"): boolean {
  return whenCopiedTo(value, site, (copy) => {
    const { source, place } = copy;
    const { tree } = site.ledger;
    const from = siteOf(copy, site);
    if (place.endsWith(".json") && role === "script") return;
    if (!firstTime(from.ledger, "run copy", source, place, site.cwd, role)) return;
    const language = languageByName(place) ?? languageOf(tree, source);
    const text = tree.text(source);
    if (language === "javascript") followModuleAt(source, place, role, from);
    else if (language === "shell" && text !== undefined) runScriptFile(place, text, undefined, newCall(from));
    else reachAnything(from, `uses a copy of ${source}`);
  });
}

function siteOf({ source, place }: Copy, site: Site): Site {
  const rule = `is copied to ${place.startsWith(AWAY) ? `${nameOf(place)} outside the tree` : place}`;
  return doubt({ ledger: site.ledger, cwd: site.cwd, why: { rule, file: source, from: site.why } });
}
