import type { CallExpression, Node } from "oxc-parser";
import { ANY } from "../../../effects/text.js";
import { remember } from "../../../tree/remember.js";
import { walk } from "../parse.js";
import { argumentsFor, calleesOf } from "./calls.js";
import type { Arguments, Evaluator } from "./evaluate.js";
import { type Callable, isCallable } from "./scopes.js";
import type { JsValue, Module } from "./values.js";

const MAX_ROUNDS = 4;

interface Helper {
  readonly callable: Callable;
  readonly home: Module;
  /** Where it calls the callback, and where it passes the callback on to itself. */
  readonly calls: readonly CallExpression[];
  readonly recursions: readonly CallExpression[];
}

/** What a function of the tree that walks a folder gives to a parameter of the callback that it is passed. */
export function valuesFromHelper(
  call: CallExpression,
  callback: Node,
  index: number,
  module: Module,
  evaluator: Evaluator,
): JsValue[] {
  const position = (call.arguments as readonly Node[]).indexOf(callback);
  const callees = hasSpread(call) ? [] : calleesOf(call.callee, module, evaluator);
  if (callees.length === 0) return [ANY];
  return callees.flatMap((callee) => {
    const helper = helperOf(callee, position, evaluator);
    return helper ? valuesGiven(helper, argumentsFor(helper.callable, call, module, evaluator), index, evaluator) : ANY;
  });
}

/** Undefined when the callback may be called out of sight. */
function helperOf(callee: JsValue, position: number, evaluator: Evaluator): Helper | undefined {
  if (typeof callee === "string" || callee.kind !== "literal" || !isCallable(callee.node)) return undefined;
  const { node: callable, module: home } = callee;
  const parameter = callable.params[position];
  const uses = parameter?.type === "Identifier" ? home.scopes.binding(parameter)?.uses : undefined;
  // Following every helper, such as a library's own forEach, would cost more than it proves.
  if (!uses?.length || !remember(evaluator.listsFolders, callable, () => hasListing(callable))) return undefined;
  const isItself = (value: JsValue): boolean =>
    typeof value !== "string" && value.kind === "literal" && value.node === callable;
  const calls: CallExpression[] = [];
  const recursions: CallExpression[] = [];
  for (const use of uses) {
    const call = home.scopes.parentOf(use);
    if (call?.type !== "CallExpression" || hasSpread(call)) return undefined;
    if (call.callee === use) calls.push(call);
    else if (call.arguments[position] === use && calleesOf(call.callee, home, evaluator).every(isItself))
      recursions.push(call);
    else return undefined;
  }
  return { callable, home, calls, recursions };
}

/** Goes down the recursion until the arguments repeat. */
function valuesGiven(
  { callable, home, calls, recursions }: Helper,
  first: Arguments,
  index: number,
  evaluator: Evaluator,
): JsValue[] {
  const given: JsValue[] = [];
  const seen = new Set<string>();
  const pending = [first];
  for (const args of pending) {
    const key = JSON.stringify(args.map((values) => values.map((value) => identityOf(value, seen.size))));
    if (seen.has(key)) continue;
    if (seen.add(key).size > MAX_ROUNDS) return [...given, ANY];
    evaluator.within(callable, args, () => {
      given.push(...calls.flatMap((call) => evaluator.values(call.arguments[index], home)));
      pending.push(...recursions.map((call) => argumentsFor(callable, call, home, evaluator)));
    });
  }
  return given;
}

/** Only text and functions can be told to be the same in two rounds. */
function identityOf(value: JsValue, round: number): string | number[] {
  if (typeof value === "string") return value;
  return value.kind === "literal" && isCallable(value.node) ? [value.node.start, value.node.end] : [round];
}

function hasListing(callable: Callable): boolean {
  let found = false;
  walk(callable, (node) => {
    found ||= node.type === "Identifier" && /^(read|open)dir(Sync)?$/.test(node.name);
  });
  return found;
}

function hasSpread(call: CallExpression): boolean {
  return call.arguments.some(({ type }) => type === "SpreadElement");
}
