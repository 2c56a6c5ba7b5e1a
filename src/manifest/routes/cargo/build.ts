import { ancestorsOf, joinPath, nameOf, parentOf } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Ledger } from "../../effects/ledger.js";
import { compileGlob } from "../../tree/glob/compile-glob.js";
import type { Tree } from "../../tree/tree.js";
import { markCrate } from "./crate.js";
import { dependenciesOf } from "./dependencies.js";
import { type Document, manifestAt, packageOf, stepAt, stringsOf, tableAt } from "./manifest.js";

/** Marks what building a crate, or a workspace without a package of its own, takes. `path` is its folder or manifest. */
export function buildCrate(path: string, why: Why, ledger: Ledger): void {
  const manifest = manifestAround(ledger.tree, nameOf(path) === "Cargo.toml" ? parentOf(path) : path);
  if (manifest === undefined) return;
  buildWithDependencies([manifest], why, ledger);
  if (packageOf(manifest) === undefined || "default-members" in tableAt(manifest.table, "workspace"))
    buildMembers(manifest, why, ledger);
}

/** Which members a command builds is not worked out, so those in a docs, example or test folder stay in doubt. */
export function buildMembers(workspace: Document, why: Why, ledger: Ledger, forRegistry = false): void {
  const { tree, folders } = ledger;
  const aside = new Set([...folders.docs, ...folders.examples, ...folders.tests]);
  const isAside = ({ root }: Document): boolean => root.split("/").some((name) => aside.has(name));
  const members = membersOf(tree, workspace).filter((member) => !forRegistry || packageOf(member)?.publish !== false);
  buildWithDependencies(
    members.filter((member) => !isAside(member)),
    why,
    ledger,
  );
  buildWithDependencies(members.filter(isAside), why, ledger.doubtful());
}

export function manifestAround(tree: Tree, folder: string): Document | undefined {
  const real = tree.realPath(folder) ?? folder;
  return [real, ...ancestorsOf(real)].map((root) => manifestAt(tree, root)).find((manifest) => manifest !== undefined);
}

export function membersOf(tree: Tree, workspace: Document): Document[] {
  const globs = stringsOf(tableAt(workspace.table, "workspace").members)
    .flatMap((pattern) => joinPath(workspace.root, pattern) ?? [])
    .map((pattern) => compileGlob(pattern, { nobrace: true, noext: true }));
  const roots = tree.named("Cargo.toml").map(parentOf);
  return roots
    .filter((root) => globs.some((glob) => glob.matches(root)))
    .flatMap((root) => manifestAt(tree, root) ?? []);
}

export function buildWithDependencies(manifests: readonly Document[], why: Why, outer: Ledger): void {
  for (const manifest of manifests) {
    outer.rootedAt(manifest.root).share(["crate"], why, (ledger, from) => {
      if (manifest.table === undefined || packageOf(manifest)) markCrate(manifest, from, ledger);
      else ledger.installed(manifest.file, from);
      for (const { root, kind, source, written } of dependenciesOf(ledger.tree, manifest)) {
        const step = stepAt(source, kind, written, from);
        const dependency = manifestAt(ledger.tree, root);
        // Such a path may be spelled in another letter case, or be given its manifest by a script.
        if (dependency) buildWithDependencies([dependency], step, ledger);
        else ledger.unknown(root, step);
      }
    });
  }
}
