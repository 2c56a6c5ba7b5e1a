import { childOf, joinPath } from "../../../artifact/paths.js";
import { openedPaths } from "../../effects/opened-paths.js";
import type { Tree } from "../../tree/tree.js";
import { type Document, packageOf, stringsOf, type Table, tableAt } from "./manifest.js";

export type TargetKind = "lib" | "bin" | "example" | "test" | "bench";

const FOLDERS = { bin: "src/bin", example: "examples", test: "tests", bench: "benches" };

/** The root files of a crate's targets of one kind, declared or found by convention. They need not exist. */
export function targetFiles(tree: Tree, manifest: Document, kind: TargetKind): string[] {
  const { root, table } = manifest;
  const declared = [table?.[kind]]
    .flat()
    .filter((target) => target !== undefined)
    .map((target) => tableAt(target));
  const named = declared.flatMap(({ path }) => stringsOf(path)).flatMap((path) => openedPaths(tree, root, path));
  if (kind === "lib" && named.length > 0) return named;
  return [...named, ...conventional(tree, manifest, kind, declared)];
}

function conventional(tree: Tree, manifest: Document, kind: TargetKind, declared: readonly Table[]): string[] {
  const { root } = manifest;
  // The 2015 edition also looks for a target under its own name.
  const byName = declared
    .flatMap(({ name, path }) => (path === undefined ? stringsOf(name) : []))
    .flatMap((name) => joinPath(root, `src/${name}.rs`) ?? []);
  if (kind === "lib") return [childOf(root, "src/lib.rs"), ...byName];
  const folder = tree.realPath(childOf(root, FOLDERS[kind]));
  const found = (folder === undefined ? [] : tree.children(folder)).map((path) =>
    path.endsWith(".rs") ? path : childOf(path, "main.rs"),
  );
  return kind === "bin" ? [childOf(root, "src/main.rs"), ...found, ...byName] : found;
}

export function buildScripts(tree: Tree, manifest: Document): string[] {
  const build = packageOf(manifest)?.build ?? true;
  return (build === true ? ["build.rs"] : stringsOf(build)).flatMap((path) => openedPaths(tree, manifest.root, path));
}

export function isProceduralMacro({ table }: Document): boolean {
  const lib = tableAt(table, "lib");
  return (
    lib["proc-macro"] === true ||
    lib.proc_macro === true ||
    stringsOf(lib["crate-type"] ?? lib.crate_type).includes("proc-macro")
  );
}
