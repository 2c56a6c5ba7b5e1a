import { childOf, nameOf, relativeTo } from "../../../artifact/paths.js";
import type { Tree } from "../../tree/tree.js";
import { foldersUnder, isFile, nameMatcher } from "./disk.js";

export interface PackageSearch {
  /** Whether folders without `__init__.py` count. */
  readonly namespaces: boolean;
  readonly include?: readonly string[] | undefined;
  readonly exclude?: readonly string[] | undefined;
}

/** The dotted names that setuptools' `find_packages()` and `find_namespace_packages()` give. */
export function findPackages(tree: Tree, where: string, search: PackageSearch): string[] {
  const include = (search.include ?? ["*"]).map((pattern) => nameMatcher(pattern));
  const exclude = ["ez_setup", "*__pycache__", ...(search.exclude ?? [])].map((pattern) => nameMatcher(pattern));
  const isPackage = (folder: string): boolean =>
    !nameOf(folder).includes(".") && (search.namespaces || isFile(tree, childOf(folder, "__init__.py")));
  // Leaving a package out does not leave out the packages below it.
  return foldersUnder(tree, where, isPackage)
    .slice(1)
    .map((folder) => relativeTo(where, folder).replaceAll("/", "."))
    .filter((name) => include.some((matches) => matches(name)) && !exclude.some((matches) => matches(name)));
}
