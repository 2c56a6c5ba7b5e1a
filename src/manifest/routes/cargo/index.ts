import type { FileTree } from "../../../artifact/file-tree.js";
import { parentOf } from "../../../artifact/paths.js";
import type { Package, Route } from "../route.js";
import { Contents } from "./contents.js";
import { markCrate } from "./crate.js";
import { dependenciesOf } from "./dependencies.js";
import { type Document, manifestAt, packageOf, settingOf, stepAt, stringsOf } from "./manifest.js";

export const cargoRoute: Route = {
  name: "cargo",
  discover: (tree) =>
    tree
      .named("Cargo.toml")
      .flatMap((file) => manifestAt(tree, parentOf(file)) ?? [])
      .filter((manifest) => manifest.table === undefined || packageOf(manifest) !== undefined)
      .map((manifest) => toPackage(tree, manifest)),
};

function toPackage(tree: FileTree, manifest: Document): Package {
  const publish = settingOf(tree, manifest, "publish").value;
  const dependencies = dependenciesOf(tree, manifest);
  let contents: Contents | undefined;
  return {
    root: manifest.root,
    name: stringsOf(packageOf(manifest)?.name)[0],
    unpublishable: publish === false || (Array.isArray(publish) && publish.length === 0),
    dependencies: [...new Set(dependencies.map(({ root }) => root))],
    install(ledger) {
      // Such a path may be spelled in another letter case, or be given its manifest by a script.
      for (const { root, kind, source, written } of dependencies) {
        if (manifestAt(tree, root) === undefined) ledger.unknown(root, stepAt(source, kind, written));
      }
      markCrate(manifest, undefined, ledger);
    },
    leavesOut(path) {
      contents ??= new Contents(tree, manifest);
      return contents.leavesOut(path);
    },
  };
}
