import { ancestorsOf, childOf, isWithin, joinPath, nameOf, parentOf, ROOT } from "../../../artifact/paths.js";
import { UnsafePattern } from "../../tree/glob/bounds.js";
import { compileGlob, type Glob } from "../../tree/glob/compile-glob.js";
import { type JsonObject, objectOf, readJsonc, stringsIn } from "../../tree/jsonc.js";
import { remember } from "../../tree/remember.js";
import { perTree, type Tree } from "../../tree/tree.js";
import { readYaml as parseYaml } from "../../tree/yaml.js";
import { type PackageJson, readPackage, textEntries } from "./package-json.js";

export const RUNTIME_DEPENDENCIES = ["dependencies", "optionalDependencies", "peerDependencies"];

/** Undefined when the file is missing or is not valid YAML. */
export const readYaml = perTree((tree, path: string): JsonObject | undefined => {
  const text = tree.text(path);
  const data = text === undefined ? undefined : parseYaml(text);
  return data === undefined ? undefined : objectOf(data);
});

/** Undefined when the folder is no workspace root, for npm, pnpm, Yarn or Lerna. */
export const workspaceMembers = perTree((tree, root: string): PackageJson[] | undefined => {
  const patterns = memberPatterns(tree, root);
  if (patterns === undefined) return undefined;
  // The tools disagree on the order of negations, so none is applied: one member too many only costs a proof.
  const tests = patterns.flatMap((pattern) => (pattern.startsWith("!") ? [] : [folderTest(root, pattern)]));
  return tree
    .named("package.json")
    .map(parentOf)
    .filter((folder) => folder !== root && !isInstalledCopy(folder) && tests.some((test) => test(folder)))
    .flatMap((folder) => readPackage(tree, folder) ?? []);
});

/** The workspace roots at or above a folder, nearest first. */
export function workspaceRootsAround(tree: Tree, folder: string): string[] {
  return [folder, ...ancestorsOf(folder)].filter((root) => workspaceMembers(tree, root) !== undefined);
}

/** The packages in the tree that code in a folder may mean by a name. */
export function localPackages(tree: Tree, folder: string, name: string): PackageJson[] {
  return [...new Set(tablesAround(tree, folder).flatMap(({ byName }) => byName.get(name) ?? []))];
}

/** The files that packages in the tree provide for a command. */
export function localBins(tree: Tree, folder: string, command: string): string[] {
  return [...new Set(tablesAround(tree, folder).flatMap(({ bins }) => bins.get(command) ?? []))];
}

const tablesAround = perTree((tree, folder: string) =>
  [folder, ...ancestorsOf(folder)].map((root) => linkedAt(tree, root)).filter(({ byName }) => byName.size > 0),
);

/** What an install links into one folder's node_modules: its members, its local dependencies, and itself. */
const linkedAt = perTree((tree, root: string) => {
  const byName = new Map<string, PackageJson[]>();
  const bins = new Map<string, string[]>();
  const add = (name: string | undefined, found: PackageJson | undefined): void => {
    if (name === undefined || !found) return;
    remember(byName, name, () => []).push(found);
    const { bin } = found.fields;
    for (const [command, path] of typeof bin === "string" ? [[nameOf(name), bin] as const] : textEntries(bin)) {
      remember(bins, command, () => []).push(joinPath(found.root, path) ?? found.root);
    }
  };
  const owner = readPackage(tree, root);
  const members = workspaceMembers(tree, root);
  for (const member of members ?? []) add(member.name, member);
  if (members || owner?.fields.exports !== undefined) add(owner?.name, owner);
  for (const [name, specifier] of [...RUNTIME_DEPENDENCIES, "devDependencies"].flatMap((field) =>
    textEntries(owner?.fields[field]),
  )) {
    const path = localPath(root, specifier);
    if (path !== undefined) add(name, readPackage(tree, tree.realPath(path) ?? path));
    const alias = /^(?:workspace|npm):(@?[^@]+)@/.exec(specifier)?.[1];
    for (const workspace of alias === undefined ? [] : workspaceRootsAround(tree, root)) {
      add(
        name,
        workspaceMembers(tree, workspace)?.find((member) => member.name === alias),
      );
    }
  }
  return { byName, bins };
});

/** Where a dependency such as `file:../util` points. */
export function localPath(root: string, specifier: string): string | undefined {
  const match =
    /^(?:(?:git\+)?file:|link:|portal:|exec:)(.*)|^(?:workspace:)?(\.\.?(?:[/\\].*)?|[^:]+\.(?:tgz|tar(?:\.gz)?))$/.exec(
      specifier,
    );
  const path = match?.[1] ?? match?.[2];
  return path === undefined ? undefined : joinPath(root, path.replaceAll("\\", "/").replace(/^\/+(?=\.)/, ""));
}

export function isInstalledCopy(path: string): boolean {
  return `/${path}/`.includes("/node_modules/");
}

function memberPatterns(tree: Tree, root: string): string[] | undefined {
  const { workspaces } = readPackage(tree, root)?.fields ?? {};
  const lists = workspaces ? [Array.isArray(workspaces) ? workspaces : objectOf(workspaces).packages] : [];
  const pnpm = childOf(root, "pnpm-workspace.yaml");
  if (tree.kind(pnpm)) lists.push(readYaml(tree, pnpm) ? readYaml(tree, pnpm)?.packages : "**");
  const lerna = readJsonc(tree, childOf(root, "lerna.json"));
  if (lerna) lists.push(lerna.packages ?? "packages/*");
  // pnpm-workspace.yaml also holds the settings of a lone package.
  const patterns = stringsIn(lists).filter((pattern) => joinPath(root, pattern) !== root);
  return patterns.length > 0 ? patterns : undefined;
}

function folderTest(root: string, pattern: string): (folder: string) => boolean {
  const path = joinPath(root, pattern.replaceAll("\\", "/").replace(/^\/+/, ""));
  if (path === undefined) return () => false;
  let glob: Glob | undefined;
  return (folder) => {
    try {
      glob ??= compileGlob(path);
      return folder === path || glob.matches(folder) || glob.matches(`${folder}/`);
    } catch (error) {
      if (error instanceof UnsafePattern) return isWithin(root, folder);
      throw error;
    }
  };
}

/** Splits `@scope/name/a/b` into the package's name and `./a/b`. */
export function splitSpecifier(specifier: string): [name: string, subpath: string] {
  const segments = specifier.split("/");
  const length = specifier.startsWith("@") ? 2 : 1;
  return [segments.slice(0, length).join("/"), [".", ...segments.slice(length)].join("/")];
}

/** Where a path through node_modules leads once the workspace's packages are linked there. */
export function throughLinkedPackage(tree: Tree, path: string): string[] {
  const at = `/${path}`.lastIndexOf("/node_modules/");
  if (at < 0) return [];
  const [name, subpath] = splitSpecifier(path.slice(at + "node_modules/".length));
  const owner = at === 0 ? ROOT : path.slice(0, at - 1);
  return localPackages(tree, owner, name).flatMap(({ root }) => joinPath(root, subpath) ?? []);
}
