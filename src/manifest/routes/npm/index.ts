import { childOf, joinPath, parentOf, ROOT, relativeTo } from "../../../artifact/paths.js";
import type { Ledger } from "../../effects/ledger.js";
import { type PackageJson, packagesAround, readPackage } from "../../languages/javascript/package-json.js";
import { resolveFile } from "../../languages/javascript/resolve.js";
import { isInstalledCopy, workspaceMembers } from "../../languages/javascript/workspaces.js";
import { stringsIn } from "../../tree/jsonc.js";
import type { Tree } from "../../tree/tree.js";
import type { Package, Route } from "../route.js";
import { wholeFolder } from "../whole-folder.js";
import { dependencyRoots, markDependencies } from "./dependencies.js";
import { followScripts } from "./lifecycle.js";
import { markUnexplained, packedOutputs, unwritten } from "./outputs.js";
import { markPacked } from "./pack.js";
import type { Packing } from "./packers/packing.js";
import { followWorkspaceBuilds } from "./workspace-builds.js";

const MANIFESTS = ["package.json", "package.yaml", "package.json5"];
const ENTRY_POINTS = ["main", "bin", "exports", "module", "browser"];
/** Fields that tell Node how to load a folder, and make no package of it. */
const LOADER_FIELDS = /^(type|main|module|browser|types|typings|sideEffects|private|imports|exports)$/;

export const npmRoute: Route = {
  name: "npm",
  discover(tree) {
    const files = MANIFESTS.flatMap((name) => tree.named(name)).filter((path) => !isInstalledCopy(path));
    const byRoot = new Map(files.toReversed().map((file) => [parentOf(file), file]));
    return [...byRoot.keys()].sort().flatMap((root) => {
      const manifest = readPackage(tree, root);
      if (manifest) return isLoaderHint(tree, manifest) ? [] : packageOf(tree, manifest);
      const file = byRoot.get(root) as string;
      return file.endsWith(".json") || isPnpmManifest(tree, file) ? unreadable(root, file) : [];
    });
  },
};

function packageOf(tree: Tree, manifest: PackageJson): Package {
  const { root, name, fields } = manifest;
  const scriptsOnly = isBareWorkspaceRoot(tree, manifest);
  const otherwise = scriptsOnly
    ? manifest.step("of a private workspace root only the scripts count, and none refers to it", "private")
    : manifest.step("npm does not pack it");
  let packing: Packing | undefined;
  return {
    root,
    ...(name !== undefined && { name }),
    unpublishable: Boolean(fields.private),
    hasProgram: Boolean(fields.bin),
    isWorkspaceOnly: scriptsOnly,
    dependencies: dependencyRoots(tree, manifest),
    install(ledger: Ledger) {
      if (!scriptsOnly) packing = markPacked(manifest, ledger);
      else
        for (const path of [manifest.path, childOf(root, "pnpm-workspace.yaml")])
          ledger.installed(path, manifest.step("defines the workspace"));
      const outputs = scriptsOnly ? [] : packedOutputs(tree, manifest);
      const written = followScripts(manifest, outputs, ledger);
      const unexplained = unwritten(outputs, written);
      markUnexplained(manifest, unwritten(unexplained, followWorkspaceBuilds(manifest, unexplained, ledger)), ledger);
      markDependencies(manifest, ledger);
    },
    leavesOut: (path) => packing?.reason(tree.indexOf(path)) ?? otherwise,
  };
}

/** A package without a name cannot be packed, so it is as good as private. `npm init` names a `main` that need not exist. */
function isBareWorkspaceRoot(tree: Tree, { root, name, fields }: PackageJson): boolean {
  const isReal = (entry: string): boolean => {
    const path = joinPath(root, entry) ?? root;
    return resolveFile(tree, path).length > 0 || relativeTo(root, path).includes("/");
  };
  return (
    (Boolean(fields.private) || name === undefined) &&
    workspaceMembers(tree, root) !== undefined &&
    !ENTRY_POINTS.some((field) => stringsIn(fields[field]).some(isReal))
  );
}

/** A file such as `{ "type": "module" }` inside another package. */
function isLoaderHint(tree: Tree, { root, fields }: PackageJson): boolean {
  return (
    root !== ROOT &&
    Object.keys(fields).every((key) => LOADER_FIELDS.test(key)) &&
    packagesAround(tree, parentOf(root)).length > 0
  );
}

/** Haskell's hpack has a package.yaml too. */
function isPnpmManifest(tree: Tree, file: string): boolean {
  return file.endsWith(".json5") || !/^(library|executables?):/m.test(tree.textIfAny(file));
}

function unreadable(root: string, file: string): Package {
  const why = {
    rule: file.endsWith(".json") ? "is not a valid JSON object" : "is a manifest format that is not modelled",
    file,
  };
  return wholeFolder(root, why, "unreadable");
}
