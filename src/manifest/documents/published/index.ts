import { isUtf8 } from "node:buffer";
import { digestTree } from "../../../artifact/digest.js";
import type { FileTree } from "../../../artifact/file-tree.js";
import { childOf, ROOT } from "../../../artifact/paths.js";
import type { Manifest } from "../../../domain/manifest.js";
import { startCall } from "../../commands/index.js";
import { INSTALL_SCRIPTS, runScript } from "../../commands/package-scripts.js";
import type { Ledger } from "../../effects/ledger.js";
import { readPackage } from "../../languages/javascript/package-json.js";
import { readmeLauncher } from "../../routes/launch/index.js";
import { markDependencies } from "../../routes/npm/dependencies.js";
import type { Found } from "../../routes/route.js";
import { isReadme } from "../../tree/readmes.js";
import { type Original, Tree } from "../../tree/tree.js";
import { carryMarks, walkOver } from "../../walk/views.js";
import type { Walk } from "../../walk/walk.js";
import { packagesNamed } from "../offers/offer.js";
import { followRawUrls } from "../raw-urls/index.js";
import { installReadmes } from "../readme/index.js";
import { sameContent, samePath } from "./matching.js";
import type { Generated } from "./traces.js";
import { PYTHON_METADATA, pythonField, versionAt } from "./versions.js";

const AUTHOR = { route: "published" };
/** What packers write themselves. */
const METADATA = {
  wheel: /^[^/]+\.dist-info\/(?:METADATA|WHEEL|RECORD|entry_points\.txt|top_level\.txt)$/,
  crate: /^(?:Cargo\.toml(?:\.orig)?|Cargo\.lock|\.cargo_vcs_info\.json)$/,
  npm: /^package\.json$/,
  mcpb: /^manifest\.json$/,
  sdist: /^(?:PKG-INFO|setup\.cfg|.*\.egg-info\/[^/]+)$/,
};

/** What an archive shows of the package whose name and version it has. */
export interface Proof {
  readonly of: Found;
  readonly root: string;
  /** The source's files that it holds, by path or by content. */
  readonly holds: ReadonlySet<string>;
  /** Its files that are neither the source's nor the packer's metadata. */
  readonly generated: Generated;
}

/** A published archive, compared with the source. */
export interface Archive {
  /** The files that only the archive holds. */
  readonly publishedOnly: readonly string[];
  /** Undefined when it settles nothing. */
  readonly proof: Proof | undefined;
  /** Whether it may have been packed from one of these packages. One that fits no package counts for every install. */
  speaksFor(packages: readonly Found[]): boolean;
  /** Marks the source's files that it installs. */
  addTo(walk: Walk): void;
}

export function compareArchive(source: Tree, packages: readonly Found[], archive: FileTree, judged: Manifest): Archive {
  const { roots, namesakes } = originsOf(source, archive, judged, packages);
  const copies = sameContent(source, archive);
  const metadata = METADATA[archive.packaging ?? "sdist"];
  const matches = judged.files.map((file) => ({
    ...file,
    atPath: samePath(source, roots, archive, file.path),
    alike: copies.get(file.path) ?? [],
  }));
  const markMatches = (sure: Ledger): void => {
    const byPath = { rule: "the published archive holds this path" };
    const marked = new Set<readonly string[]>();
    for (const { path, status, atPath, alike } of matches.filter((match) => match.status !== "outside")) {
      const ledger = status === "installed" ? sure : sure.doubtful();
      for (const file of atPath) ledger.installed(file, byPath);
      if (marked.has(alike)) continue;
      if (status === "installed") marked.add(alike);
      const byContent = { rule: `the published archive holds the same content as ${path}` };
      for (const file of alike) ledger.installed(file, byContent);
    }
  };
  const key = digestTree(archive);
  const holds = new Set(matches.flatMap(({ atPath, alike }) => [...atPath, ...alike]));
  const changed = matches.flatMap(({ path, alike }) => (alike.length > 0 || metadata.test(path) ? [] : path));
  const [namesake] = namesakes.length === 1 ? namesakes : [];
  return {
    proof: namesake && source.meter.measure(() => proofOf(source, namesake, archive, holds, changed)).value,
    publishedOnly: matches.flatMap(({ path, atPath, alike }) =>
      atPath.length + alike.length === 0 && !metadata.test(path) ? path : [],
    ),
    speaksFor: (some) => namesakes.length === 0 || some.some((found) => namesakes.includes(found)),
    addTo(walk) {
      walk.run(AUTHOR, ROOT, `files of ${key}`, markMatches);
      for (const root of roots)
        walk.run(AUTHOR, root, `code of ${key}`, (ledger) => followReferences(archive, judged, ledger));
    },
  };
}

function proofOf(
  source: Tree,
  of: Found,
  archive: FileTree,
  holds: Set<string>,
  changed: readonly string[],
): Proof | undefined {
  const { route, pkg } = of;
  const version =
    route === "python" ? pythonField(archive, "Version") : versionAt(new Tree(archive, source.folders), route, ROOT);
  if (version === undefined || version !== versionAt(source, route, pkg.root, [...holds])) return undefined;
  const paths = changed.filter((path) => archive.read(path, 1)?.length !== 0);
  const texts: string[] = [];
  for (const path of [...paths, ...archive.paths.filter((each) => PYTHON_METADATA.test(each))]) {
    const bytes = archive.read(path);
    // Anything may be in a file that is no text.
    if (!bytes || bytes.includes(0) || !isUtf8(bytes)) return undefined;
    texts.push(bytes.toString());
  }
  return { of, root: pkg.root, holds, generated: { paths, texts } };
}

/** The folders that the archive may have been packed from: its namesake's, or else those of its route. */
function originsOf(
  source: Tree,
  archive: FileTree,
  { targets }: Manifest,
  packages: readonly Found[],
): { roots: string[]; namesakes: Found[] } {
  const ofRoute = packages.filter(({ route }) => targets.some((target) => target.route === route));
  const namesakes = targets.flatMap(({ route, name }) =>
    packagesNamed(
      source,
      ofRoute,
      route,
      (route === "python" ? pythonField(archive, "Name") : undefined) ?? name ?? "",
    ),
  );
  const roots = (namesakes.length > 0 ? namesakes : ofRoute).map(({ pkg }) => pkg.root);
  return { roots: [...new Set(namesakes.length > 0 ? roots : [ROOT, ...roots])], namesakes };
}

/** The archive's code need not be the source's, so it is followed with the archive laid over the source. */
function followReferences(archive: FileTree, judged: Manifest, ledger: Ledger): void {
  const { tree, root } = ledger;
  const origins = new Map<string, Original>(tree.paths.map((path) => [path, { tree, path }]));
  for (const path of archive.paths) origins.set(childOf(root, path), { tree: archive, path });
  const overlay = walkOver(origins, ledger);
  const held = judged.files.filter(({ status }) => status !== "outside");

  overlay.run(AUTHOR, root, "archive", (inner) => {
    const why = { rule: "an installed file" };
    for (const { path, status } of held)
      (status === "installed" ? inner : inner.doubtful()).installed(childOf(root, path), why);
    const manifest = archive.packaging === "npm" ? readPackage(inner.tree, root) : undefined;
    // Its build and prepare scripts have run already.
    if (manifest) {
      const call = startCall({ ledger: inner, cwd: root, why: manifest.step("scripts") });
      for (const script of INSTALL_SCRIPTS) runScript(manifest, script, [], call, true);
      markDependencies(manifest, inner);
    }
    installReadmes(inner);
    for (const readme of held.map(({ path }) => childOf(root, path)).filter(isReadme))
      for (const pkg of readmeLauncher(inner.tree, readme)) pkg.install(inner.rootedAt(pkg.root));
  });
  followRawUrls(overlay);
  carryMarks(overlay, ledger, { rule: "in the published archive" }, (path) => path);
}
