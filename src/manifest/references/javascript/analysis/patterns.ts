import type { Node } from "oxc-parser";
import { keyOf, type Origin } from "./scopes.js";

export const ANYTHING: Origin = { kind: "anything" };

export function loopOrigin(loop: Node, left: Node): Origin | undefined {
  if (loop.type === "ForOfStatement" && loop.left === left) return { kind: "member", of: expression(loop.right) };
  return loop.type === "ForInStatement" && loop.left === left ? ANYTHING : undefined;
}

export function destructure(
  pattern: Node | null,
  origin: Origin | undefined,
  found: (target: Node, origin: Origin | undefined) => void,
): void {
  const part = (key?: string): Origin | undefined => origin && { kind: "member", of: origin, key };
  if (pattern === null) return;
  if (pattern.type === "AssignmentPattern") {
    destructure(pattern.left, origin, found);
    destructure(pattern.left, expression(pattern.right), found);
  } else if (pattern.type === "ObjectPattern") {
    for (const item of pattern.properties) {
      if (item.type === "Property") destructure(item.value, part(keyOf(item.key, item.computed)), found);
      else destructure(item, origin, found);
    }
  } else if (pattern.type === "ArrayPattern") {
    for (const [index, item] of pattern.elements.entries())
      destructure(item, item?.type === "RestElement" ? origin : part(String(index)), found);
  } else if (pattern.type === "RestElement") destructure(pattern.argument, origin, found);
  else if (pattern.type === "TSParameterProperty") destructure(pattern.parameter, origin, found);
  else found(pattern, origin);
}

export function expression(node: Node): Origin {
  return { kind: "expression", node };
}
