import type { ArrayExpression, ObjectExpression } from "oxc-parser";
import { parentOf } from "../../../../artifact/paths.js";
import { ANY, absolute, changedSomehow, isVague, SUPPLIED } from "../../../effects/text.js";
import { readJson } from "../../../tree/json.js";
import { objectOf, stringsIn } from "../../../tree/jsonc.js";
import { packagesAround } from "../package-json.js";
import { resolveModule } from "../resolve.js";
import type { Evaluator } from "./evaluate.js";
import { keyOf } from "./scopes.js";
import { type JsValue, loadModule, type Module } from "./values.js";

/** What importing gives: a file of the tree, or else a library. */
export function importedValues(specifier: string, from: Module, evaluator: Evaluator): JsValue[] {
  if (isVague(specifier)) return [specifier === SUPPLIED ? SUPPLIED : ANY];
  const { tree, cwds } = evaluator;
  const files = resolveModule(tree, specifier, parentOf(from.path), cwds[0] as string).files.filter(
    (path) => !/\.d\.[cm]?ts$/.test(path),
  );
  if (files.length === 0) {
    return /^[./#]/.test(specifier)
      ? [ANY]
      : [{ kind: "library", name: specifier.replace(/^node:|\/(promises|posix|win32|esm)$/g, "") }];
  }
  return files.flatMap((path) => {
    if (path.endsWith(".json")) return jsonValues(path, evaluator);
    const module = loadModule(tree, tree.realPath(path) ?? path);
    return module ? { kind: "exports", module } : ANY;
  });
}

export function jsonValues(path: string, { tree }: Evaluator): JsValue[] {
  const data = readJson(tree, path);
  return [typeof data === "object" && data !== null ? { kind: "json", data } : ANY];
}

/** One member of each value or, without a key, all of them. */
export function membersOf(values: readonly JsValue[], key: string | undefined, evaluator: Evaluator): JsValue[] {
  return values.flatMap((value) => evaluator.bounded(() => memberOf(value, key, evaluator)));
}

function memberOf(value: JsValue, key: string | undefined, evaluator: Evaluator): JsValue[] {
  if (key === "length") return [SUPPLIED];
  // A URL and a folder's entry stand for their paths.
  if (typeof value === "string")
    return [/^(href|pathname|name|path|parentPath|fullPath)$/.test(key ?? "") ? value : changedSomehow(value)];
  switch (value.kind) {
    case "library":
      return libraryMember(value.name, key, evaluator);
    case "collection":
      return [...((/^\d+$/.test(key ?? "") && value.places?.[Number(key)]) || value.items)];
    case "json": {
      const picked = Object.entries(value.data).filter(([name]) => key === undefined || name === key);
      if (picked.length === 0) return key === "default" ? [value] : [SUPPLIED];
      return picked.map(([, data]) =>
        typeof data === "string" ? data : typeof data === "object" && data ? { kind: "json", data } : SUPPLIED,
      );
    }
    case "exports":
      return exportedValues(value.module, key, evaluator);
    default:
      if (value.node.type === "ArrayExpression") return elementsOf(value.node, key, value.module, evaluator);
      return value.node.type === "ObjectExpression" ? propertiesOf(value.node, key, value.module, evaluator) : [ANY];
  }
}

function libraryMember(name: string, key: string | undefined, { tree, cwds }: Evaluator): JsValue[] {
  const full = `${name}.${key}`;
  const setting = /^process\.env\.npm_package_config_(\w+)$/.exec(full)?.[1];
  if (setting !== undefined) {
    const configs = cwds.map((cwd) => objectOf(packagesAround(tree, cwd)[0]?.fields.config));
    return [SUPPLIED, ...stringsIn(configs.map((config) => config[setting]))];
  }
  if (/^process\.env\.(PWD|INIT_CWD|npm_config_local_prefix)$/.test(full)) return cwds.map(absolute);
  if (full === "process.env.npm_execpath") return ["npm"];
  if (full === "process.execPath") return ["node"];
  if (full === "path.sep") return ["/"];
  if (/^process\.(env\..*|argv|platform|arch|versions?|pid)$|^os\.EOL$/.test(full)) return [SUPPLIED];
  if (key === undefined) return [name === "process.env" ? SUPPLIED : ANY];
  if (/^(globalThis|global|module)$/.test(name) && key !== "createRequire") return [{ kind: "library", name: key }];
  return [{ kind: "library", name: /^(default|promises|posix|win32|native)$/.test(key) ? name : full }];
}

export function exportedValues(module: Module, key: string | undefined, evaluator: Evaluator): JsValue[] {
  const { exports } = module.scopes;
  const valuesOf = (name: string): JsValue[] =>
    (exports.get(name) ?? []).flatMap((origin) => evaluator.origin(origin, module));
  if (key !== undefined && exports.has(key)) return valuesOf(key);
  if (key === "default") return [{ kind: "exports", module }];
  const named =
    key === undefined ? [...exports.keys()].filter((name) => !/^(default|\*)$/.test(name)).flatMap(valuesOf) : [];
  const found = [...named, ...membersOf([...valuesOf("default"), ...valuesOf("*")], key, evaluator)];
  return found.length > 0 ? found : [ANY];
}

function elementsOf(
  { elements }: ArrayExpression,
  key: string | undefined,
  module: Module,
  evaluator: Evaluator,
): JsValue[] {
  const isExact =
    /^\d+$/.test(key ?? "") &&
    Number(key) < elements.length &&
    !elements.some((item) => item?.type === "SpreadElement");
  return (isExact ? [elements[Number(key)]] : elements).flatMap((item) => evaluator.values(item, module));
}

/** A key that the object lacks may be set elsewhere, which marks the path that is stored. */
function propertiesOf(
  { properties }: ObjectExpression,
  key: string | undefined,
  module: Module,
  evaluator: Evaluator,
): JsValue[] {
  const found = properties.flatMap((item) => {
    if (item.type === "SpreadElement")
      return evaluator.once(item, () => membersOf(evaluator.values(item.argument, module), key, evaluator));
    const name = keyOf(item.key, item.computed);
    if (key !== undefined && name !== undefined && name !== key) return [];
    return item.kind === "get" ? ANY : evaluator.values(item.value, module);
  });
  return found.length > 0 || key === undefined ? found : [SUPPLIED];
}
