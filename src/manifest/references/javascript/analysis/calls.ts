import { posix } from "node:path";
import type { CallExpression, NewExpression, Node } from "oxc-parser";
import { parentOf } from "../../../../artifact/paths.js";
import {
  ANY,
  absolute,
  combine,
  ELSEWHERE,
  inTree,
  isVague,
  normalise,
  resolveValue,
  SUPPLIED,
  union,
} from "../../computed/value.js";
import { resolveModule } from "../resolve.js";
import type { Arguments, Evaluator } from "./evaluate.js";
import { exportedValues, importedValues, jsonValues, membersOf } from "./members.js";
import { type Callable, isCallable, keyOf } from "./scopes.js";
import { collection, type Module, textsOf, tuple, type Value } from "./values.js";

export type Invocation = CallExpression | NewExpression;

export const GLOBBERS =
  /^(glob|globby|fast-glob|tinyglobby|tiny-glob|glob-all|glob-promise)\b|\.glob(Sync)?$|^glob$|^Bun\.Glob$|^bun\.Glob$/;
export const READERS =
  /^(readFile|readTextFile|readJson|readJSON|createReadStream|open|loadJsonFile)(Sync)?$|^(file|cat)$/;
const PATH_LIBRARY = /^(path|pathe|upath)\./;
const KEEPS_ITS_ARGUMENT =
  /(^|\.)(fileURLToPath|pathToFileURL|realpath(Sync)?|promisify|slash|normalizePath|defineConfig|String|freeze|_+(toESM|import\w+|interop\w+))$|^(Promise\.(resolve|all)|Array\.from|Set)$/;
const KEEPS_ITS_OBJECT =
  /^(toString|trim|trimEnd|filter|sort|toSorted|reverse|values|bind|catch|finally|normalize|scan|scanSync)$/;

/** The name that a call is written with: `b` in `a.b()` and in `b()`. */
export function methodName(callee: Node): string | undefined {
  if (callee.type === "MemberExpression") return keyOf(callee.property, callee.computed);
  return callee.type === "Identifier" ? callee.name : undefined;
}

/** The functions that a call may go to. Calling a CommonJS module calls what it exports. */
export function calleesOf(callee: Node, module: Module, evaluator: Evaluator): Value[] {
  return evaluator
    .values(callee, module)
    .flatMap((value) =>
      typeof value !== "string" && value.kind === "exports"
        ? exportedValues(value.module, "default", evaluator)
        : value,
    );
}

export function callResult(call: Invocation, module: Module, evaluator: Evaluator): Value[] {
  const method = methodName(call.callee);
  if (call.callee.type !== "MemberExpression")
    return calleesOf(call.callee, module, evaluator).flatMap((callee) => invoke(callee, call, module, evaluator));
  return evaluator.values(call.callee.object, module).flatMap((object) => {
    if (method === "bind") return object;
    const isData = typeof object === "string" || object.kind === "collection" || object.kind === "json";
    if (isData || (object.kind === "literal" && object.node.type === "ArrayExpression"))
      return methodResult(object, method ?? "", call, module, evaluator);
    if (method === "then") return methodResult(object, method, call, module, evaluator);
    return membersOf([object], method, evaluator).flatMap((callee) => invoke(callee, call, module, evaluator));
  });
}

function invoke(callee: Value, call: Invocation, module: Module, evaluator: Evaluator): Value[] {
  if (typeof callee === "string") return [callee === SUPPLIED ? SUPPLIED : ANY];
  if (callee.kind === "library") return libraryResult(callee.name, call, module, evaluator);
  if (callee.kind !== "literal" || !isCallable(callee.node) || call.type === "NewExpression") return [ANY];
  return evaluator.returned(callee.node, callee.module, argumentsFor(callee.node, call, module, evaluator));
}

/** After a spread, any argument may land in any parameter. */
export function argumentsFor({ params }: Callable, call: Invocation, module: Module, evaluator: Evaluator): Arguments {
  const args = call.arguments.map((item) => evaluator.values(item, module));
  const fixed = params.filter(({ type }) => type !== "RestElement");
  if (call.arguments.some((item) => item.type === "SpreadElement"))
    return [...fixed.map(() => args.flat()), [...args.flat(), ANY]];
  return [...fixed.map((_, index) => args[index] ?? [SUPPLIED]), ...args.slice(fixed.length)];
}

function libraryResult(name: string, call: Invocation, module: Module, evaluator: Evaluator): Value[] {
  const first = (): Value[] => evaluator.values(call.arguments[0], module);
  const last = name.slice(name.lastIndexOf(".") + 1);
  if (PATH_LIBRARY.test(name)) return pathResult(last, call, module, evaluator);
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
  if (/^(readdir|opendir)(Sync)?$/.test(last)) return collection([ANY]);
  if (GLOBBERS.test(name))
    return collection(
      flatten(first(), evaluator)
        .filter((pattern) => !pattern.startsWith("!"))
        .map((pattern) => pattern.replace(/[*?{[].*/s, ANY)),
    );
  if (/^readJ(son|SON)/.test(last)) return jsonAt(first(), evaluator);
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

/** The strings in a value that is a string or a list of them. */
export function flatten(values: readonly Value[], evaluator: Evaluator): string[] {
  return textsOf(
    values.flatMap((value) => (typeof value === "string" ? value : membersOf([value], undefined, evaluator))),
  );
}

function pathResult(name: string, call: Invocation, module: Module, evaluator: Evaluator): Value[] {
  const parts = call.arguments.map((item) => segmentsOf(item, module, evaluator));
  const [first = [], second] = parts;
  if (name === "join" || name === "normalize") return union(combine(parts, "/").map(normalise));
  if (name === "dirname") return first.map((path) => normalise(`${path}/..`));
  if (name === "basename") return first.map((path) => (second ? ANY : posix.basename(path)));
  if (name !== "resolve") return [ANY];
  return parts.reduce<string[]>((bases, paths, index) => {
    // A vague first part may be absolute. A later one is taken to lie below what comes before it.
    const restarts = (path: string): boolean => path.startsWith("/") || (index === 0 && isVague(path.charAt(0)));
    return union(
      [...paths.filter(restarts), ...combine([bases, paths.filter((path) => !restarts(path))], "/")].map(normalise),
    );
  }, evaluator.cwds.map(absolute));
}

function segmentsOf(item: Node, module: Module, evaluator: Evaluator): string[] {
  if (item.type !== "SpreadElement") return evaluator.texts(item, module);
  return evaluator.values(item.argument, module).flatMap((list) => joinItems(list, "/", evaluator));
}

function joinItems(list: Value, separator: string, evaluator: Evaluator): string[] {
  if (typeof list !== "string" && list.kind === "literal" && list.node.type === "ArrayExpression") {
    const { elements } = list.node;
    if (!elements.some((item) => item?.type === "SpreadElement"))
      return combine(
        elements.map((item) => evaluator.texts(item, list.module)),
        separator,
      );
  }
  if (typeof list !== "string" && list.kind === "collection" && list.places)
    return combine(list.places.map(textsOf), separator);
  const items = flatten([list], evaluator);
  if (items.every((item) => item === SUPPLIED)) return [SUPPLIED];
  return separator === " " ? [items.join(" ")] : [ANY];
}

function urlResult({ arguments: [path, base] }: Invocation, module: Module, evaluator: Evaluator): Value[] {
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

function parsedJson(source: Node | undefined, module: Module, evaluator: Evaluator): Value[] {
  if (source?.type === "AwaitExpression") return parsedJson(source.argument, module, evaluator);
  if (source?.type !== "CallExpression") return [ANY];
  const method = methodName(source.callee) ?? "";
  if (method === "toString" && source.callee.type === "MemberExpression")
    return parsedJson(source.callee.object, module, evaluator);
  return READERS.test(method) ? jsonAt(evaluator.values(source.arguments[0], module), evaluator) : [ANY];
}

function jsonAt(paths: readonly Value[], evaluator: Evaluator): Value[] {
  return textsOf(paths).flatMap((value) =>
    evaluator.cwds.flatMap((cwd) => {
      const path = inTree(resolveValue(cwd, value));
      return path === undefined ? ANY : jsonValues(path, evaluator);
    }),
  );
}

function keysOf(values: readonly Value[]): string[] {
  return values.flatMap((value) => {
    if (typeof value === "string") return value === SUPPLIED ? value : ANY;
    if (value.kind === "json") return Object.keys(value.data);
    if (value.kind !== "literal" || value.node.type !== "ObjectExpression") return ANY;
    return value.node.properties.map((item) => (item.type === "Property" && keyOf(item.key, item.computed)) || ANY);
  });
}

/** The methods of strings and lists. */
function methodResult(object: Value, method: string, call: Invocation, module: Module, evaluator: Evaluator): Value[] {
  const args = (): Value[][] => call.arguments.map((item) => evaluator.values(item, module));
  const items = (values: readonly Value[]): Value[] =>
    values.flatMap((value) => (typeof value === "string" ? value : membersOf([value], undefined, evaluator)));
  const mapped = (given: Value[]): Value[] =>
    (args()[0] ?? []).flatMap((callback) => {
      if (typeof callback === "string" || callback.kind !== "literal" || !isCallable(callback.node)) return ANY;
      return evaluator.returned(callback.node, callback.module, [given, [SUPPLIED], [object]]);
    });
  if (KEEPS_ITS_OBJECT.test(method)) return typeof object === "string" ? [object] : collection(items([object]));
  if (method === "then") return mapped([object]);
  if (method === "map") return collection(mapped(items([object])));
  if (method === "flatMap") return collection(items(mapped(items([object]))));
  if (typeof object === "string") {
    if (method === "concat") return combine([[object], ...args().map(textsOf)]);
    return [object === SUPPLIED ? object : ANY];
  }
  if (method === "slice") return collection(items([object]));
  if (method === "flat") return collection(items(items([object])));
  if (method === "concat") return collection(items([object, ...args().flat()]));
  if (method === "join")
    return textsOf(args()[0] ?? [","]).flatMap((separator) => joinItems(object, separator, evaluator));
  return /^(find|findLast|at|pop|shift|get)$/.test(method) ? items([object]) : [ANY];
}
