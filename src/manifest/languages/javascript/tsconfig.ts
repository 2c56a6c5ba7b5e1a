import { ancestorsOf, childOf, nameOf, parentOf } from "../../../artifact/paths.js";
import { absolute, inTree, resolveValue } from "../../effects/text.js";
import { type JsonObject, objectOf, readJsonc, stringsIn } from "../../tree/jsonc.js";
import { remember } from "../../tree/remember.js";
import { perTree, type Tree } from "../../tree/tree.js";
import { throughLinkedPackage } from "./workspaces.js";

/** A tsconfig with all that it extends. Its paths are absolute values. */
export interface Tsconfig {
  /** The files that it was read from. */
  readonly sources: readonly string[];
  /** Set when one of them cannot be parsed. */
  readonly broken: boolean;
  /** Set when it extends a dependency's file, whose options are not known. */
  readonly borrows: boolean;
  readonly options: JsonObject;
  readonly references: readonly string[];
  /** The files that give it `paths` or `baseUrl`. */
  readonly aliasSources: readonly string[];
  /** The nearest setting of a list such as `include`, or of an option that holds paths, such as `outDir`. */
  paths(key: string): string[] | undefined;
  /** The other places that `rootDirs` and `moduleSuffixes` give a path. */
  overlays(value: string): string[];
  /** Where `baseUrl` and `paths` lead a specifier. */
  aliases(specifier: string): string[];
}

interface Layer {
  readonly path: string;
  readonly fields: JsonObject | undefined;
}

export const readTsconfig = perTree((tree, path: string): Tsconfig => {
  const { layers, borrows } = layersOf(tree, path);
  const resolveIn = (folder: string, value: string): string =>
    resolveValue(folder, value.replace("${configDir}", absolute(parentOf(path))));
  const setting = (key: string): [folder: string, value: unknown] | undefined => {
    const valueIn = ({ fields }: Layer): unknown =>
      (/^(files|include|exclude)$/.test(key) ? fields : objectOf(fields?.compilerOptions))?.[key];
    const layer = layers.find((each) => valueIn(each) !== undefined);
    return layer && valueIn(layer) !== null ? [parentOf(layer.path), valueIn(layer)] : undefined;
  };
  const paths = (key: string): string[] | undefined => {
    const [folder, value] = setting(key) ?? [];
    return folder === undefined
      ? undefined
      : stringsIn(value).map((item) => resolveIn(folder, item.replaceAll("\\", "/")));
  };
  const aliases = new Map<string, string[]>();
  const [baseUrl] = paths("baseUrl") ?? [];
  const [aliasFolder = ".", table] = setting("paths") ?? [];
  const aliasBase = baseUrl === undefined ? aliasFolder : (inTree(baseUrl) ?? aliasFolder);
  return {
    sources: layers.map((layer) => layer.path),
    broken: layers.some(({ fields }) => fields === undefined),
    borrows,
    options: Object.fromEntries(
      layers.toReversed().flatMap(({ fields }) => Object.entries(objectOf(fields?.compilerOptions))),
    ),
    aliasSources: layers.flatMap(({ path: file, fields }) =>
      ["paths", "baseUrl"].some((key) => key in objectOf(fields?.compilerOptions)) ? file : [],
    ),
    references: stringsIn(layers[0]?.fields?.references).map((value) => resolveValue(parentOf(path), value)),
    paths,
    overlays(value) {
      const roots = paths("rootDirs") ?? [];
      const holders = roots.filter((root) => value.startsWith(`${root}/`));
      const suffixes = stringsIn(setting("moduleSuffixes")?.[1]);
      return [
        ...holders.flatMap((holder) => roots.map((root) => root + value.slice(holder.length))),
        ...suffixes.map((suffix) => value.replace(/(\.[cm]?jsx?)?$/, (extension) => suffix + extension)),
      ];
    },
    aliases: (specifier) =>
      remember(aliases, specifier, () => [
        ...mapSpecifier(objectOf(table), specifier).map((target) => resolveIn(aliasBase, target)),
        ...(baseUrl === undefined ? [] : [resolveValue(aliasBase, specifier)]),
      ]),
  };
});

/** Every tsconfig that may govern a folder. A build can name any of them, so all count. */
export const tsconfigsAround = perTree((tree, folder: string): Tsconfig[] =>
  [folder, ...ancestorsOf(folder)]
    .flatMap((each) => tree.children(each))
    .filter((path) => /^[jt]sconfig.*\.json$/.test(nameOf(path)))
    .map((path) => readTsconfig(tree, path)),
);

/** Looks a specifier up in a table whose keys may hold one `*`, as `paths`, `exports` and `imports` do. */
export function mapSpecifier(table: JsonObject, specifier: string): string[] {
  return Object.entries(table).flatMap(([key, targets]) => {
    const star = key.endsWith("/") ? key.length : key.indexOf("*");
    const [start, end] = [key.slice(0, star), key.slice(star + 1)];
    if (star < 0) return key === specifier ? stringsIn(targets) : [];
    if (specifier.length < start.length + end.length || !specifier.startsWith(start) || !specifier.endsWith(end))
      return [];
    const middle = specifier.slice(start.length, specifier.length - end.length);
    return stringsIn(targets).map((target) =>
      key.endsWith("/") ? target + middle : target.split("*", 8).join(middle),
    );
  });
}

/** The file and those that it extends, in order of precedence. */
function layersOf(tree: Tree, top: string): { layers: Layer[]; borrows: boolean } {
  const layers: Layer[] = [];
  let borrows = false;
  const pending = [top];
  for (let path = pending.pop(); path !== undefined; path = pending.pop()) {
    if (layers.some((layer) => layer.path === path)) continue;
    const fields = readJsonc(tree, path);
    layers.push({ path, fields });
    for (const base of stringsIn(fields?.extends)) {
      const found = findBase(tree, base, parentOf(path));
      if (found === undefined) borrows = true;
      else pending.push(found);
    }
  }
  return { layers, borrows };
}

function findBase(tree: Tree, specifier: string, folder: string): string | undefined {
  const path = inTree(resolveValue(folder, specifier.startsWith(".") ? specifier : `node_modules/${specifier}`));
  return (path === undefined ? [] : [path, ...throughLinkedPackage(tree, path)])
    .flatMap((each) => [each, `${each}.json`, childOf(each, "tsconfig.json")])
    .find((each) => tree.read(each, 0));
}
