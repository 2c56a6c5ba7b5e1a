import { joinPath } from "../../../artifact/paths.js";
import type { Ledger } from "../../effects/ledger.js";
import { readmesIn } from "../../tree/readmes.js";
import { realKind } from "../../tree/real-kind.js";
import { followReadmeScripts } from "./scripts.js";

/** People follow the install steps of the README at `ledger.root`. */
export function installReadmes(ledger: Ledger): void {
  for (const readme of readmesIn(ledger.tree, ledger.root)) {
    const why = { rule: "people follow its install steps", file: readme };
    const kind = realKind(ledger.tree, readme);
    if (kind === "folder") continue;
    ledger.installed(readme, why);
    const text = ledger.tree.textIfAny(readme);
    // Where links cannot be made, Git checks one out as a file that holds its target.
    const pointee = /^\S{1,200}\.\w+\s*$/.test(text) ? joinPath(ledger.root, text.trim()) : undefined;
    if (pointee !== undefined) ledger.unknown(pointee, { rule: "may be a link to it", file: readme }, "spelling");
    followReadmeScripts(readme, text, ledger);
  }
}
