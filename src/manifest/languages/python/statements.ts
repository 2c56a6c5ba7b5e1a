import { assignTo } from "./assignments.js";
import { SHIPS, store } from "./build-settings.js";
import { addEntries, addItems, entriesOf, loosen } from "./containers.js";
import { define } from "./definitions.js";
import { isFolder } from "./disk.js";
import { evaluate, evaluateSeries, itemsOf, operate } from "./expressions.js";
import { WITH } from "./grammar-gaps.js";
import { executeImport } from "./imports.js";
import type { Run } from "./run.js";
import type { Scope } from "./scope.js";
import { inside, type Node, splitAt } from "./syntax.js";
import { each, elementsOf, soleText, UNKNOWN } from "./values.js";

const MAIN_GUARD = /^__name__\s*==\s*(["'])__main__\1$/;

export function executeAll(statements: readonly Node[], scope: Scope, run: Run): void {
  for (const statement of statements) execute(statement, scope, run);
}

function execute(node: Node, scope: Scope, run: Run): void {
  const { children } = node;
  run.spend(1);
  switch (node.type) {
    case "AssignStatement": {
      const parts = splitAt(
        children.filter(({ type }) => type !== "TypeDef"),
        "AssignOp",
      );
      if (parts.length === 1) break;
      const values = evaluateSeries(parts.pop() as Node[], scope, run);
      for (const targets of parts) assignTo(targets, values, scope, run);
      break;
    }
    case "UpdateStatement":
      update(children, scope, run);
      break;
    case "ReturnStatement":
      scope.returned.push(evaluateSeries(children.slice(1), scope, run));
      break;
    case "ImportStatement":
      executeImport(node, scope, run);
      break;
    case "ScopeStatement":
      for (const { text } of children.slice(1)) scope.shared.add(text);
      break;
    case "DeleteStatement":
      for (const {
        children: [holder],
      } of children)
        if (holder) evaluate(holder, scope, run).forEach(loosen);
      break;
    case "FunctionDefinition":
    case "ClassDefinition":
      define(node, [], scope, run);
      break;
    case "DecoratedStatement":
      define(children.at(-1) as Node, children.slice(0, -1), scope, run);
      break;
    case "ForStatement":
    case "WhileStatement":
      loop(children, scope, run);
      break;
    case "IfStatement":
      if (children[1]?.text.startsWith(`${WITH}(`)) enterContexts(children[1], children[2] as Node, scope, run);
      else branches(children, scope, run);
      break;
    case "TryStatement":
      branches(children, scope, run);
      break;
    case "CapturePattern":
      scope.add(node.text, UNKNOWN);
      break;
    case "MatchClause":
      scope.branch(() => executeAll(children, scope, run));
      break;
    default:
      if (/(Body|Pattern|Group|^MatchStatement)$/.test(node.type)) executeAll(children, scope, run);
      else evaluate(node, scope, run);
  }
}

function update(parts: readonly Node[], scope: Scope, run: Run): void {
  const [target, operator, ...operand] = parts as [Node, Node, ...Node[]];
  const [left, right] = [evaluate(target, scope, run), evaluateSeries(operand, scope, run)];
  const result = each(left, (value) => {
    // Lists and dictionaries change in place, which other names for them see.
    if (value.kind === "list") addItems(value, itemsOf(right).items);
    else if (value.kind === "dict") addEntries(value, entriesOf(right));
    else if (value.kind === "foreign" && SHIPS.test(value.text)) store(run, value.text, [], right, target);
    else return operate(operator.text.slice(0, -1), [value], right);
    return [value];
  });
  assignTo([target], result, scope, run);
}

function branches(parts: readonly Node[], scope: Scope, run: Run): void {
  const imported = soleText(scope.lookUp("__name__") ?? []) === "module";
  for (const [i, part] of parts.entries()) {
    const before = parts[i - 1];
    if (part.type === "Body") {
      if (!imported || !MAIN_GUARD.test(before?.text ?? "")) scope.branch(() => execute(part, scope, run));
    } else if (before?.type === "as") scope.assign(part.text, UNKNOWN);
    else evaluate(part, scope, run);
  }
}

function loop(parts: readonly Node[], scope: Scope, run: Run): void {
  const bodyAt = parts.findIndex(({ type }) => type === "Body");
  const head = parts.slice(0, bodyAt).filter(({ type }) => !["async", "for", "while"].includes(type));
  const at = head.findIndex(({ type }) => type === "in");
  const source = (): ReturnType<typeof evaluate> => evaluateSeries(head.slice(at + 1), scope, run);
  const iterated = source();
  scope.loop(() => {
    const folders = run.cwds.size;
    if (at < 0) source();
    else assignTo(head.slice(0, at), elementsOf(iterated), scope, run);
    execute(parts[bodyAt] as Node, scope, run);
    return [...run.cwds].slice(folders).some((folder) => isFolder(run.ledger.tree, folder));
  });
  branches(parts.slice(bodyAt + 1), scope, run);
}

function enterContexts(header: Node, body: Node, scope: Scope, run: Run): void {
  let items = inside(header.children[1] as Node);
  if (items.length === 1 && items[0]?.type === "TupleExpression") items = inside(items[0]);
  const parts = splitAt(items, ",");
  for (let i = 0; i < parts.length; i++) {
    const managers = evaluateSeries(parts[i] as Node[], scope, run);
    if (parts[i + 1]?.[0]?.text !== "...") continue;
    // A generator gives what it yields, and an object with `__enter__` may give anything.
    const entered = each(managers, (value) =>
      value.kind === "list" ? elementsOf([value]) : value.kind === "namespace" ? [value, ...UNKNOWN] : [value],
    );
    i += 2;
    assignTo(parts[i] ?? [], entered, scope, run);
  }
  scope.branch(() => execute(body, scope, run));
}
