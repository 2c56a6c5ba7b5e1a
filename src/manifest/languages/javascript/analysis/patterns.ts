import type { Node } from "oxc-parser";
import { TooCostly } from "../../../tree/budget.js";
import { keyOf, type Origin } from "./scopes.js";

export const ANYTHING: Origin = { kind: "anything" };

const MAX_DEPTH = 150;
/** What has a default is read twice, so each one doubles the work below it. */
const DEPTH_OF_A_DEFAULT = 20;

export function loopOrigin(loop: Node, left: Node): Origin | undefined {
  if (loop.type === "ForOfStatement" && loop.left === left) return { kind: "member", of: expression(loop.right) };
  return loop.type === "ForInStatement" && loop.left === left ? ANYTHING : undefined;
}

export function destructure(
  pattern: Node | null,
  origin: Origin | undefined,
  found: (target: Node, origin: Origin | undefined) => void,
  depth = 0,
): void {
  if (depth > MAX_DEPTH) throw new TooCostly("a JavaScript pattern is nested too deeply");
  const inner = (node: Node | null, from: Origin | undefined, levels = 1): void =>
    destructure(node, from, found, depth + levels);
  const part = (key?: string): Origin | undefined => origin && { kind: "member", of: origin, key };
  if (pattern === null) return;
  if (pattern.type === "AssignmentPattern") {
    inner(pattern.left, origin, DEPTH_OF_A_DEFAULT);
    inner(pattern.left, expression(pattern.right), DEPTH_OF_A_DEFAULT);
  } else if (pattern.type === "ObjectPattern") {
    for (const item of pattern.properties) {
      if (item.type === "Property") inner(item.value, part(keyOf(item.key, item.computed)));
      else inner(item, origin);
    }
  } else if (pattern.type === "ArrayPattern") {
    for (const [index, item] of pattern.elements.entries())
      inner(item, item?.type === "RestElement" ? origin : part(String(index)));
  } else if (pattern.type === "RestElement") inner(pattern.argument, origin);
  else if (pattern.type === "TSParameterProperty") inner(pattern.parameter, origin);
  else found(pattern, origin);
}

export function expression(node: Node): Origin {
  return { kind: "expression", node };
}
