import { ROOT } from "../../../artifact/paths.js";
import type { Why } from "../../effects/effect.js";
import { ANY, isVague } from "../../effects/text.js";
import { followExtensionSource } from "./extensions.js";
import { findPackages } from "./find-packages.js";
import type { Model } from "./foreign.js";
import { holdsPackage, spotsOf } from "./paths.js";
import { doubt, doubtPackage, handOver, read, release, search, walk } from "./reach.js";
import { argument, because, type Call, type Run } from "./run.js";
import { bagOf, elementsOf, flatten, foreign, NONE, soleText, text, textsOf, type Values } from "./values.js";

/** What `Extension()` and its kin give, once their sources are marked. */
const EXTENSION = "extension";
const FILE_OPTIONS = ["depends", "extra_objects"];
const FOLDER_OPTIONS = ["include_dirs", "library_dirs", "include_path"];
/** Keywords of `setup()` that are metadata, or that only serve to run tests. */
export const INERT_KEYWORD =
  /^(name|version|(long_)?description(_content_type)?|(author|maintainer)(_email)?|(download_)?url|project_urls|license(_expression)?|classifiers|keywords|platforms|python_requires|(install|setup|tests?)_requires?|extras_require|entry_points|zip_safe|test_(suite|loader|runner)|provides|requires|obsoletes|dependency_links|namespace_packages|ext_package|eager_resources)$/;

/** The strings that a list certainly holds. */
export function certainTexts(values: Values): string[] {
  const [only] = values;
  return values.length === 1 && only?.kind === "list" && only.exact
    ? only.items.flatMap((item) => soleText(item) ?? [])
    : [];
}

/** Every string that the values may hold, with a hole for each that is not known. */
export function possibleTexts(values: Values): string[] {
  return textsOf(flatten(values).filter(({ kind }) => kind !== "list" && kind !== "dict"));
}

const find: Model = (call, name) => {
  const { run } = call;
  const wanted = argument(call, 2, "include");
  const include = textsOf(elementsOf(wanted));
  const open = call.openKeywords || call.spreadAt !== undefined;
  const narrowed = wanted.length > 0 && wanted.every(({ kind }) => kind === "list") && !include.some(isVague);
  const search = {
    namespaces: /namespace|PEP420/.test(name),
    include: narrowed && !open ? include : undefined,
    exclude: open ? [] : certainTexts(argument(call, 1, "exclude")),
  };
  const where = argument(call, 0, "where");
  const folders = [
    ...textsOf(where),
    ...(open ? [ANY] : where.every(({ kind }) => kind === "text") && where.length > 0 ? [] : ["."]),
  ];
  const names = folders
    .flatMap((folder) => spotsOf(run, folder))
    .flatMap((spot) => {
      run.spend(run.ledger.tree.paths.length / 20);
      if (!spot.exact) doubt(run, spot, because(call.node, name));
      return spot.exact ? findPackages(run.ledger.tree, spot.path, search) : [];
    });
  return bagOf(names.map(text));
};

export function compileSources(run: Run, sources: Values, why: Why): void {
  const built = flatten(sources).filter(
    (value) => value.kind !== "namespace" && !(value.kind === "foreign" && value.text === EXTENSION),
  );
  for (const source of possibleTexts(built.filter(({ kind }) => kind !== "list" && kind !== "dict"))) {
    const paths = /[*?[]/.test(source) ? search(run, source, why) : [text(source)];
    for (const spot of textsOf(paths).flatMap((path) => spotsOf(run, path))) {
      if (spot.exact) followExtensionSource(spot.path, why, run.ledger);
      else {
        doubt(run, spot, why);
        if (!holdsPackage(run, spot.path)) followExtensionSource(spot.path, why, run.ledger.doubtful());
      }
    }
  }
}

function extension(call: Call, name: string, sources: Values): Values {
  const { run } = call;
  const why = because(call.node, name.slice(name.lastIndexOf(".") + 1));
  compileSources(run, sources, why);
  if (call.openKeywords) doubtPackage(run, because(call.node, "builds an extension from computed options"));
  for (const [option, values] of call.keywords) {
    const paths = possibleTexts(values).map(text);
    if (FILE_OPTIONS.includes(option)) read(run, paths, why);
    // An include is looked for in the whole tree, so the package itself adds nothing as a folder to search.
    else if (FOLDER_OPTIONS.includes(option))
      walk(
        run,
        paths.filter((path) => !isPackage(run, path.text)),
        why,
      );
    else if (/_(args|opts)$/.test(option))
      handOver(
        run,
        paths.map((flag) => text(flag.text.replace(/^-(I|L|include)/, ""))),
        why,
      );
  }
  return foreign(EXTENSION);
}

function isPackage(run: Run, path: string): boolean {
  return spotsOf(run, path).every((spot) => spot.exact && spot.path === run.ledger.root);
}

/** `Extension` and its kin, such as `Pybind11Extension`. */
export const buildExtension: Model = (call, name) =>
  extension(call, name, [...call.positional.slice(1).flat(), ...(call.keywords.get("sources") ?? [])]);

const buildRust: Model = (call, name) => {
  const { run } = call;
  const why = because(call.node, name);
  const given = textsOf(argument(call, 1, "path"));
  for (const spot of (given.length > 0 ? given : ["Cargo.toml"]).flatMap((path) => spotsOf(run, path))) {
    if (spot.exact) run.ledger.start({ kind: "build", tool: "crate", args: [spot.path], cwd: ROOT }, why);
    else doubt(run, spot, why);
  }
  return foreign(EXTENSION);
};

const setup: Model = (call, name) => {
  const { run } = call;
  for (const value of flatten([...call.keywords.values()].flat())) release(run, value);
  if (run.onSetup) run.onSetup(call);
  else {
    // Run by hand, as `python setup.py install`: the python route says what that ships, if it is counted.
    const why = because(call.node, name);
    for (const [keyword, values] of call.keywords) if (!INERT_KEYWORD.test(keyword)) handOver(run, values, why);
    for (const cwd of run.cwds) if (cwd !== run.ledger.root) run.ledger.unknown(cwd, why);
  }
  return NONE;
};

export const SETUPTOOLS_FUNCTIONS: Record<string, Model> = {
  "setuptools.setup distutils.core.setup": setup,
  "setuptools.find_packages setuptools.find_namespace_packages setuptools.PackageFinder.find": find,
  "setuptools.PEP420PackageFinder.find setuptools.discovery.PackageFinder.find setuptools.discovery.PEP420PackageFinder.find":
    find,
  "setuptools.Extension": buildExtension,
  "Cython.Build.cythonize mypyc.build.mypycify": (call, name) =>
    bagOf(extension(call, name, argument(call, 0, "module_list", "paths"))),
  "setuptools_rust.RustExtension setuptools_rust.RustBin": buildRust,
};
