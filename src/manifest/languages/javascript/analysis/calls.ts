import type { CallExpression, NewExpression, Node } from "oxc-parser";
import { ANY, changedSomehow, combine, SUPPLIED } from "../../../effects/text.js";
import type { Arguments, Evaluator } from "./evaluate.js";
import { libraryResult } from "./library-results.js";
import { exportedValues, membersOf } from "./members.js";
import { type Callable, isCallable, keyOf } from "./scopes.js";
import { collection, type JsValue, type Module, textsOf } from "./values.js";

export type Invocation = CallExpression | NewExpression;

export const GLOBBERS =
  /^(glob|globby|fast-glob|tinyglobby|tiny-glob|glob-all|glob-promise)\b|\.glob(Sync)?$|^glob$|^Bun\.Glob$|^bun\.Glob$/;
export const READERS =
  /^(readFile|readTextFile|readJson|readJSON|createReadStream|open|loadJsonFile)(Sync)?$|^(file|cat)$/;
const MAX_REPLACEMENT = 256;
const KEEPS_ITS_OBJECT =
  /^(toString|trim|trimEnd|filter|sort|toSorted|reverse|values|bind|catch|finally|normalize|scan|scanSync)$/;

/** The name that a call is written with: `b` in `a.b()` and in `b()`. */
export function methodName(callee: Node): string | undefined {
  if (callee.type === "MemberExpression") return keyOf(callee.property, callee.computed);
  return callee.type === "Identifier" ? callee.name : undefined;
}

/** The functions that a call may go to. Calling a CommonJS module calls what it exports. */
export function calleesOf(callee: Node, module: Module, evaluator: Evaluator): JsValue[] {
  return evaluator
    .values(callee, module)
    .flatMap((value) =>
      typeof value !== "string" && value.kind === "exports"
        ? exportedValues(value.module, "default", evaluator)
        : value,
    );
}

export function callResult(call: Invocation, module: Module, evaluator: Evaluator): JsValue[] {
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

function invoke(callee: JsValue, call: Invocation, module: Module, evaluator: Evaluator): JsValue[] {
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

/** The strings in a value that is a string or a list of them. */
export function flatten(values: readonly JsValue[], evaluator: Evaluator): string[] {
  return textsOf(
    values.flatMap((value) => (typeof value === "string" ? value : membersOf([value], undefined, evaluator))),
  );
}

export function joinItems(list: JsValue, separator: string, evaluator: Evaluator): string[] {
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

/** Plain text is replaced as written. A regular expression is never run. */
function replaced(text: string, { arguments: args }: Invocation, method: string): JsValue[] {
  const [from, to] = args.map((item) =>
    item.type === "Literal" && typeof item.value === "string" ? item.value : undefined,
  );
  if (text === SUPPLIED) return [text];
  if (!from || to === undefined || to.includes("$") || to.length > MAX_REPLACEMENT) return [changedSomehow(text)];
  return combine([[method === "replace" ? text.replace(from, to) : text.replaceAll(from, to)]]);
}

/** The methods of strings and lists. */
function methodResult(
  object: JsValue,
  method: string,
  call: Invocation,
  module: Module,
  evaluator: Evaluator,
): JsValue[] {
  const args = (): JsValue[][] => call.arguments.map((item) => evaluator.values(item, module));
  const items = (values: readonly JsValue[]): JsValue[] =>
    values.flatMap((value) => (typeof value === "string" ? value : membersOf([value], undefined, evaluator)));
  const mapped = (given: JsValue[]): JsValue[] =>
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
    if (/^replace(All)?$/.test(method)) return replaced(object, call, method);
    return [changedSomehow(object)];
  }
  if (method === "slice") return collection(items([object]));
  if (method === "flat") return collection(items(items([object])));
  if (method === "concat") return collection(items([object, ...args().flat()]));
  if (method === "join")
    return textsOf(args()[0] ?? [","]).flatMap((separator) => joinItems(object, separator, evaluator));
  return /^(find|findLast|at|pop|shift|get)$/.test(method) ? items([object]) : [ANY];
}
