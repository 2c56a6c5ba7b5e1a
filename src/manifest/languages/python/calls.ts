import { Unreadable } from "../../tree/budget.js";
import { attributeOf, memberOf } from "./attributes.js";
import { callDictMethod, callListMethod, entriesOf, keywordEntries } from "./containers.js";
import { nameOfDefinition, parametersOf } from "./definitions.js";
import { comprehend, evaluate, itemsOf } from "./expressions.js";
import { callForeign } from "./foreign.js";
import { offerMembers, release } from "./reach.js";
import { type Arguments, argument, type Call, type Run } from "./run.js";
import { Scope } from "./scope.js";
import { executeAll } from "./statements.js";
import { childOfType, inside, type Node, splitAt } from "./syntax.js";
import { callTextMethod } from "./text-methods.js";
import {
  ABSENT,
  bagOf,
  each,
  foreign,
  list,
  type Namespace,
  NONE,
  type PythonValue,
  type Routine,
  soleText,
  UNKNOWN,
  union,
  type Values,
} from "./values.js";

const MAX_CALL_DEPTH = 60;

export function evaluateCall(node: Node, scope: Scope, run: Run): Values {
  const [callee, given] = node.children as [Node, Node];
  const [object, dot, method] = callee.children as [Node, Node, Node];
  if (callee.type === "MemberExpression" && dot.type === ".") {
    const receivers = evaluate(object, scope, run);
    const call = { ...argumentsOf(given, scope, run), run, node };
    return each(receivers, (receiver) => callMethod(receiver, method.text, call));
  }
  if (callee.text === "super") return superOf(scope);
  const callees = evaluate(callee, scope, run);
  return callValues(callees, { ...argumentsOf(given, scope, run), run, node }, scope);
}

function argumentsOf(given: Node, scope: Scope, run: Run): Arguments {
  const positional: Values[] = [];
  const keywords = new Map<string, Values>();
  const nodes = inside(given);
  if (nodes.some(({ type }) => type === "for")) return { positional: [comprehend(nodes, scope, run)], keywords };
  let spreadAt: number | undefined;
  let openKeywords = false;
  for (const parts of splitAt(nodes, ",")) {
    const [first, second] = parts as [Node, Node | undefined];
    const values = evaluate(parts.at(-1) as Node, scope, run);
    if (second?.text === "=") keywords.set(first.text, values);
    else if (first.text === "**") {
      for (const [keys, held] of entriesOf(values)) {
        const name = soleText(keys);
        if (name === undefined) openKeywords = true;
        else keywords.set(name, union([keywords.get(name) ?? [], held]));
      }
    } else if (first.text === "*") {
      const { items, exact } = itemsOf(values);
      if (!exact) spreadAt ??= positional.length;
      positional.push(...items);
    } else {
      if (second) scope.add(first.text, values);
      positional.push(values);
    }
  }
  return { positional, keywords, spreadAt, openKeywords };
}

function superOf(scope: Scope): Values {
  const [owner, self] = [scope.lookUp("<owner>")?.[0], scope.lookUp("<self>")?.[0]];
  if (owner?.kind !== "namespace" || self?.kind !== "namespace") return UNKNOWN;
  return [{ kind: "namespace", scope: new Scope(scope), bases: owner.bases, self }];
}

function callMethod(receiver: PythonValue, method: string, call: Call): Values {
  call.run.spend(1);
  if (receiver.kind === "text") return callTextMethod(receiver.text, method, call);
  if (receiver.kind === "list") return callListMethod(receiver, method, call);
  if (receiver.kind === "dict") return callDictMethod(receiver, method, call);
  if (receiver.kind === "content") return [receiver];
  return callValues(attributeOf(call.run, [receiver], method, call.node), call);
}

/** `scope` is the caller's, which `exec` needs. */
export function callValues(callees: Values, call: Call, scope?: Scope): Values {
  return each(callees, (callee) => {
    if (callee.kind === "routine") return callRoutine(callee, call);
    if (callee.kind === "namespace") return instantiate(callee, call);
    return callee.kind === "constant" ? [] : callForeign(callee.kind === "foreign" ? callee.text : "?", call, scope);
  });
}

function instantiate(made: Namespace, call: Call): Values {
  const { run, node } = call;
  offerMembers(run, made);
  const inherited = made.bases.filter(({ kind }) => kind === "foreign");
  callValues(memberOf(run, made, "__init__", node) ?? (inherited.length > 0 ? inherited : UNKNOWN), call);
  // A class and its instances are one value, so this may also be the call of an instance.
  return union([[made], callValues(memberOf(run, made, "__call__", node) ?? [], call)]);
}

export function callRoutine(routine: Routine, call: Call): Values {
  const { run } = call;
  const { node } = routine;
  if (run.stack.includes(node)) {
    // Recursion: the function is read once more at the end, with any arguments.
    release(run, routine);
    return UNKNOWN;
  }
  if (run.stack.length > MAX_CALL_DEPTH) throw new Unreadable("nests its calls too deeply");
  run.called.add(node);
  const scope = bind(routine, call);
  run.stack.push(node);
  if (node.type === "LambdaExpression") scope.returned.push(evaluate(node.children.at(-1) as Node, scope, run));
  else executeAll((childOfType(node, "Body") as Node).children, scope, run);
  run.stack.pop();
  if (scope.yielded.length > 0) return bagOf(union(scope.yielded));
  return scope.returned.length > 0 ? union(scope.returned) : NONE;
}

function bind(routine: Routine, call: Call): Scope {
  const scope = new Scope(routine.closure);
  const parameters = parametersOf(routine.node);
  const { self, owner } = routine;
  if (self && owner) {
    scope.assign("<self>", [self]);
    scope.assign("<owner>", [owner]);
    if (parameters[0]?.stars === 0) scope.assign(parameters.shift()?.name ?? "", [self]);
  }
  // `Base.method(self, …)` names the instance that is bound already.
  const skipped = self && isInstance(call.positional[0]) && isBaseCall(call.node) ? 1 : 0;
  const names = new Set(parameters.map(({ name }) => name));
  let keywordOnly = false;
  for (const [i, { name, stars }] of parameters.entries()) {
    if (stars === 2) {
      const entries = keywordEntries(call).filter(([keys]) => !names.has(soleText(keys) ?? "?"));
      scope.assign(name, [{ kind: "dict", entries }]);
    } else if (stars === 1) {
      const rest = call.positional.slice(Math.min(i + skipped, call.spreadAt ?? Number.POSITIVE_INFINITY));
      scope.assign(name, [list(rest, call.spreadAt === undefined)]);
      keywordOnly = true;
    } else {
      const given = keywordOnly ? (call.keywords.get(name) ?? []) : argument(call, i + skipped, name);
      const certain = given.length > 0 && call.spreadAt === undefined && !given.includes(ABSENT);
      const open = call.openKeywords && !certain ? unknownParameter(routine, name, i) : [];
      scope.assign(name, certain ? given : union([given, routine.defaults.get(name) ?? [], open]));
    }
  }
  return scope;
}

function isInstance(values: Values | undefined): boolean {
  return values?.[0]?.kind === "namespace";
}

function isBaseCall(node: Node): boolean {
  return /^(?!self\b|super\b)[\w.]+\(\s*self\b/.test(node.text);
}

/** pdm's hooks are told apart by position, since their parameters can have any name. */
function unknownParameter(routine: Routine, name: string, position: number): Values {
  const hook = nameOfDefinition(routine.node);
  if (hook.startsWith("pdm_build_") && position === 0) return foreign("context");
  return foreign(hook === "pdm_build_update_files" ? "?.wheel_files" : `?.${name}`);
}

/** Reads a function as if code outside the tree called it. */
export function callFromOutside(routine: Routine, run: Run): Values {
  const { node } = routine;
  const rest = parametersOf(node).some(({ stars }) => stars === 1) ? { positional: [UNKNOWN], spreadAt: 0 } : {};
  return callRoutine(routine, { run, node, positional: [], keywords: new Map(), openKeywords: true, ...rest });
}
