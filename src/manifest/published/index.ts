import type { FileTree } from "../../artifact/file-tree.js";
import { childOf, ROOT } from "../../artifact/paths.js";
import type { Manifest } from "../../domain/manifest.js";
import { Books } from "../ledger.js";
import type { Found, Ledger } from "../route.js";
import { followLifecycle } from "../routes/npm/lifecycle.js";
import { carryMarks, type Origin, viewOf } from "../view.js";
import { sameContent, samePath } from "./matching.js";

const AUTHOR = { route: "published" };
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
  if (archive.packaging === "npm") {
    for (const root of roots) books.record(AUTHOR, root, (ledger) => followScripts(archive, ledger));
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

/** The archive's scripts need not be the source's, so they are followed with the archive laid over the source. */
function followScripts(archive: FileTree, ledger: Ledger): void {
  const { tree, root, folders } = ledger;
  if (!archive.text("package.json")?.includes("scripts")) return;
  const origins = new Map<string, Origin>(tree.paths.map((path) => [path, { tree, path }]));
  for (const path of archive.paths) origins.set(childOf(root, path), { tree: archive, path });
  const overlay = new Books(viewOf(origins), folders);
  overlay.record(AUTHOR, root, (inner) => followLifecycle(root, inner));
  carryMarks(overlay, ledger, { rule: "in the published archive" }, (path) => path);
}
