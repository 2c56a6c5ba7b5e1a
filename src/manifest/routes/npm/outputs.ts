import { childOf, isWithin, joinPath, relativeTo } from "../../../artifact/paths.js";
import type { Ledger } from "../../effects/ledger.js";
import { matchGlob, splitAtWildcard } from "../../effects/locate.js";
import { doubt, reachPath, type Site } from "../../effects/site.js";
import { inTree } from "../../effects/text.js";
import type { PackageJson } from "../../languages/javascript/package-json.js";
import { resolveFile } from "../../languages/javascript/resolve.js";
import { readTsconfig } from "../../languages/javascript/tsconfig.js";
import { objectOf, stringsIn } from "../../tree/jsonc.js";
import { realKind } from "../../tree/real-kind.js";
import type { Tree } from "../../tree/tree.js";
import { binPaths, filesField } from "./packers/entry-points.js";

const MAX_PATH_LENGTH = 1024;
const BUILT_FOLDER = /^(dist|build|out|output|bundle|compiled|esm|cjs|umd)([-_.]\w+)?$/;
const MAY_BE_BUILT =
  /^(lib|libs|es|bin|types|pkg|wasm|prebuilds|generated|gen|release|target)$|\.([cm]?js|d\.[cm]?ts|node|wasm|css)$/;

/** A path that the package ships and that a build makes, or may make. */
export interface Output {
  readonly path: string;
  /** False for output that is committed. */
  readonly isMissing: boolean;
}

export function packedOutputs(tree: Tree, { root, fields }: PackageJson): Output[] {
  const listed = filesField(fields)?.filter((entry) => !entry.startsWith("!"));
  const entries = [
    ...stringsIn([fields.main, fields.module, fields.exports, fields.types, fields.typings]),
    ...binPaths(fields),
  ];
  const published = stringsIn(objectOf(fields.publishConfig).directory);
  const ignored = new Set(
    tree
      .text(childOf(root, ".gitignore"))
      ?.split("\n")
      .map((line) => line.trim().replace(/^\/|\/\**$/g, "")),
  );
  const outputs = new Map<string, Output>();
  const compiled =
    readTsconfig(tree, childOf(root, "tsconfig.json"))
      .paths("outDir")
      ?.flatMap((value) => inTree(value) ?? []) ?? [];
  // Without `files`, what tsc writes is packed whether or not a field names it.
  for (const path of listed ? [] : compiled) outputs.set(path, { path, isMissing: false });
  for (const entry of [...(listed ?? []), ...entries, ...published].filter(({ length }) => length <= MAX_PATH_LENGTH)) {
    const pattern = entry.replace(/^\.?\/+|\/+$/g, "");
    const path = joinPath(root, splitAtWildcard(pattern)[0] || ".");
    if (path === undefined || path === root || !isWithin(root, path)) continue;
    const top = relativeTo(root, path).split("/")[0] as string;
    const isMissing =
      tree.realPath(path) === undefined &&
      resolveFile(tree, path).length === 0 &&
      matchGlob(tree, pattern, { from: root }).length === 0;
    const isBuilt =
      (BUILT_FOLDER.test(top) && (isMissing || realKind(tree, childOf(root, top)) === "folder")) ||
      compiled.some((folder) => isWithin(folder, path) || isWithin(path, folder)) ||
      (isMissing &&
        (ignored.has(top) || published.includes(entry) || MAY_BE_BUILT.test(top) || MAY_BE_BUILT.test(path)));
    // `npm init` names an index.js whether or not there is one.
    const isLeftOver =
      entry === fields.main &&
      pattern === "index.js" &&
      !tree.children(root).some((file) => /\/?(src|index\.\w+)$/.test(file));
    if (isBuilt && !isLeftOver) outputs.set(path, { path, isMissing });
  }
  return [...outputs.values()];
}

/** Output that no script accounts for was made somehow, from something. */
export function markUnexplained(manifest: PackageJson, unexplained: readonly Output[], ledger: Ledger): void {
  const { root } = manifest;
  const worst = unexplained.find(({ isMissing }) => isMissing) ?? unexplained[0];
  if (worst === undefined) return;
  const why = manifest.step(`packs ${relativeTo(root, worst.path)}, which no script builds`);
  const site: Site = doubt({ ledger, cwd: root, why }, "not_modelled");
  if (worst.isMissing || hasSources(ledger.tree, root)) reachPath(root, "compile", site);
  if (ledger.tree.kind(childOf(root, "tsconfig.json"))) site.ledger.spawn(["tsc"], root, why);
}

/** A committed dist folder with nothing beside it to be made from is written by hand. */
function hasSources(tree: Tree, root: string): boolean {
  return tree
    .children(root)
    .some((path) =>
      /^(src|sources?|lib|tsconfig.*\.json|.*\.config\.\w+|.*\.[cm]?tsx?|Makefile)$/.test(relativeTo(root, path)),
    );
}

export function unwritten(outputs: readonly Output[], written: Iterable<string>): Output[] {
  const places = [...written];
  return outputs.filter(({ path }) => !places.some((each) => isWithin(each, path) || isWithin(path, each)));
}
