import { ancestorsOf, childOf, joinPath } from "../../../artifact/paths.js";
import type { Step } from "../../../domain/manifest.js";
import type { Ledger } from "../../effects/ledger.js";
import { type PackageJson, readPackage, textEntries } from "../../languages/javascript/package-json.js";
import {
  localPackages,
  localPath,
  RUNTIME_DEPENDENCIES,
  readYaml,
  workspaceRootsAround,
} from "../../languages/javascript/workspaces.js";
import { objectOf, stringsIn } from "../../tree/jsonc.js";
import type { Tree } from "../../tree/tree.js";
import { followLifecycle } from "./lifecycle.js";

/** A dependency's specifier, with the folder that its paths start from. */
interface Specifier {
  readonly text: string;
  readonly folder: string;
  readonly step: () => Step;
}

/** The roots of the packages in the tree that are installed with this one. */
export function dependencyRoots(tree: Tree, manifest: PackageJson): string[] {
  const names = RUNTIME_DEPENDENCIES.flatMap((field) => Object.keys(objectOf(manifest.fields[field])));
  const byName = names.flatMap((name) => localPackages(tree, manifest.root, name)).map(({ root }) => root);
  const byPath = specifiersOf(tree, manifest).flatMap(({ text, folder }) => {
    const path = localPath(folder, text);
    return (path === undefined ? undefined : tree.realPath(path)) ?? [];
  });
  return [...new Set([...byName, ...byPath])].filter(
    (root) => root !== manifest.root && tree.kind(childOf(root, "package.json")),
  );
}

/** Marks what dependencies bring from the tree besides whole packages: archives, patches and the installer's own hooks. */
export function markDependencies(manifest: PackageJson, ledger: Ledger): void {
  const { tree } = ledger;
  for (const { text, folder, step } of specifiersOf(tree, manifest)) {
    const path = localPath(folder, text);
    const isPackage = path !== undefined && tree.realPath(childOf(path, "package.json")) !== undefined;
    if (path !== undefined && !isPackage)
      ledger.follow(path, step(), { use: text.startsWith("exec:") ? "run" : "compile" });
  }
  for (const [name, text] of textEntries(manifest.fields.devDependencies)) {
    const path = localPath(manifest.root, text);
    if (path === undefined || path === manifest.root) continue;
    // A checkout's install runs the scripts of its local development dependencies too.
    if (tree.read(path, 0)) ledger.unknown(path, manifest.step("devDependencies", "devDependencies", name));
    else followLifecycle(tree.realPath(path) ?? path, ledger.doubtful());
  }
  for (const root of new Set([manifest.root, ...workspaceRootsAround(tree, manifest.root)]))
    markInstallerFiles(root, ledger);
  markBundled(manifest, ledger);
}

function specifiersOf(tree: Tree, manifest: PackageJson): Specifier[] {
  const inField = (owner: PackageJson, ...keys: string[]): Specifier[] =>
    stringsIn(keys.reduce<unknown>((value, key) => objectOf(value)[key], owner.fields)).map((text) => ({
      text,
      folder: owner.root,
      step: () => owner.step(keys.join("."), ...keys),
    }));
  const replacements = [...new Set([manifest.root, ...workspaceRootsAround(tree, manifest.root)])].flatMap((folder) => {
    const owner = readPackage(tree, folder);
    const file = childOf(folder, "pnpm-workspace.yaml");
    const { overrides, catalog, catalogs } = readYaml(tree, file) ?? {};
    return [
      ...(owner
        ? [["overrides"], ["resolutions"], ["pnpm", "overrides"]].flatMap((keys) => inField(owner, ...keys))
        : []),
      ...stringsIn([overrides, catalog, catalogs]).map((text) => ({
        text,
        folder,
        step: () => ({ rule: "overrides", file }),
      })),
    ];
  });
  return [...RUNTIME_DEPENDENCIES.flatMap((field) => inField(manifest, field)), ...replacements];
}

function markInstallerFiles(root: string, ledger: Ledger): void {
  const { tree } = ledger;
  const { fields = {}, path: manifest } = readPackage(tree, root) ?? {};
  const pnpmFile = childOf(root, "pnpm-workspace.yaml");
  const yarnFile = childOf(root, ".yarnrc.yml");
  const pnpm = readYaml(tree, pnpmFile) ?? {};
  const yarn = readYaml(tree, yarnFile) ?? {};
  // The installer's own parser may accept what ours refuses.
  for (const file of [pnpmFile, yarnFile]) {
    if (tree.realPath(file) && !readYaml(tree, file)) ledger.unknown(root, { rule: "cannot be parsed", file });
  }
  const mark = (values: unknown, rule: string, file: string | undefined, runs = false): void => {
    for (const path of stringsIn(values).flatMap((value) => joinPath(root, value) ?? [])) {
      if (runs) ledger.follow(path, { rule, file }, { cwd: root });
      else ledger.installed(path, { rule, file });
    }
  };
  const specifiers = stringsIn(
    [...RUNTIME_DEPENDENCIES, "devDependencies", "resolutions"].map((field) => fields[field]),
  );
  const patches = specifiers
    .filter((text) => text.startsWith("patch:"))
    .flatMap((text) => text.split("#")[1]?.split("::")[0]?.split("&") ?? []);
  mark(
    patches.map((path) => path.replace(/^(optional!)?(~\/)?/, "")),
    "patch",
    manifest,
  );
  mark([fields.patchedDependencies, objectOf(fields.pnpm).patchedDependencies], "patchedDependencies", manifest);
  mark(pnpm.patchedDependencies, "patchedDependencies", pnpmFile);
  mark([".pnpmfile.cjs", ".pnpmfile.mjs", pnpm.pnpmfile], "pnpm runs its hook file", manifest, true);
  mark([yarn.yarnPath, yarn.plugins], "Yarn runs it", yarnFile);
  for (const name of [".npmrc", ".yarnrc"]) {
    const file = childOf(root, name);
    const settings =
      tree.text(file)?.matchAll(/^[ \t]*(pnpmfile|script-shell|node-options|node-gyp|git|yarn-path)[ \t=]+(.*)/gm) ??
      [];
    for (const [, key = "", value = ""] of settings)
      mark(
        value.split(/[\s="']+/).filter((word) => /\w/.test(word)),
        key,
        file,
        key !== "yarn-path",
      );
  }
}

/** Bundled dependencies are packed from node_modules, with all that they depend on. */
function markBundled(manifest: PackageJson, ledger: Ledger): void {
  const { tree } = ledger;
  const field = "bundleDependencies" in manifest.fields ? "bundleDependencies" : "bundledDependencies";
  const value = manifest.fields[field];
  if (!value) return;
  const why = manifest.step(field, field);
  const needs = ({ fields }: PackageJson): string[] =>
    Object.keys({ ...objectOf(fields.dependencies), ...objectOf(fields.optionalDependencies) });
  const find = (name: string, from: string): string[] => [
    ...[from, ...ancestorsOf(from)]
      .flatMap((folder) => joinPath(folder, `node_modules/${name}`) ?? [])
      .filter((path) => tree.realPath(path))
      .slice(0, 1),
    ...localPackages(tree, from, name).map(({ root }) => root),
  ];
  const names = value === true ? needs(manifest) : [...stringsIn(value), ...Object.keys(objectOf(value))];
  const bundled = new Set(names.flatMap((name) => find(name, manifest.root)));
  for (const path of bundled) {
    const root = tree.realPath(path) ?? path;
    if (root === manifest.root) continue;
    const inner = readPackage(tree, root);
    // A dependency's own `files` still applies, and so do the ignore files of a linked one.
    if (inner?.fields.files || !root.includes("node_modules/")) ledger.unknown(path, why);
    else ledger.installed(path, why);
    followLifecycle(root, ledger);
    for (const next of inner ? needs(inner).flatMap((name) => find(name, root)) : []) bundled.add(next);
  }
}
