import { ROOT } from "../../../artifact/paths.js";
import { extendSearchPath } from "./code-functions.js";
import { asSeenByPython } from "./paths.js";
import { doubtPackage, handOver, read, search, walk } from "./reach.js";
import { because, type Call, type Run } from "./run.js";
import { compileSources, possibleTexts } from "./setuptools-functions.js";
import type { Node } from "./syntax.js";
import { elementsOf, type PythonValue, text, UNKNOWN, type Values } from "./values.js";

/** The settings through which build hooks and setuptools commands add to a wheel. */
export const SHIPS =
  /\.(force_include|shared_data|shared_scripts|extra_metadata|sbom_files|wheel_files|artifacts|sources|ext_modules|include_dirs|scripts|data_files|packages|py_modules|package_d(ata|ir)|include_package_data|(build|target)_config|config\.data)(\.|$)/;

export function updateSettings(holder: string, call: Call): void {
  const { run, node } = call;
  for (const [key, values] of call.keywords) store(run, `${holder}.${key}`, [], values, node);
  for (const value of call.positional.flat()) {
    if (value.kind !== "dict") store(run, holder, [], [value], node);
    else
      for (const [keys, values] of value.entries)
        for (const key of possibleTexts(keys)) store(run, `${holder}.${key}`, keys, values, node);
  }
}

/** The code stores values in an object that the tree does not define. `place` is the dotted name that it assigns. */
export function store(run: Run, place: string, keys: Values, values: Values, node: Node): void {
  const setting = SHIPS.exec(place)?.[1];
  const why = because(
    node,
    setting === undefined ? "stores it for later use" : `adds it to ${setting.replaceAll("_", " ")}`,
  );
  const own = values.filter((value) => value.kind !== "foreign" || !place.startsWith(value.text) || value.text === "?");
  if (place.startsWith("sys.path")) extendSearchPath(run, values);
  else if (setting === undefined)
    handOver(run, place.startsWith("self.") ? [] : [...values, ...keys.filter(looksLikePath)], why);
  else if (setting === "wheel_files") read(run, possibleTexts(own).map(text), why);
  else if (/^(force_include|shared_|extra_metadata|sbom_files)/.test(setting)) {
    // The keys are the sources, and the values where they go.
    const below = !place.endsWith(setting);
    read(
      run,
      below
        ? keys.length > 0
          ? keys
          : UNKNOWN
        : own.flatMap((value) => (value.kind === "text" ? value : elementsOf([value]))),
      why,
    );
  } else if (setting === "artifacts") {
    for (const pattern of possibleTexts(own)) search(run, asGlob(pattern), why);
  } else if (setting === "sources" || setting === "ext_modules") compileSources(run, own, why);
  else if (setting === "include_dirs") walk(run, possibleTexts(own).map(text), why);
  else doubtPackage(run, because(node, `changes the build's ${setting}`));
}

function looksLikePath(key: PythonValue): boolean {
  return key.kind === "text" && /[./]/.test(key.text);
}

/** Hatch's patterns are Git's: one without an inner slash matches at any depth. */
function asGlob(pattern: string): string {
  if (pattern.startsWith(asSeenByPython(ROOT))) return pattern;
  return /\/./.test(pattern) ? pattern.replace(/^\//, "") : `**/${pattern}`;
}
