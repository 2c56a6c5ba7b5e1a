import { parentOf } from "../../../artifact/paths.js";
import { CALLER } from "../../effects/effect.js";
import type { Tree } from "../../tree/tree.js";
import type { Package, Route } from "../route.js";
import { buildWithDependencies } from "./build.js";
import { Contents } from "./contents.js";
import { dependenciesOf } from "./dependencies.js";
import { type Document, manifestAt, packageOf, settingOf, stringsOf } from "./manifest.js";
import { targetFiles } from "./targets.js";

export const cargoRoute: Route = {
  name: "cargo",
  discover: (tree) =>
    tree
      .named("Cargo.toml")
      .flatMap((file) => manifestAt(tree, parentOf(file)) ?? [])
      .filter((manifest) => manifest.table === undefined || packageOf(manifest) !== undefined)
      .map((manifest) => toPackage(tree, manifest)),
};

function toPackage(tree: Tree, manifest: Document): Package {
  const publish = settingOf(tree, manifest, "publish").value;
  const dependencies = dependenciesOf(tree, manifest);
  let contents: Contents | undefined;
  return {
    root: manifest.root,
    name: stringsOf(packageOf(manifest)?.name)[0],
    unpublishable: publish === false || (Array.isArray(publish) && publish.length === 0),
    hasProgram: targetFiles(tree, manifest, "bin").some((path) => tree.kind(path)),
    dependencies: [...new Set(dependencies.map(({ root }) => root))],
    install: (ledger) => buildWithDependencies([manifest], CALLER, ledger),
    leavesOut(path) {
      contents ??= new Contents(tree, manifest);
      return contents.leavesOut(path);
    },
  };
}
