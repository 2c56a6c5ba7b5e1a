import type { DoubtCause, Step } from "../../domain/manifest.js";
import type { Package } from "./route.js";

/** A package that marks all of its folder alike, and so leaves nothing out. */
export function wholeFolder(root: string, why: Step, doubt?: DoubtCause): Package {
  return {
    root,
    unpublishable: false,
    dependencies: [],
    install: (ledger) => (doubt ? ledger.doubtful(doubt) : ledger).installed(root, why),
    leavesOut: () => why,
  };
}
