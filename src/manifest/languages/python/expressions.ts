import { assignTo } from "./assignments.js";
import { attributeOf } from "./attributes.js";
import { evaluateCall } from "./calls.js";
import { entriesOf, itemOf, sliceOf } from "./containers.js";
import { defineRoutine } from "./definitions.js";
import { hasModel } from "./foreign.js";
import { join, normalise } from "./paths.js";
import type { Run } from "./run.js";
import { Scope } from "./scope.js";
import { concatenate, formatString, literalText, percentFormat } from "./strings.js";
import { inside, type Node, splitAt } from "./syntax.js";
import {
  bagOf,
  combine,
  type Entry,
  each,
  elementsOf,
  foreign,
  list,
  NONE,
  type PythonValue,
  text,
  textsOf,
  UNKNOWN,
  union,
  type Values,
} from "./values.js";

const STARTS_WITH = /^(?<not>not )?(?<name>\w+)\.startswith\(["'](?<prefix>\w[\w.]*)["']\)$/;
const CONTAINS = /^["'](?<part>\w[\w.]*)["'] (?<not>not )?in (?<name>\w+)$/;

export function evaluate(node: Node, scope: Scope, run: Run): Values {
  const values = valuesOf(node, scope, run);
  run.spend(values.reduce((sum, value) => sum + weightOf(value), 1));
  return values;
}

function weightOf(value: PythonValue): number {
  if (value.kind === "list") return value.items.reduce((sum, item) => sum + item.length, 0);
  return value.kind === "dict" ? value.entries.length : 1;
}

function valuesOf(node: Node, scope: Scope, run: Run): Values {
  const [first, second, third] = node.children as [Node, Node, Node];
  const of = (part: Node): Values => evaluate(part, scope, run);
  switch (node.type) {
    case "String":
      return [text(literalText(node))];
    case "FormatString":
      return formatString(node, scope, run);
    case "ContinuedString":
      return concatenate(node.children.map((part) => textsOf(of(part))));
    case "Number":
    case "Boolean":
    case "None":
      return [{ kind: "constant", text: node.text }];
    case "VariableName":
      return scope.lookUp(node.text) ?? builtIn(node.text, scope);
    case "ParenthesizedExpression":
    case "AwaitExpression":
      return of(second);
    case "TupleExpression":
    case "ArrayExpression":
    case "SetExpression":
      return sequenceOf(inside(node), scope, run);
    case "DictionaryExpression":
      return [{ kind: "dict", entries: splitAt(inside(node), ",").flatMap((entry) => entryOf(entry, scope, run)) }];
    case "ComprehensionExpression":
    case "ArrayComprehensionExpression":
    case "SetComprehensionExpression":
    case "DictionaryComprehensionExpression":
      return comprehend(inside(node), scope, run);
    case "ConditionalExpression":
      of(third);
      return union([of(first), of(node.children[4] as Node)]);
    case "NamedExpression": {
      const values = of(third);
      scope.add(first.text, values);
      return values;
    }
    case "UnaryExpression":
      of(second);
      return /^-\d+$/.test(node.text) ? [{ kind: "constant", text: node.text }] : UNKNOWN;
    case "BinaryExpression":
      return operate(second.text, of(first), of(node.children.at(-1) as Node));
    case "MemberExpression":
      if (second.type === ".") return attributeOf(run, of(first), third.text, node);
      return subscript(of(first), inside(second), scope, run);
    case "CallExpression":
      return evaluateCall(node, scope, run);
    case "LambdaExpression":
      return [defineRoutine(node, scope, run)];
    case "YieldExpression":
    case "YieldStatement":
      if (second?.type === "from") scope.yielded.push(elementsOf(of(third)));
      else scope.yielded.push(evaluateSeries(node.children.slice(1), scope, run));
      return UNKNOWN;
    default:
      for (const child of node.children) of(child);
      return UNKNOWN;
  }
}

/** A name that nothing defines is built in, or comes from `from module import *`. */
function builtIn(name: string, scope: Scope): Values {
  const starred = (scope.lookUp("<star>") ?? []).flatMap((module) =>
    module.kind === "foreign" ? `${module.text}.${name}` : [],
  );
  return foreign(starred.find(hasModel) ?? name);
}

/** One expression, or a tuple without brackets. */
export function evaluateSeries(nodes: readonly Node[], scope: Scope, run: Run): Values {
  if (nodes.length === 0) return NONE;
  return nodes.length === 1 ? evaluate(nodes[0] as Node, scope, run) : sequenceOf(nodes, scope, run);
}

function sequenceOf(nodes: readonly Node[], scope: Scope, run: Run): Values {
  let exact = true;
  const items = splitAt(nodes, ",").flatMap((item) => {
    const values = evaluate(item.at(-1) as Node, scope, run);
    if (item.length === 1) return [values];
    const spread = itemsOf(values);
    exact &&= spread.exact;
    return spread.items;
  });
  return [list(items, exact)];
}

/** The items that `*values` spreads, in order. */
export function itemsOf(values: Values): { items: Values[]; exact: boolean } {
  const [only] = values;
  if (values.length === 1 && only?.kind === "list") return only;
  return {
    items: values.flatMap((value) => (value.kind === "list" ? value.items : [elementsOf([value])])),
    exact: false,
  };
}

function entryOf(entry: readonly Node[], scope: Scope, run: Run): Entry[] {
  const [first, second, third] = entry as [Node, Node, Node | undefined];
  return third ? [[evaluate(first, scope, run), evaluate(third, scope, run)]] : entriesOf(evaluate(second, scope, run));
}

export function comprehend(nodes: readonly Node[], outer: Scope, run: Run): Values {
  const scope = new Scope(outer);
  const [result = [], ...loops] = splitAt(
    nodes.filter(({ type }) => type !== "async"),
    "for",
  );
  for (const loop of loops) {
    const at = loop.findIndex(({ type }) => type === "in");
    const [targets, conditions] = [loop.slice(0, at), loop.slice(at + 2)];
    const elements = elementsOf(evaluate(loop[at + 1] as Node, scope, run));
    const kept = elements.filter((value) => !conditions.some((condition) => rejects(condition, targets, value)));
    assignTo(targets, kept.length > 0 ? kept : elements, scope, run);
    for (const condition of conditions) evaluate(condition, scope, run);
  }
  if (result.length < 3) return bagOf(evaluate(result.at(-1) as Node, scope, run));
  return [{ kind: "dict", entries: entryOf(result, scope, run) }];
}

/** The usual tests of a package's name. Any other condition filters nothing. */
function rejects(condition: Node, targets: readonly Node[], value: PythonValue): boolean {
  if (targets.length !== 1 || value.kind !== "text" || !/^\w[\w.]*$/.test(value.text)) return false;
  const { not, name, prefix, part } = (STARTS_WITH.exec(condition.text) ?? CONTAINS.exec(condition.text))?.groups ?? {};
  if (name !== targets[0]?.text) return false;
  return (prefix ? value.text.startsWith(prefix) : value.text.includes(part as string)) === (not !== undefined);
}

function subscript(holders: Values, index: readonly Node[], scope: Scope, run: Run): Values {
  const keys = evaluateSeries(index, scope, run);
  return each(holders, (holder) => (index[0]?.type === "Slice" ? sliceOf(holder) : itemOf(run, holder, keys)));
}

export function operate(operator: string, left: Values, right: Values): Values {
  const both = [...left, ...right];
  const has = (kind: PythonValue["kind"]): boolean => both.some((value) => value.kind === kind);
  if (operator === "or" || operator === "and") return union([left, right]);
  if (operator === "%")
    return each(left, (value) => (value.kind === "text" ? percentFormat(value.text, right) : UNKNOWN));
  if (operator === "/" && has("text")) return combine([textsOf(left), textsOf(right)], (a, b) => normalise(join(a, b)));
  if (operator === "|" && has("dict")) return [{ kind: "dict", entries: [...entriesOf(left), ...entriesOf(right)] }];
  if (has("list") && /^[-+*|&^]$/.test(operator)) {
    const [before, after] = [itemsOf(left), itemsOf(right)];
    return [list([...before.items, ...after.items], operator === "+" && before.exact && after.exact)];
  }
  if (operator !== "+") return UNKNOWN;
  // Code that is put together from files is still theirs when it is run.
  const contents = both.filter(({ kind }) => kind === "content");
  return union([has("text") ? concatenate([textsOf(left), textsOf(right)]) : UNKNOWN, contents]);
}
