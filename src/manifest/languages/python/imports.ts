import { ancestorsOf, childOf, isWithin, joinPath, nameOf, parentOf } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import { foreignValue } from "./attributes.js";
import { isFile, isFolder } from "./disk.js";
import { isModelled } from "./foreign.js";
import { loadModule } from "./modules.js";
import { because, type Run } from "./run.js";
import { Scope } from "./scope.js";
import { type Node, splitAt } from "./syntax.js";
import { foreign, type Namespace, UNKNOWN, union, type Values } from "./values.js";

/** A module or package in the tree. */
interface Imported {
  readonly module: Namespace;
  /** Where its submodules are. */
  readonly folder?: string;
}

export function executeImport(node: Node, scope: Scope, run: Run): void {
  run.unreachedImports.delete(node);
  const parts = node.children.filter(({ type }) => type !== "(" && type !== ")");
  const at = parts.findIndex(({ type }) => type === "import");
  const why = because(node, "import");
  const origin = at > 0 ? joined(parts.slice(1, at)) : undefined;
  for (const item of splitAt(parts.slice(at + 1), ",")) {
    const [path = [], alias] = splitAt(item, "as");
    const name = joined(path);
    if (origin !== undefined) importFrom(origin, name, alias?.[0]?.text ?? name, node, scope, run);
    else if (alias) scope.assign(joined(alias), importModule(run, name, why));
    else {
      const [top = name] = name.split(".");
      importModule(run, name, why);
      scope.assign(top, importModule(run, top, why));
    }
  }
}

function joined(nodes: readonly Node[]): string {
  return nodes
    .map(({ text }) => text)
    .join("")
    .normalize("NFKC");
}

function importFrom(origin: string, name: string, alias: string, node: Node, scope: Scope, run: Run): void {
  const why = because(node, "import");
  const found = findModule(run, origin, why, node.source.path);
  const outside = mayBeForeign(origin, found);
  if (name === "*") {
    for (const { module, folder } of found) {
      for (const [key, values] of module.scope.variables) if (!key.startsWith("__")) scope.add(key, values);
      // `__all__` can name submodules.
      if (folder !== undefined && module.scope.variables.has("__all__")) run.ledger.unknown(folder, why);
    }
    if (outside && isModelled(origin)) scope.add("<star>", foreign(origin));
    return;
  }
  const members = found.flatMap((imported) => {
    submodules(run, imported, name, why);
    return imported.module.scope.variables.get(name) ?? [];
  });
  const values = union([members, outside ? foreignValue(run, `${canonical(origin)}.${name}`) : []]);
  scope.assign(alias, values.length > 0 ? values : UNKNOWN);
}

/** Imports a dotted name, and gives its last module. */
export function importModule(run: Run, name: string, why: Why, importer?: string): Values {
  const found = findModule(run, name, why, importer);
  return [...found.map(({ module }) => module), ...(mayBeForeign(name, found) ? foreign(canonical(name)) : [])];
}

function canonical(name: string): string {
  return name.replace(/^(posixpath|ntpath)\b/, "os.path");
}

/** The search path is a guess, so a file named `glob.py` does not rule out Python's own. */
function mayBeForeign(name: string, found: readonly Imported[]): boolean {
  return (
    !name.startsWith(".") && (isModelled(name) || found.every(({ module }) => !module.scope.variables.has("__file__")))
  );
}

function findModule(run: Run, name: string, why: Why, importer = "."): Imported[] {
  const level = /^\.*/.exec(name)?.[0].length ?? 0;
  const [first = "", ...rest] = name.slice(level).split(".");
  const bases = level > 0 ? ancestorsOf(importer).slice(level - 1, level) : basesFor(run, first);
  let found = bases.flatMap((base) => (first === "" ? packageAt(run, base, why) : modulesIn(run, base, first, why)));
  for (const part of rest) found = found.flatMap((parent) => submodules(run, parent, part, why));
  return found;
}

function basesFor(run: Run, name: string): string[] {
  const { tree, root } = run.ledger;
  const bases = new Set([...run.searchPath, childOf(root, "src")]);
  if (run.vagueSearchPath.size === 0) return [...bases];
  const packages = tree
    .named("__init__.py")
    .map(parentOf)
    .filter((folder) => nameOf(folder) === name);
  for (const path of [...tree.named(`${name}.py`), ...packages]) {
    if ([...run.vagueSearchPath].some((folder) => isWithin(folder, path))) bases.add(parentOf(path));
  }
  return [...bases];
}

function submodules(run: Run, parent: Imported, name: string, why: Why): Imported[] {
  const found = parent.folder === undefined ? [] : modulesIn(run, parent.folder, name, why);
  if (found.length > 0)
    parent.module.scope.add(
      name,
      found.map(({ module }) => module),
    );
  return found;
}

function modulesIn(run: Run, base: string, name: string, why: Why): Imported[] {
  const { tree } = run.ledger;
  const path = joinPath(base, name);
  if (path === undefined) return [];
  run.spend(1);
  // Marking what may be missing lets the ledger find twins in another letter case.
  if (run.ledger.firstTime("import", path))
    for (const ending of [".py", ".pyc", ".so", ".pyd", "/__init__.py"]) run.ledger.installed(path + ending, why);
  const plain = isFile(tree, `${path}.py`) ? [{ module: loadModule(run, `${path}.py`, why) }] : [];
  return [...plain, ...(isFolder(tree, path) ? packageAt(run, path, why) : [])];
}

function packageAt(run: Run, folder: string, why: Why): Imported[] {
  const init = childOf(folder, "__init__.py");
  if (isFile(run.ledger.tree, init)) return [{ module: loadModule(run, init, why), folder }];
  const module = run.modules.get(folder) ?? { kind: "namespace", scope: new Scope(), bases: [] };
  run.modules.set(folder, module);
  return [{ module, folder }];
}

/** The files that `python -m name` may run. Its parent packages are imported on the way. */
export function mainFiles(run: Run, name: string, why: Why): string[] {
  const parent = name.slice(0, Math.max(name.lastIndexOf("."), 0));
  if (parent !== "") findModule(run, parent, why);
  return basesFor(run, name.split(".")[0] as string).flatMap((base) => {
    const path = joinPath(base, name.replaceAll(".", "/"));
    const files = path === undefined ? [] : [`${path}.py`, `${path}/__init__.py`, `${path}/__main__.py`];
    return files.filter((file) => isFile(run.ledger.tree, file));
  });
}
