import { callValues } from "./calls.js";
import { evaluate } from "./expressions.js";
import { release } from "./reach.js";
import type { Run } from "./run.js";
import { Scope } from "./scope.js";
import { executeAll } from "./statements.js";
import { childOfType, inside, type Node, splitAt } from "./syntax.js";
import { type Namespace, type Routine, union, type Values } from "./values.js";

/** Decorators that do not call a function with arguments of their own. */
const TRANSPARENT =
  /(^|\.)(classmethod|staticmethod|(cached_)?property|setter|(async)?contextmanager|(lru_)?cache|wraps|override|overload|abstractmethod|dataclass|final)$/;

interface Parameter {
  readonly name: string;
  readonly stars: 0 | 1 | 2;
  readonly fallback: Node | undefined;
}

export function parametersOf(routine: Node): Parameter[] {
  const nodes = childOfType(routine, "ParamList")?.children ?? [];
  return splitAt(
    nodes.filter(({ type }) => type !== "(" && type !== ")"),
    ",",
  ).map((parts) => ({
    name: parts.find(({ type }) => type === "VariableName")?.text ?? "",
    stars: parts[0]?.text === "**" ? 2 : parts[0]?.text === "*" ? 1 : 0,
    fallback: parts.some(({ type }) => type === "AssignOp") ? parts.at(-1) : undefined,
  }));
}

export function nameOfDefinition(definition: Node): string {
  return definition.type === "LambdaExpression" ? "" : (childOfType(definition, "VariableName")?.text ?? "");
}

export function defineRoutine(node: Node, scope: Scope, run: Run, style: Routine["style"] = "plain"): Routine {
  const defaults = new Map<string, Values>();
  for (const { name, fallback } of parametersOf(node)) if (fallback) defaults.set(name, evaluate(fallback, scope, run));
  // A method does not see the variables of its class's body.
  const owner = scope.variables.get("<class>")?.find((value) => value.kind === "namespace");
  return { kind: "routine", node, closure: (owner && scope.parent) ?? scope, defaults, style, owner };
}

function defineClass(node: Node, outer: Scope, run: Run): Namespace {
  const list = childOfType(node, "ArgList");
  const bases = union(splitAt(list ? inside(list) : [], ",").map((base) => evaluate(base.at(-1) as Node, outer, run)));
  const defined: Namespace = { kind: "namespace", scope: new Scope(outer), bases };
  defined.scope.assign("<class>", [defined]);
  executeAll((childOfType(node, "Body") as Node).children, defined.scope, run);
  return defined;
}

/** A function or a class, with its decorators. */
export function define(node: Node, decorators: readonly Node[], scope: Scope, run: Run): void {
  const names = decorators.map(({ text }) => /^@\s*([\w.]*)/.exec(text)?.[1] ?? "");
  const style = names.includes("staticmethod")
    ? "static"
    : names.some((name) => name.endsWith("property"))
      ? "property"
      : "plain";
  const defined =
    node.type === "ClassDefinition" ? defineClass(node, scope, run) : defineRoutine(node, scope, run, style);
  let values: Values = [defined];
  for (const [i, decorator] of [...decorators.entries()].reverse()) {
    if (!TRANSPARENT.test(names[i] as string)) values = union([values, decorate(decorator, values, scope, run)]);
  }
  const name = nameOfDefinition(node);
  if (names.some((decorator) => decorator.endsWith(".setter"))) release(run, defined);
  else scope.assign(name, values);
}

function decorate(decorator: Node, target: Values, scope: Scope, run: Run): Values {
  let callee: Node | undefined;
  for (const part of decorator.children) {
    if (part.type === "ArgList" && callee) callee = { ...decorator, type: "CallExpression", children: [callee, part] };
    if (part.type !== "VariableName") continue;
    callee = callee
      ? { ...decorator, type: "MemberExpression", children: [callee, { ...part, type: "." }, part] }
      : part;
  }
  const call = { run, node: decorator, positional: [target], keywords: new Map() };
  return callValues(evaluate(callee as Node, scope, run), call).filter(({ kind }) => kind !== "foreign");
}
