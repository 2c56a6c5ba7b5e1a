import type { Step } from "../../domain/manifest.js";
import type { Package } from "./route.js";

/** A package that marks all of its folder alike, and so leaves nothing out. */
export function wholeFolder(root: string, status: "installed" | "unknown", why: Step): Package {
  return {
    root,
    unpublishable: false,
    dependencies: [],
    install: (ledger) => ledger[status](root, why),
    leavesOut: () => why,
  };
}
