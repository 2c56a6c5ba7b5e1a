import { childOf, isWithin, joinPath, nameOf, parentOf, relativeTo } from "../../../artifact/paths.js";
import { inTree } from "../../effects/text.js";
import { BUILDERS } from "../../tools/builders.js";
import { objectOf, stringsIn } from "../../tree/jsonc.js";
import { perTree, type Tree } from "../../tree/tree.js";
import { type PackageJson, packagesAround } from "./package-json.js";
import { tsconfigsAround } from "./tsconfig.js";

const SOURCE_FOLDER = /^(src|source|lib)\//;

/**
 * Where a source may lie once it is compiled or bundled, which is where its `__dirname` then points.
 * Unless a server is launched, a place only counts when a script of the package names its folder.
 */
export function builtPlaces(tree: Tree, path: string, isLaunched: boolean): readonly string[] {
  return placesOf(tree, path).flatMap(({ place, isNamed }) => (isLaunched || isNamed ? place : []));
}

const placesOf = perTree((tree, path: string) => {
  const [owner] = packagesAround(tree, parentOf(path));
  if (!owner) return [];
  const sources = SOURCE_FOLDER.exec(relativeTo(owner.root, path))?.[1];
  const bases = sources === undefined ? [owner.root] : [owner.root, childOf(owner.root, sources)];
  const scripts = [...owner.scripts.values()].join("\n");
  const bundled =
    sources === undefined ? [] : bundleFolders(owner, scripts).map((folder) => childOf(folder, nameOf(path)));
  return [...new Set([...compiledPlaces(tree, path, bases), ...bundled])].map((place) => ({
    place,
    isNamed: scripts.includes(`${relativeTo(owner.root, parentOf(place))}/`),
  }));
});

function compiledPlaces(tree: Tree, path: string, usualBases: readonly string[]): string[] {
  const folders = (values: string[] | undefined): string[] | undefined =>
    values?.flatMap((value) => inTree(value) ?? []);
  return tsconfigsAround(tree, parentOf(path)).flatMap((config) =>
    (folders(config.paths("rootDir")) ?? usualBases)
      .filter((base) => isWithin(base, path))
      .flatMap(
        (base) => folders(config.paths("outDir"))?.map((output) => childOf(output, relativeTo(base, path))) ?? [],
      ),
  );
}

function bundleFolders({ root, fields }: PackageJson, scripts: string): string[] {
  const tools = [...scripts.split(/\s+/), ...Object.keys(objectOf(fields.devDependencies))];
  if (!tools.some((name) => BUILDERS.has(name)) && !scripts.includes("bun build")) return [];
  const entries = stringsIn([fields.main, fields.bin, "dist/index.js"]).flatMap((entry) => joinPath(root, entry) ?? []);
  return entries.map(parentOf).filter((folder) => folder !== root);
}
