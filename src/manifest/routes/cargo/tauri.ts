import { isWithin, joinPath, nameOf } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import { embeddedAt, markSourcesOfOutput } from "../../effects/generated/index.js";
import type { Ledger } from "../../effects/ledger.js";

const CONFIG = /^tauri(\.\w+)?\.(conf\.json5?|toml)$/i;
const STRING = /["']([^"'\n]{1,1024})["']/g;

/** Tauri's macro embeds the front end, icons and resources that its configuration names, in any of three formats. */
export function markTauriApp(root: string, from: Why | undefined, ledger: Ledger): void {
  const { tree } = ledger;
  for (const file of tree.children(root).filter((child) => CONFIG.test(nameOf(child)))) {
    const why = { rule: "names it for the Tauri app", file, from };
    for (const [, text = ""] of tree.textIfAny(file).matchAll(STRING)) {
      const path = joinPath(root, text.replace(/[^/*]{0,255}\*.*/, ""));
      if (path === undefined || (isWithin(path, root) && !text.startsWith("."))) continue;
      ledger.unknown(path, why);
      if (text.startsWith("../") && !text.includes("node_modules")) {
        markSourcesOfOutput(embeddedAt(tree, path), { folder: root }, why, ledger);
      }
    }
  }
}
