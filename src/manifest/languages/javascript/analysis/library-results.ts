import { posix } from "node:path";
import type { Node } from "oxc-parser";
import { parentOf } from "../../../../artifact/paths.js";
import {
  ANY,
  AWAY,
  absolute,
  combine,
  ELSEWHERE,
  eitherOf,
  inTree,
  isAnchored,
  isVague,
  normalise,
  OWN_TEXT,
  resolveValue,
  SUPPLIED,
} from "../../../effects/text.js";
import { resolveModule } from "../resolve.js";
import { GLOBBERS, type Invocation, joinItems, methodName, READERS } from "./calls.js";
import type { Evaluator } from "./evaluate.js";
import { globResult, namesListed } from "./listings.js";
import { importedValues, jsonValues, membersOf } from "./members.js";
import { keyOf } from "./scopes.js";
import { collection, type JsValue, type Module, textsOf, tuple } from "./values.js";

const PATH_LIBRARY = /^(path|pathe|upath)\./;

const KEEPS_ITS_ARGUMENT =
  /(^|\.)(fileURLToPath|pathToFileURL|realpath(Sync)?|promisify|slash|normalizePath|defineConfig|String|freeze|_+(toESM|import\w+|interop\w+))$|^(Promise\.(resolve|all)|Array\.from|Set)$/;

export function libraryResult(name: string, call: Invocation, module: Module, evaluator: Evaluator): JsValue[] {
  const first = (): JsValue[] => evaluator.values(call.arguments[0], module);
  const last = name.slice(name.lastIndexOf(".") + 1);
  if (PATH_LIBRARY.test(name)) return pathResult(last, call, module, evaluator);
  if (name === "Array.from" && call.arguments.length > 1) return [ANY];
  if (KEEPS_ITS_ARGUMENT.test(name)) return first();
  if (name === "require") return textsOf(first()).flatMap((specifier) => importedValues(specifier, module, evaluator));
  if (last === "createRequire") return [{ kind: "library", name: "require" }];
  if (/^(require|import\.meta)\.resolve$/.test(name))
    return textsOf(first()).flatMap((specifier) => resolvedPaths(specifier, module, evaluator));
  if (last === "URL") return urlResult(call, module, evaluator);
  if (/^(process|Deno)\.cwd$/.test(name)) return evaluator.cwds.map(absolute);
  if (/^os\.(tmpdir|homedir)$|mkdtemp(Sync)?$/.test(name)) return [ELSEWHERE];
  if (/^(os|Date|Math|Number|parseInt|minimist|mri|yargs|fetch|https?)\b|parseArgs$|randomUUID$/.test(name))
    return [SUPPLIED];
  if (/^(readdir|opendir)(Sync)?$/.test(last)) {
    const args = call.arguments.map((item) => evaluator.values(item, module));
    return collection(namesListed(args, module, evaluator) ?? [ANY]);
  }
  if (GLOBBERS.test(name)) return collection(globResult(call, module, evaluator));
  if (/^readJ(son|SON)/.test(last)) return jsonAt(first(), evaluator);
  if (READERS.test(last) && evaluator.isLaunched) {
    const isOwn = (path: string): boolean =>
      isAnchored(path) || evaluator.cwds.some((cwd) => evaluator.tree.kind(inTree(resolveValue(cwd, path)) ?? AWAY));
    return [textsOf(first()).some(isOwn) ? OWN_TEXT : ANY];
  }
  if (name === "JSON.parse") return parsedJson(call.arguments[0], module, evaluator);
  if (name === "JSON.stringify") return textsOf(first());
  if (name === "Object.values") return collection(membersOf(first(), undefined, evaluator));
  if (name === "Object.keys") return collection(keysOf(first()));
  if (name === "Object.entries")
    return collection([tuple([keysOf(first()), membersOf(first(), undefined, evaluator)])]);
  if (name === "Object.fromEntries")
    return collection(membersOf(membersOf(first(), undefined, evaluator), "1", evaluator));
  if (/^Object\.assign$|(^|\.)merge(Config)?$/.test(name))
    return call.arguments.flatMap((item) => evaluator.values(item, module));
  return [ANY];
}

function pathResult(name: string, call: Invocation, module: Module, evaluator: Evaluator): JsValue[] {
  const parts = call.arguments.map((item) => segmentsOf(item, module, evaluator));
  const [first = [], second] = parts;
  if (name === "join" || name === "normalize") return eitherOf(combine(parts, "/").map(normalise));
  if (name === "dirname") return first.map((path) => normalise(`${path}/..`));
  if (name === "basename") return first.map((path) => (second ? ANY : posix.basename(path)));
  if (name !== "resolve") return [ANY];
  return parts.reduce<string[]>((bases, paths, index) => {
    // A vague first part may be absolute. A later one is taken to lie below what comes before it.
    const restarts = (path: string): boolean => path.startsWith("/") || (index === 0 && isVague(path.charAt(0)));
    return eitherOf(
      [...paths.filter(restarts), ...combine([bases, paths.filter((path) => !restarts(path))], "/")].map(normalise),
    );
  }, evaluator.cwds.map(absolute));
}

function segmentsOf(item: Node, module: Module, evaluator: Evaluator): string[] {
  if (item.type !== "SpreadElement") return evaluator.texts(item, module);
  return evaluator.values(item.argument, module).flatMap((list) => joinItems(list, "/", evaluator));
}

function urlResult({ arguments: [path, base] }: Invocation, module: Module, evaluator: Evaluator): JsValue[] {
  const paths = evaluator.texts(path, module);
  if (!base) return paths;
  // A base that ends in a slash is a folder, and any other is a file.
  const folders = evaluator.texts(base, module).map((value) => (value.endsWith("/") ? value : `${value}/..`));
  return combine([folders, paths], "/").map((value) => normalise(value) + (/\/\.{0,2}$/.test(value) ? "/" : ""));
}

function resolvedPaths(specifier: string, module: Module, { tree, cwds }: Evaluator): string[] {
  const { files } = resolveModule(tree, specifier, parentOf(module.path), cwds[0] as string);
  if (files.length > 0) return files.map(absolute);
  return /^[./\uE001]/.test(specifier)
    ? [resolveValue(parentOf(module.path), specifier)]
    : [`${ELSEWHERE}/node_modules/${specifier}`];
}

function parsedJson(source: Node | undefined, module: Module, evaluator: Evaluator): JsValue[] {
  if (source?.type === "AwaitExpression") return parsedJson(source.argument, module, evaluator);
  if (source?.type !== "CallExpression") return [ANY];
  const method = methodName(source.callee) ?? "";
  if (method === "toString" && source.callee.type === "MemberExpression")
    return parsedJson(source.callee.object, module, evaluator);
  return READERS.test(method) ? jsonAt(evaluator.values(source.arguments[0], module), evaluator) : [ANY];
}

function jsonAt(paths: readonly JsValue[], evaluator: Evaluator): JsValue[] {
  return textsOf(paths).flatMap((value) =>
    evaluator.cwds.flatMap((cwd) => {
      const path = inTree(resolveValue(cwd, value));
      return path === undefined ? ANY : jsonValues(path, evaluator);
    }),
  );
}

export function keysOf(values: readonly JsValue[]): string[] {
  return values.flatMap((value) => {
    if (typeof value === "string") return value === SUPPLIED ? value : ANY;
    if (value.kind === "json") return Object.keys(value.data);
    if (value.kind !== "literal" || value.node.type !== "ObjectExpression") return ANY;
    return value.node.properties.map((item) => (item.type === "Property" && keyOf(item.key, item.computed)) || ANY);
  });
}
