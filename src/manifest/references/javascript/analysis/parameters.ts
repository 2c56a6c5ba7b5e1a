import type { CallExpression, Node } from "oxc-parser";
import { ANY, SUPPLIED } from "../../computed/value.js";
import { methodName } from "./calls.js";
import type { Evaluator } from "./evaluate.js";
import { membersOf } from "./members.js";
import { type Callable, keyOf } from "./scopes.js";
import { collection, type Module, type Value } from "./values.js";

const ITERATES = /^(forEach|map|flatMap|filter|find|findLast|findIndex|some|every|sort)$/;
/** A bundler calls these with the paths of files that it has reached already. */
const HOOKS =
  /^(onLoad|onResolve|onEnd|setup|load|transform|resolveId|renderChunk|(write|generate|close)Bundle|configResolved|defineConfig)$/;

/** The values that callers may pass for a parameter. */
export function parameterValues(callable: Callable, index: number, module: Module, evaluator: Evaluator): Value[] {
  const isRest = callable.params[index]?.type === "RestElement";
  const frame = evaluator.frames.get(callable);
  if (frame) return isRest ? collection(frame.slice(index).flat()) : [...(frame[index] ?? [])];
  const uses = usesOf(callable, module);
  if (uses === undefined) return [ANY];
  return uses.flatMap((use) => {
    const parent = module.scopes.parentOf(use);
    if (parent?.type === "Property") return HOOKS.test(keyOf(parent.key, parent.computed) ?? "") ? SUPPLIED : ANY;
    if (parent?.type !== "CallExpression") return ANY;
    if (parent.callee !== use) return callbackValues(parent, index, module, evaluator);
    const spread = parent.arguments.findIndex((item) => item.type === "SpreadElement");
    const start = spread >= 0 ? Math.min(spread, index) : index;
    const given = parent.arguments.slice(start, isRest || (spread >= 0 && spread <= index) ? undefined : index + 1);
    const values = given.flatMap((item) => evaluator.values(item, module));
    return isRest ? collection(values) : given.length > 0 ? values : SUPPLIED;
  });
}

/** Whether every call of a function is in plain sight, so that its parameters hold all that it is given. */
export function hasKnownCallers(callable: Callable, module: Module): boolean {
  return usesOf(callable, module) !== undefined && module.scopes.parentOf(callable)?.type !== "Property";
}

/** The places where a function is called or handed on. Undefined when other files can call it. */
function usesOf(callable: Callable, { scopes }: Module): readonly Node[] | undefined {
  const parent = scopes.parentOf(callable);
  const declared = parent?.type === "VariableDeclarator" && parent.id.type === "Identifier" ? parent.id : undefined;
  const bindings = [declared, callable.id].flatMap((name) => (name && scopes.binding(name)) ?? []);
  if (bindings.some(({ exported }) => exported)) return undefined;
  const isNamed = declared !== undefined || callable.type === "FunctionDeclaration";
  if (isNamed && bindings.length === 0) return undefined;
  return [...(isNamed ? [] : [callable]), ...bindings.flatMap(({ uses }) => uses)];
}

function callbackValues(call: CallExpression, index: number, module: Module, evaluator: Evaluator): Value[] {
  const method = methodName(call.callee) ?? "";
  if (HOOKS.test(method)) return [SUPPLIED];
  if (call.callee.type !== "MemberExpression") return [ANY];
  const { object } = call.callee;
  if (method === "then") return evaluator.values(object, module);
  const isItem = ITERATES.test(method) ? index === 0 : method === "reduce" && index === 1;
  return isItem ? membersOf(evaluator.values(object, module), undefined, evaluator) : [ANY];
}
