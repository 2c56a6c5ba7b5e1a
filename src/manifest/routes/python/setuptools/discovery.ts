import { nameOf } from "../../../../artifact/paths.js";
import { glob, isFile, isFolder } from "../../../languages/python/disk.js";
import { findPackages } from "../../../languages/python/find-packages.js";
import type { Wheel } from "../wheel.js";
import type { Layout } from "./layout.js";

/** Names that a flat layout never ships. Those that older versions of setuptools do ship are not listed. */
const RESERVED_PACKAGES = `ci bin doc docs documentation manpages news changelog test tests unit_test unit_tests example
  examples scripts tools util utils python build dist venv env requirements tasks fabfile site_scons benchmark benchmarks
  exercise exercises [._]*`.split(/\s+/);
const RESERVED_LATER = new Set(["debian", "newsfragments", "htmlcov"]);
const RESERVED_MODULE =
  /^(setup|conftest|tests?|examples?|build|toxfile|noxfile|pavement|dodo|tasks|fabfile|[Ss][Cc]onstruct|conanfile|manage|benchmarks?|exercises?|[._].*)$/;
const IDENTIFIER = /^[\p{ID_Start}_]\p{ID_Continue}*$/u;

/** What setuptools takes when no packages or modules are listed. */
export function discoverLayout(wheel: Wheel, layout: Layout): void {
  const { mappings } = layout;
  const why = {
    rule: "setuptools' automatic discovery",
    file: wheel.pyproject.isSet ? wheel.file("pyproject.toml") : undefined,
  };
  const add = (list: Layout["packages"], names: readonly string[]): void => {
    for (const name of names) list.push({ name, why });
  };
  const packagesIn = (folder: string, exclude: string[] = []): string[] =>
    wheel.paths(folder).flatMap((path) => findPackages(wheel.tree, path, { namespaces: true, exclude }));

  const named = mappings.filter(({ name }) => name !== "");
  for (const { name, folder } of named)
    add(layout.packages, [name, ...packagesIn(folder).map((below) => `${name}.${below}`)]);
  if (named.some(({ sure }) => sure)) return;

  const roots = mappings.filter(({ name }) => name === "");
  const settled = roots.some(({ sure }) => sure);
  const sources = [...roots.map(({ folder }) => folder), ...(settled ? [] : ["src"])].filter((folder) =>
    wheel.paths(folder).some((path) => isFolder(wheel.tree, path)),
  );
  for (const folder of sources) {
    layout.imply("", folder);
    add(layout.packages, packagesIn(folder));
    add(layout.modules, modulesIn(wheel, folder));
  }
  if (sources.length > 0 && (settled || sources.includes("src"))) return;

  if (sources.length > 0) layout.imply("", "");
  const importable = (name: string): boolean =>
    name.split(".").every((part, i) => IDENTIFIER.test(part) || (i === 0 && part.endsWith("-stubs")));
  const reserved = RESERVED_PACKAGES.flatMap((name) => [name, `${name}.*`]);
  const packages = packagesIn(".", reserved).filter(importable);
  add(layout.packages, packages);
  // Loose modules ship only when there is no package. A folder without code may be missing from the sdist.
  const isCertain = (name: string): boolean =>
    !RESERVED_LATER.has(name) && isFile(wheel.tree, wheel.file(`${name}/__init__.py`));
  if (!packages.some(isCertain)) add(layout.modules, topModules(wheel));
}

function modulesIn(wheel: Wheel, folder: string): string[] {
  return glob(wheel.tree, wheel.root, `${folder || "."}/*.py`).map((path) => nameOf(path).slice(0, -3));
}

export function topModules(wheel: Wheel): string[] {
  return modulesIn(wheel, ".").filter((name) => !RESERVED_MODULE.test(name));
}
