import { realKind } from "../real-kind.js";
import type { Ledger } from "../route.js";
import { readmesIn } from "./readmes.js";
import { followReadmeScripts } from "./scripts.js";

/** People follow the install steps of the README at `ledger.root`. */
export function installReadmes(ledger: Ledger): void {
  for (const readme of readmesIn(ledger.tree, ledger.root)) {
    const why = { rule: "people follow its install steps", file: readme };
    const kind = realKind(ledger.tree, readme);
    if (kind === "folder") continue;
    ledger.installed(readme, why);
    const text = ledger.tree.text(readme);
    if (text !== undefined) followReadmeScripts(readme, text, ledger);
    else if (kind === "file") ledger.unknown(ledger.root, { rule: "is too large to read", file: readme });
  }
}
