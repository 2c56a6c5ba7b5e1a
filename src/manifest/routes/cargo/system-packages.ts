import { isWithin, joinPath } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { stringsIn } from "../../tree/jsonc.js";
import { type Document, packageOf, tableAt } from "./manifest.js";

/** The tables of `package.metadata` in which a packer is told of files to put beside the program. */
const PACKERS = ["deb", "generate-rpm", "bundle", "packager", "wix"];

/** Their paths start from the crate or from its workspace. */
export function doubtSystemPackages(
  manifest: Document,
  workspace: string,
  from: Why | undefined,
  ledger: Ledger,
): void {
  for (const packer of PACKERS) {
    const why = { rule: `package.metadata.${packer} names it`, file: manifest.file, from };
    for (const text of stringsIn(tableAt(packageOf(manifest), "metadata", packer))) {
      for (const base of [manifest.root, workspace]) {
        const path = joinPath(base, text.replace(/[^/*]{0,255}\*.*/s, ""));
        if (path !== undefined && !isWithin(path, base)) ledger.unknown(path, why);
      }
    }
  }
}
