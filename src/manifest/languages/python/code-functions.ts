import { ancestorsOf, childOf, joinPath } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import { ANY, isVague, SUPPLIED } from "../../effects/text.js";
import { addEntries, entriesOf } from "./containers.js";
import { filesAt, isFolder } from "./disk.js";
import type { Model } from "./foreign.js";
import { importModule, mainFiles } from "./imports.js";
import { executeCode, executeFile, loadModule, runMain } from "./modules.js";
import { holdsPackage, spotsOf } from "./paths.js";
import { offerMembers, read } from "./reach.js";
import { argument, because, type Call, type Run } from "./run.js";
import { Scope } from "./scope.js";
import {
  type Entry,
  flatten,
  foreign,
  type Namespace,
  NONE,
  text,
  textsOf,
  UNKNOWN,
  union,
  type Values,
} from "./values.js";

export function extendSearchPath(run: Run, folders: Values): void {
  for (const value of flatten(folders)) {
    if (value.kind === "list" || (value.kind === "foreign" && value.text.startsWith("sys.path"))) continue;
    for (const { path, exact } of textsOf([value]).flatMap((folder) => spotsOf(run, folder))) {
      (exact ? run.searchPath : run.vagueSearchPath).add(path);
      // An archive can be imported from, too.
      if (exact && !isFolder(run.ledger.tree, path)) run.ledger.installed(path, { rule: "is on Python's search path" });
    }
  }
}

function execute(sources: Values, call: Call, name: string, caller = new Scope()): Values {
  const { run, node } = call;
  const why = because(node, name);
  if (run.stack.includes(node)) return UNKNOWN;
  const namespaces = call.positional.slice(1).flat();
  const own = namespaces.length > 0 && namespaces.every(({ kind }) => kind === "dict");
  // Code that is given dictionaries leaves its variables in them, and not in the caller's scope.
  const scope = own ? new Scope(caller) : caller;
  for (const [keys, values] of own ? entriesOf(namespaces) : [])
    for (const key of textsOf(keys)) scope.add(key, values);
  run.stack.push(node);
  scope.branch(() => {
    for (const source of sources) {
      if (source.kind === "content") executeFile(run, source.text, scope, why);
      else if (source.kind === "text" && !isVague(source.text)) {
        executeCode(run, source.text.trim(), { path: node.source.path, why }, scope);
      } else if (source.kind !== "constant") run.doubtCode(because(node, `${name}, of computed code`));
    }
  });
  run.stack.pop();
  const variables = [...scope.variables].map(([key, values]): Entry => [[text(key)], values]);
  for (const namespace of namespaces) if (own && namespace.kind === "dict") addEntries(namespace, variables);
  return UNKNOWN;
}

function importByName(run: Run, name: string, why: Why, importer: string): Values {
  if (!isVague(name)) return importModule(run, name, why, importer);
  // A server's user names a module of their own, and the launch route follows the names that the tree supplies.
  if (name === SUPPLIED && run.reading !== "full") return UNKNOWN;
  const [known = ""] = name.replaceAll(SUPPLIED, ANY).split(ANY);
  const level = known.search(/[^.]|$/);
  const parent = known.slice(level, Math.max(known.lastIndexOf("."), level)).replaceAll(".", "/");
  const computed = { ...why, rule: `${why.rule}, of a computed name` };
  const bases =
    level > 0 ? ancestorsOf(importer).slice(level - 1, level) : [...run.searchPath, childOf(run.ledger.root, "src")];
  for (const folder of bases.flatMap((base) => joinPath(base, parent) ?? [])) {
    if (holdsPackage(run, folder) || (parent === "" && level === 0)) run.doubtCode(computed, folder);
    else run.doubtfully(() => importAll(run, folder, computed));
  }
  return UNKNOWN;
}

function importAll(run: Run, folder: string, why: Why): void {
  run.ledger.installed(folder, why);
  for (const file of filesAt(run.ledger.tree, folder)) if (file.endsWith(".py")) loadModule(run, file, why);
}

const importing: Model = (call, name) => {
  const { run, node } = call;
  const packages = name === "importlib.import_module" ? textsOf(argument(call, 1, "package")) : [];
  const names = textsOf(argument(call, 0, "name")).flatMap((module) =>
    module.startsWith(".") ? [module, ...packages.map((parent) => parent + module)] : [module],
  );
  const members = textsOf(flatten(argument(call, 3, "fromlist")).filter(({ kind }) => kind !== "list"));
  const all = names.flatMap((module) => [module, ...members.map((member) => `${module}.${member}`)]);
  const tops = name === "__import__" ? names.map((module) => module.split(".")[0] as string) : [];
  return union([...all, ...tops].map((module) => importByName(run, module, because(node, name), node.source.path)));
};

const loadFile: Model = (call, name) => {
  const why = because(call.node, name);
  const files = read(call.run, argument(call, 1, "location", "path", "pathname"), why);
  // The spec, its loader and the module that they make are all one value.
  return files.length === 0 ? UNKNOWN : files.map((file) => runLoaded(call.run, file, why));
};

function runLoaded(run: Run, file: string, why: Why): Namespace {
  const module = loadModule(run, file, why);
  for (const member of ["loader", "exec_module"]) module.scope.add(member, foreign(`importlib.${member}`));
  // `SourceFileLoader(…).load_module()` gives a module that is not tracked.
  if (why.rule.endsWith("Loader")) offerMembers(run, module);
  return module;
}

export const CODE_FUNCTIONS: Record<string, Model> = {
  "exec eval": (call, name, scope) => execute(argument(call, 0), call, name, scope),
  compile: (call) => argument(call, 0, "source"),
  execfile: (call, name, scope) => {
    const files = read(call.run, argument(call, 0), because(call.node, name));
    return execute(
      files.map((path) => ({ kind: "content", text: path })),
      call,
      name,
      scope,
    );
  },
  "__import__ importlib.import_module importlib.__import__": importing,
  "importlib.util.spec_from_file_location importlib.machinery.SourceFileLoader imp.load_source": loadFile,
  "importlib.util.module_from_spec": (call) => argument(call, 0),
  "importlib.loader.exec_module importlib.exec_module": () => NONE,
  "runpy.run_path": (call, name) => {
    const why = because(call.node, name);
    const { run } = call;
    const named = argument(call, 0, "path_name");
    for (const path of read(run, named, why)) {
      runMain(run, isFolder(run.ledger.tree, path) ? `${path}/__main__.py` : path, why);
    }
    // A name that is only partly known gives the folder that holds it.
    for (const { path, exact } of textsOf(named).flatMap((each) => spotsOf(run, each)))
      if (!exact && !holdsPackage(run, path)) run.doubtfully(() => importAll(run, path, why));
    return UNKNOWN;
  },
  "runpy.run_module": (call, name) => {
    const why = because(call.node, name);
    for (const module of textsOf(argument(call, 0, "mod_name"))) {
      if (isVague(module)) importByName(call.run, module, why, call.node.source.path);
      else for (const file of mainFiles(call.run, module, why)) runMain(call.run, file, why);
    }
    return UNKNOWN;
  },
  "sys.path.insert sys.path.append sys.path.extend site.addsitedir": (call) => {
    extendSearchPath(call.run, call.positional.at(-1) ?? []);
    return NONE;
  },
};
