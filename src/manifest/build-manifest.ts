import type { FileTree } from "../artifact/file-tree.js";
import { ROOT } from "../artifact/paths.js";
import type { FolderNames, Manifest } from "../domain/manifest.js";
import { addPublished } from "./documents/published/index.js";
import { publishedTarget } from "./documents/published/own-route.js";
import { followRawUrls } from "./documents/raw-urls/index.js";
import { installReadmes } from "./documents/readme/index.js";
import { Books } from "./effects/ledger.js";
import { type Narrowing, routeFilter } from "./installs/narrowing.js";
import { type Selection, selectTargets, targetOf } from "./installs/targets.js";
import { doubtUnmodelled } from "./installs/unmodelled.js";
import { followReadmeLaunches } from "./routes/launch/index.js";
import { followNativeBuilds } from "./walk/native-builds.js";
import { verdictsOf } from "./walk/verdicts.js";

export interface ManifestOptions extends Narrowing {
  readonly folders: FolderNames;
  readonly published?: readonly FileTree[] | undefined;
}

/** Says of every file whether it is installed, outside or unknown, in the order of `tree.paths`. */
export function buildManifest(tree: FileTree, options: ManifestOptions): Manifest {
  return tree.bounded(() => manifestOf(tree, options));
}

function manifestOf(tree: FileTree, options: ManifestOptions): Manifest {
  const { folders, published = [] } = options;
  const { all, counted, unmodelled, leftOut } = select(tree, options);
  const targets = counted.filter(({ pkg }) => !pkg.addsOnly);
  const books = new Books(tree, folders);

  for (const { route, pkg } of counted) {
    books.record({ route, target: pkg.root }, pkg.root, (ledger) => pkg.install(ledger));
  }
  for (const root of new Set([ROOT, ...targets.map(({ pkg }) => pkg.root), ...unmodelled.map(({ root }) => root)])) {
    books.record({ route: "readme" }, root, installReadmes);
  }
  if (routeFilter(options)("launch")) followReadmeLaunches(books);
  const publishedOnly = published.flatMap((archive) =>
    addPublished(books, all, archive, buildManifest(archive, { folders })),
  );
  books.record({ route: "tree" }, ROOT, (ledger) => {
    for (const packer of unmodelled) doubtUnmodelled(packer, ledger);
    if (targets.length === 0) ledger.unknown(ROOT, { rule: "no package is a target, so nothing can be ruled out" });
  });
  followNativeBuilds(books);
  followRawUrls(books);

  const listed = new Map(targets.map((found) => [`${found.route} ${found.pkg.root}`, targetOf(found)]));
  return {
    targets: [...listed.values()],
    leftOut,
    publishedOnly: [...new Set(publishedOnly)].sort(),
    files: verdictsOf(books, targets),
  };
}

function select(tree: FileTree, options: ManifestOptions): Selection {
  if (tree.packaging === undefined) return selectTargets(tree, options.folders, options);
  // A published archive is one package of one route, so there is nothing to narrow, but a misspelt route is an error.
  routeFilter(options);
  const only = [publishedTarget(tree, tree.packaging, options.folders)];
  return { all: only, counted: only, unmodelled: [], leftOut: [] };
}
