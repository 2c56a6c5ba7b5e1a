import { ancestorsOf, childOf, joinPath, nameOf, parentOf, ROOT, relativeTo } from "../../../artifact/paths.js";
import { otherSpellings } from "../../effects/locate.js";
import { absolute, inTree, isVague, resolveValue } from "../../effects/text.js";
import { isRecord } from "../../tree/json.js";
import { type JsonObject, objectOf, readJsonc, stringsIn } from "../../tree/jsonc.js";
import { perTree, type Tree } from "../../tree/tree.js";
import { type PackageJson, packagesAround, readPackage } from "./package-json.js";
import { mapSpecifier, tsconfigsAround } from "./tsconfig.js";
import { localPackages, splitSpecifier, throughLinkedPackage } from "./workspaces.js";

export interface Resolved {
  /** Tools differ on which candidate wins, so these are all of them. */
  readonly files: string[];
  /** Values for what it may also be: patterns, other spellings, and the sources of output that is not built yet. */
  readonly guesses: string[];
  /** The roots of the tree's packages that must be built first. */
  readonly unbuilt: string[];
}

const NOTHING: Resolved = { files: [], guesses: [], unbuilt: [] };
const SCRIPTS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"];
const EXTENSIONS = [
  ...SCRIPTS,
  ".d.ts",
  ".json",
  ".node",
  ".vue",
  ".svelte",
  ".coffee",
  ".css",
  ".scss",
  ".sass",
  ".less",
  ".styl",
];
const SOURCE_OF = new Map([
  [".js", [".ts", ".tsx", ".d.ts", ".jsx"]],
  [".jsx", [".tsx", ".ts"]],
  [".mjs", [".mts", ".d.mts"]],
  [".cjs", [".cts", ".d.cts"]],
]);
export const ENTRY_FIELDS = ["main", "module", "browser", "source", "types", "typings"];

/** The files that a specifier may mean to Node, TypeScript or a bundler. */
export function resolveModule(tree: Tree, specifier: string, folder: string, cwd: string): Resolved {
  if (specifier.startsWith("node:")) return NOTHING;
  return resolveOnce(tree, specifier, folder, specifier.startsWith(".") ? folder : cwd);
}

const resolveOnce = perTree(resolveSpecifier);

function resolveSpecifier(tree: Tree, specifier: string, folder: string, cwd: string): Resolved {
  const resolved: Resolved = { files: [], guesses: [], unbuilt: [] };
  const addPath = (value: string): void => {
    const path = inTree(value);
    if (path === undefined) return void (isVague(value) && resolved.guesses.push(value));
    const files = [path, ...throughLinkedPackage(tree, path)].flatMap((each) => resolveFile(tree, each));
    resolved.files.push(...files);

    if (files.length > 0) return;
    // What another package lacks, its own build may write.
    const [holder] = packagesAround(tree, parentOf(path));
    if (holder && !isVague(path)) resolved.unbuilt.push(holder.root);
    if (/[*{]/.test(path) || isVague(path))
      resolved.guesses.push(value.replace(/\.[cm]?js$/, isVague(value) ? "." : "$&"));
    // A bundler can be told to try further extensions.
    else if (!nameOf(path).includes(".")) resolved.guesses.push(`${value}.*`);
    const sources = [...otherCase(tree, path), ...sourcesOfOutput(tree, path)];
    resolved.guesses.push(...sources.map(absolute));
  };
  const [owner] = packagesAround(tree, folder);
  const addBare = (bare: string): void => {
    const [name, subpath] = splitSpecifier(bare);
    for (const local of localPackages(tree, folder, name)) {
      const targets = entryPoints(local, subpath).map((target) => resolveValue(local.root, target));

      for (const target of targets) addPath(target);
      resolved.unbuilt.push(local.root);
      // With no entry point in sight, any source may be built into it.
      const sources = tree.kind(childOf(local.root, "src")) ? childOf(local.root, "src") : local.root;
      const isCommitted = targets.some((target) => existsAsModule(tree, target));
      if (!isCommitted && targets.some((target) => sourcesOfOutput(tree, inTree(target) ?? ROOT).length === 0))
        resolved.guesses.push(absolute(sources));
    }
    for (const each of [folder, ...ancestorsOf(folder)]) {
      const copy = childOf(each, `node_modules/${name}`);
      if (tree.realPath(copy) === undefined) continue;
      const manifest = readPackage(tree, copy);
      for (const target of manifest ? entryPoints(manifest, subpath) : [subpath]) addPath(resolveValue(copy, target));
    }
  };

  if (/^(\.\.?(\/|$)|[/\uE001\uE002]|file:)/.test(specifier)) {
    const value = resolveValue(folder, specifier);
    const overlays = tsconfigsAround(tree, folder).flatMap((config) => config.overlays(value));
    for (const each of new Set([value, ...overlays])) addPath(each);
  } else if (!/^\w+:/.test(specifier)) {
    for (const config of new Set([...tsconfigsAround(tree, folder), ...tsconfigsAround(tree, cwd)])) {
      for (const value of config.aliases(specifier))
        if (isVague(value) || value.includes("*") || existsAsModule(tree, value)) addPath(value);
    }
    for (const target of owner ? mapSpecifier(objectOf(owner.fields.imports), specifier) : []) {
      if (target.startsWith(".")) addPath(resolveValue(owner?.root ?? ROOT, target));
      else addBare(target);
    }
    for (const value of denoImports(tree, folder, specifier)) addPath(value);
    // Bundlers and frameworks let these stand for the project, or for its src folder.
    const below = /^[~@]\/(.*)/.exec(specifier)?.[1];
    if (below === undefined) addBare(specifier);
    else if (resolved.files.length === 0)
      for (const base of [".", "src"]) addPath(resolveValue(cwd, `${base}/${below}`));
  }
  if (owner)
    for (const target of browserSubstitutes(tree, owner, specifier, resolved.files))
      addPath(resolveValue(owner.root, target));
  return resolved;
}

/** The files that a path stands for, with or without an extension, as a folder or as a Sass partial. */
export const resolveFile = perTree((tree, path: string): readonly string[] => {
  if (tree.realPath(parentOf(path)) === undefined) return [];
  const extension = /\.[cm]?jsx?$/.exec(path)?.[0] ?? "";
  const stem = path.slice(0, path.length - extension.length);
  const isFile = (each: string): boolean => tree.kind(tree.realPath(each) ?? ROOT) === "file";
  const declaration = path.replace(/\.(\w+)$/, ".d.$1.ts");
  const named = [
    ...new Set([path, declaration]),
    ...(SOURCE_OF.get(extension) ?? []).map((source) => stem + source),
  ].filter(isFile);
  if (named.length > 0) return named;
  const manifest = readPackage(tree, tree.realPath(path) ?? path);
  const entries = manifest
    ? stringsIn(ENTRY_FIELDS.map((field) => manifest.fields[field])).flatMap((entry) => joinPath(path, entry) ?? [])
    : [];
  const stems = [path, childOf(path, "index"), ...entries, ...entries.map((entry) => childOf(entry, "index"))];
  const partials = [childOf(parentOf(path), `_${nameOf(path)}`), childOf(path, "_index")].flatMap((each) => [
    `${each}.scss`,
    `${each}.sass`,
  ]);
  return [...entries, ...stems.flatMap((each) => EXTENSIONS.map((suffix) => each + suffix)), ...partials].filter(
    isFile,
  );
});

/** The source that a missing file such as dist/cli.js is most likely compiled from. */
export const sourcesOfOutput = perTree((tree, path: string): readonly string[] => {
  const root = packagesAround(tree, parentOf(path))[0]?.root ?? ROOT;
  const segments = relativeTo(root, path)
    .replace(/(\.d)?\.[cm]?[jt]s$/, "")
    .split("/");
  if (
    segments.length > 1 &&
    tree.kind(childOf(root, segments[0] as string)) &&
    !/^(dist|build|out|lib|bin)$/.test(segments[0] as string)
  )
    return [];
  for (let dropped = 1; dropped < Math.min(segments.length, 4); dropped++) {
    const stems = ["src/", "source/", "lib/", ""].map((base) =>
      childOf(root, base + segments.slice(dropped).join("/")),
    );
    const sources = stems
      .flatMap((stem) => [stem, `${stem}/index`])
      .filter((stem) => tree.kind(parentOf(stem)))
      .flatMap((stem) => SCRIPTS.map((suffix) => stem + suffix))
      .filter((file) => tree.kind(file));
    if (sources.length > 0) return sources;
  }
  return [];
});

/** Where the import maps of the deno.json files around a folder lead a specifier. */
function denoImports(tree: Tree, folder: string, specifier: string): string[] {
  return [folder, ...ancestorsOf(folder)].flatMap((each) =>
    mapSpecifier(importMapIn(tree, each), specifier).flatMap((target) =>
      target.startsWith(".") ? resolveValue(each, target) : [],
    ),
  );
}

const importMapIn = perTree((tree, folder: string): JsonObject => {
  const maps = ["import_map.json", "deno.jsonc", "deno.json"].map((name) => readJsonc(tree, childOf(folder, name)));
  return Object.fromEntries(maps.flatMap((map) => Object.entries(objectOf(map?.imports))));
});

function existsAsModule(tree: Tree, value: string): boolean {
  const path = inTree(value);
  return (
    path !== undefined && [path, ...throughLinkedPackage(tree, path)].some((each) => resolveFile(tree, each).length > 0)
  );
}

function otherCase(tree: Tree, path: string): string[] {
  const stem = path.replace(/\.[cm]?jsx?$/, "");
  const folders = otherSpellings(tree, path)
    .filter((each) => each !== path)
    .flatMap((each) => resolveFile(tree, each));
  return [
    ...folders,
    ...(otherSpellings(tree, parentOf(path)).length > 0 || !path.includes("/") ? [...SCRIPTS, ".json"] : []).flatMap(
      (suffix) => otherSpellings(tree, stem + suffix),
    ),
  ];
}

function entryPoints({ fields }: PackageJson, subpath: string): string[] {
  const { exports } = fields;
  const table =
    isRecord(exports) && Object.keys(exports).some((key) => key.startsWith(".")) ? exports : { ".": exports };
  const exported = mapSpecifier(table, subpath);
  const declared =
    subpath === "." ? ENTRY_FIELDS.map((field) => fields[field]).filter((entry) => typeof entry === "string") : [];
  return exported.length + declared.length > 0 ? [...exported, ...declared] : [subpath];
}

/** A `browser` object swaps modules and files when the package is bundled for the web. */
function browserSubstitutes(tree: Tree, owner: PackageJson, specifier: string, files: readonly string[]): string[] {
  return Object.entries(objectOf(owner.fields.browser)).flatMap(([key, target]) => {
    const swapped = resolveFile(tree, joinPath(owner.root, key) ?? key);
    return key === specifier || swapped.some((file) => files.includes(file)) ? stringsIn(target) : [];
  });
}
