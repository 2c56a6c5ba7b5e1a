import type { FileTree } from "../../../artifact/file-tree.js";
import { childOf, ROOT } from "../../../artifact/paths.js";
import type { Manifest } from "../../../domain/manifest.js";
import { Books } from "../../effects/ledger.js";
import { readPackage } from "../../languages/javascript/package-json.js";
import { followReadmeLaunches } from "../../routes/launch/index.js";
import { followScripts } from "../../routes/npm/lifecycle.js";
import type { Found, Ledger } from "../../routes/route.js";
import { carryMarks, type Origin, viewOf } from "../../tree/view.js";
import { followRawUrls } from "../raw-urls/index.js";
import { installReadmes } from "../readme/index.js";
import { sameContent, samePath } from "./matching.js";

const AUTHOR = { route: "published" };
/** An archive with no namesake in a large monorepo is tried at the first few roots only. */
const MAX_OVERLAYS = 8;
/** What packers write themselves. */
const GENERATED = {
  wheel: /^[^/]+\.dist-info\/(?:METADATA|WHEEL|RECORD|entry_points\.txt|top_level\.txt)$/,
  crate: /^(?:Cargo\.toml\.orig|Cargo\.lock|\.cargo_vcs_info\.json)$/,
  source: /^PKG-INFO$/,
};

/** Marks the source's files that a published archive installs, and gives those that only the archive holds. */
export function addPublished(books: Books, packages: readonly Found[], archive: FileTree, judged: Manifest): string[] {
  const source = books.tree;
  const roots = rootsOf(judged, packages);
  const copies = sameContent(source, archive);
  const generated =
    GENERATED[archive.packaging === "wheel" || archive.packaging === "crate" ? archive.packaging : "source"];
  const byPath = { rule: "the published archive holds this path" };
  const marked = new Set<readonly string[]>();
  const publishedOnly: string[] = [];

  books.record(AUTHOR, ROOT, (ledger) => {
    for (const { path, status } of judged.files) {
      const atPath = samePath(source, roots, archive, path);
      const alike = copies.get(path) ?? [];
      if (atPath.length + alike.length === 0 && !generated.test(path)) publishedOnly.push(path);
      if (status === "outside") continue;
      for (const file of atPath) ledger[status](file, byPath);
      if (marked.has(alike)) continue;
      if (status === "installed") marked.add(alike);
      const byContent = { rule: `the published archive holds the same content as ${path}` };
      for (const file of alike) ledger[status](file, byContent);
    }
  });
  for (const root of roots.slice(0, MAX_OVERLAYS)) {
    books.record(AUTHOR, root, (ledger) => followReferences(archive, judged, ledger));
  }
  return publishedOnly;
}

/** The folders that the archive may have been packed from: its namesake's, or else those of its route. */
function rootsOf({ targets }: Manifest, packages: readonly Found[]): string[] {
  const ofRoute = packages.filter(({ route }) => targets.some((target) => target.route === route));
  const namesakes = ofRoute.filter(({ pkg }) => targets.some(({ name }) => name !== undefined && name === pkg.name));
  const roots = (namesakes.length > 0 ? namesakes : ofRoute).map(({ pkg }) => pkg.root);
  return [...new Set(namesakes.length > 0 ? roots : [ROOT, ...roots])];
}

/** The archive's code need not be the source's, so it is followed with the archive laid over the source. */
function followReferences(archive: FileTree, judged: Manifest, ledger: Ledger): void {
  const { tree, root, folders } = ledger;
  const origins = new Map<string, Origin>(tree.paths.map((path) => [path, { tree, path }]));
  for (const path of archive.paths) origins.set(childOf(root, path), { tree: archive, path });
  const overlay = new Books(viewOf(origins), folders);
  overlay.record(AUTHOR, root, (inner) => {
    const held = { rule: "an installed file" };
    for (const { path, status } of judged.files) if (status !== "outside") inner[status](childOf(root, path), held);
    const manifest = archive.packaging === "npm" ? readPackage(inner.tree, root) : undefined;
    if (manifest) followScripts(manifest, [], inner);
    installReadmes(inner);
  });
  followReadmeLaunches(overlay);
  followRawUrls(overlay);
  carryMarks(overlay, ledger, { rule: "in the published archive" }, (path) => path);
}
