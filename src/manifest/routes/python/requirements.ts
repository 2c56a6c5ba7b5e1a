import { ancestorsOf, childOf, joinPath } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import type { Tree } from "../../tree/tree.js";
import { Setting } from "./setting.js";

/** A package that is installed with a project, or to build it. */
export interface Requirement {
  readonly name?: string | undefined;
  /** Set when it is taken from the tree. */
  readonly path?: string | undefined;
  readonly why: Why;
}

/** The form in which PEP 503 compares names. */
export function canonicalName(name: string): string {
  return name.replace(/[-_.]+/g, "-").toLowerCase();
}

export function nameIn(requirement: string): string {
  return canonicalName(/^\s*([\w.-]*)/.exec(requirement)?.[1] ?? "");
}

export function buildRequirements(pyproject: Setting): string[] {
  return pyproject.at("build-system", "requires").texts;
}

/** A PEP 508 line, with the spellings of the project's root that hatch and pdm allow. */
export function parseRequirement(line: string, root: string, why: Why): Requirement {
  const [target = ""] = line
    .slice(line.indexOf("@") + 1)
    .trim()
    .replace(/^-e\s+/, "")
    .split(/[\s;#]/);
  const relative = target
    .replace(/^file:\/*(\$\{PROJECT_ROOT\}|\{root\})|^file:(?!\/)/, "./")
    .replace(
      /^\{root((?::parent)*)(:uri|:real)?\}/,
      (_, parents: string) => `.${parents.replaceAll(":parent", "/..")}`,
    );
  const subfolder = /subdirectory=([^&\s;]+)/.exec(line)?.[1] ?? "";
  const path = relative.startsWith(".") ? joinPath(root, `${relative.replaceAll("%20", " ")}/${subfolder}`) : undefined;
  return { name: nameIn(line), path, why };
}

/** Runtime, optional and build dependencies. Development groups are not installed. */
export function requirementsOf(tree: Tree, root: string, pyproject: Setting): Requirement[] {
  const hatch = pyproject.at("tool", "hatch", "build");
  const hatchTables = [hatch, hatch.at("targets", "wheel")].flatMap((table) => [table, ...table.at("hooks").members]);
  const lists = [
    pyproject.at("project", "dependencies"),
    ...pyproject.at("project", "optional-dependencies").members,
    pyproject.at("build-system", "requires"),
    ...hatchTables.map((table) => table.at("dependencies")),
    pyproject.at("tool", "uv", "override-dependencies"),
  ];
  const listed = [...lists.flatMap((list) => listedIn(list, root)), ...filedForHatch(tree, root, pyproject)];
  const names = new Set(listed.map(({ name }) => name));
  const poetry = pyproject.at("tool", "poetry");
  return [
    ...listed,
    ...[poetry.at("dependencies"), poetry.at("group", "main", "dependencies")].flatMap((table) =>
      sourcesIn(table, root),
    ),
    ...uvSources(tree, root, pyproject).filter(
      ({ name }) => names.has(name) || pyproject.at("project", "dynamic").texts.includes("dependencies"),
    ),
    ...localIndexes(root, pyproject),
  ];
}

/** What `uv sync`, `poetry install` and `pdm install` add unless they are told not to. */
export function developmentRequirementsOf(tree: Tree, root: string, pyproject: Setting): Requirement[] {
  const tool = pyproject.at("tool");
  const lists = [
    ...pyproject.at("dependency-groups").members,
    ...tool.at("pdm", "dev-dependencies").members,
    tool.at("uv", "dev-dependencies"),
  ];
  const tables = [
    tool.at("poetry", "dev-dependencies"),
    ...tool.at("poetry", "group").members.map((group) => group.at("dependencies")),
  ];
  const listed = lists.flatMap((list) => listedIn(list, root));
  const names = new Set(listed.map(({ name }) => name));
  return [
    ...listed,
    ...tables.flatMap((table) => sourcesIn(table, root)),
    ...uvSources(tree, root, pyproject).filter(({ name }) => names.has(name)),
  ];
}

function listedIn(list: Setting, root: string): Requirement[] {
  return list.texts.map((line) => parseRequirement(line, root, list.why));
}

/** The hatch-requirements-txt plugin takes the dependencies from files. */
function filedForHatch(tree: Tree, root: string, pyproject: Setting): Requirement[] {
  const plugin = pyproject.at("tool", "hatch", "metadata", "hooks", "requirements_txt");
  return (plugin.isSet ? ["requirements.txt", ...plugin.allTexts] : [])
    .flatMap((file) => tree.text(joinPath(root, file) ?? root)?.split("\n") ?? [])
    .filter((line) => /^\s*[\w.]/.test(line))
    .map((line) => parseRequirement(line, root, plugin.why));
}

/** Folders of the tree from which uv takes wheels. */
function localIndexes(root: string, pyproject: Setting): Requirement[] {
  const uv = pyproject.at("tool", "uv");
  const places = [
    uv.at("find-links"),
    uv.at("pip", "find-links"),
    ...uv.at("index").items.map((index) => index.at("url")),
  ];
  return places.flatMap((place) =>
    place.texts.flatMap((text) =>
      text.includes("://") ? [] : { path: joinPath(root, text.replace(/^file:/, "")), why: place.why },
    ),
  );
}

function sourcesIn(table: Setting, root: string): Requirement[] {
  return table.keys.flatMap((name) =>
    table.at(name).items.map((source) => {
      const relative = source.at("path").or(source.at("file")).text;
      return { name: canonicalName(name), path: relative && joinPath(root, relative), why: table.why };
    }),
  );
}

/** A member of a workspace inherits the sources of its root. */
function uvSources(tree: Tree, root: string, pyproject: Setting): Requirement[] {
  const inherited = ancestorsOf(root).flatMap((folder) => {
    const file = childOf(folder, "pyproject.toml");
    if (!tree.text(file)?.includes("workspace")) return [];
    try {
      return sourcesIn(Setting.read(tree, file).at("tool", "uv", "sources"), folder);
    } catch {
      // That project's whole folder is unknown already.
      return [];
    }
  });
  return [...sourcesIn(pyproject.at("tool", "uv", "sources"), root), ...inherited];
}
