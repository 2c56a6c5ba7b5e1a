import type { FileTree } from "../artifact/file-tree.js";
import { ROOT } from "../artifact/paths.js";
import type { FolderNames, Manifest } from "../domain/manifest.js";
import { Books } from "./ledger.js";
import type { Narrowing } from "./narrowing.js";
import { selectTargets, targetOf } from "./targets.js";
import { verdictsOf } from "./verdicts.js";

export interface ManifestOptions extends Narrowing {
  readonly folders: FolderNames;
  readonly published?: readonly FileTree[] | undefined;
}

/** Says of every file whether it is installed, outside or unknown, in the order of `tree.paths`. */
export function buildManifest(tree: FileTree, options: ManifestOptions): Manifest {
  const { counted, unmodelled, leftOut } = selectTargets(tree, options.folders, options);
  const books = new Books(tree, options.folders);
  for (const { route, pkg } of counted) {
    books.record({ route, target: pkg.root }, pkg.root, (ledger) => pkg.install(ledger));
  }
  books.record({ route: "tree" }, ROOT, (ledger) => {
    for (const { root, file } of unmodelled)
      ledger.unknown(root, { rule: "is for a packer that is not modelled", file });
    if (counted.length === 0)
      ledger.unknown(ROOT, { rule: "no package counts as a target, so nothing can be ruled out" });
  });
  return { targets: counted.map(targetOf), leftOut, publishedOnly: [], files: verdictsOf(books, counted) };
}
