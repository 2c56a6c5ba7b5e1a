import type { CallExpression, Node } from "oxc-parser";
import { ANY, SUPPLIED } from "../../../effects/text.js";
import { valuesFromHelper } from "./callbacks.js";
import { methodName } from "./calls.js";
import type { Evaluator } from "./evaluate.js";
import { membersOf } from "./members.js";
import { type Callable, isModuleExports, keyOf } from "./scopes.js";
import { collection, type JsValue, type Module, tuple } from "./values.js";

const ITERATES = /^(forEach|map|flatMap|filter|find|findLast|findIndex|some|every|sort)$/;
/** A bundler calls these with the paths of files that it has reached already. */
const HOOKS =
  /^(onLoad|onResolve|onEnd|setup|load|transform|resolveId|renderChunk|(write|generate|close)Bundle|configResolved|defineConfig)$/;

/** The values that callers may pass for a parameter. */
export function parameterValues(callable: Callable, index: number, module: Module, evaluator: Evaluator): JsValue[] {
  const isRest = callable.params[index]?.type === "RestElement";
  const frame = evaluator.frames.get(callable);
  if (frame) return isRest ? [tuple(frame.slice(index))] : [...(frame[index] ?? [])];
  const { uses, exported } = usesOf(callable, module);
  // A call from another file is followed from there, with its own arguments.
  return [...(exported ? [SUPPLIED] : []), ...uses.flatMap((use) => valuesAt(use, index, isRest, module, evaluator))];
}

function valuesAt(use: Node, index: number, isRest: boolean, module: Module, evaluator: Evaluator): JsValue[] {
  const parent = module.scopes.parentOf(use);
  if (isExport(use, module)) return [SUPPLIED];
  if (parent?.type === "Property") return HOOKS.test(keyOf(parent.key, parent.computed) ?? "") ? [SUPPLIED] : [ANY];
  if (parent?.type !== "CallExpression") return [ANY];
  if (parent.callee !== use)
    return [...callbackValues(parent, use, index, module, evaluator), ...(isRest ? [ANY] : [])];
  const spread = parent.arguments.findIndex((item) => item.type === "SpreadElement");
  const start = spread >= 0 ? Math.min(spread, index) : index;
  const given = parent.arguments.slice(start, isRest || (spread >= 0 && spread <= index) ? undefined : index + 1);
  const places = given.map((item) => evaluator.values(item, module));
  if (isRest) return spread < 0 ? [tuple(places)] : collection(places.flat());
  return given.length > 0 ? places.flat() : [SUPPLIED];
}

/** Whether every call of a function is in plain sight, so that its parameters hold all that it is given. */
export function hasKnownCallers(callable: Callable, module: Module): boolean {
  const { uses, exported } = usesOf(callable, module);
  return !exported && uses.length > 0 && uses.every((use) => module.scopes.parentOf(use)?.type === "CallExpression");
}

/** The places where a function is called or handed on. */
function usesOf(callable: Callable, { scopes }: Module): { uses: readonly Node[]; exported: boolean } {
  const parent = scopes.parentOf(callable);
  const declared = parent?.type === "VariableDeclarator" && parent.id.type === "Identifier" ? parent.id : undefined;
  const bindings = [declared, callable.id].flatMap((name) => (name && scopes.binding(name)) ?? []);
  const isNamed = bindings.length > 0 && (declared !== undefined || callable.type === "FunctionDeclaration");
  return {
    uses: [...(isNamed ? [] : [callable]), ...bindings.flatMap(({ uses }) => uses)],
    exported: bindings.some(({ exported }) => exported),
  };
}

function isExport(node: Node, module: Module): boolean {
  const { scopes } = module;
  const owner = scopes.parentOf(node)?.type === "Property" ? scopes.parentOf(scopes.parentOf(node) as Node) : node;
  const parent = owner && scopes.parentOf(owner);
  if (parent?.type !== "AssignmentExpression") return /^Export(DefaultDeclaration|Specifier)$/.test(parent?.type ?? "");
  return (
    parent.left.type === "MemberExpression" && (isModuleExports(parent.left) || isModuleExports(parent.left.object))
  );
}

export function callbackValues(
  call: CallExpression,
  callback: Node,
  index: number,
  module: Module,
  evaluator: Evaluator,
): JsValue[] {
  const method = methodName(call.callee) ?? "";
  if (HOOKS.test(method)) return [SUPPLIED];
  if (call.callee.type !== "MemberExpression") return valuesFromHelper(call, callback, index, module, evaluator);
  const { object } = call.callee;
  if (method === "then") return evaluator.values(object, module);
  const isItem = ITERATES.test(method) ? index === 0 : method === "reduce" && index === 1;
  return isItem ? membersOf(evaluator.values(object, module), undefined, evaluator) : [ANY];
}
