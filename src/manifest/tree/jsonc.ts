import { type Node, type ParseError, parse, parseTree } from "jsonc-parser";
import { isRecord } from "./json.js";
import type { Tree } from "./tree.js";

export type JsonObject = Readonly<Record<string, unknown>>;

/** The value if it is an object, and otherwise an empty one. */
export function objectOf(value: unknown): JsonObject {
  return isRecord(value) ? value : {};
}

/** Every string in a value, however deep. Keys are left out. */
export function stringsIn(value: unknown): string[] {
  const strings: string[] = [];
  const pending = [value];
  for (const item of pending) {
    if (typeof item === "string") strings.push(item);
    else if (typeof item === "object" && item !== null) for (const inner of Object.values(item)) pending.push(inner);
  }
  return strings;
}

/** Comments and trailing commas are allowed. Undefined when the file is missing or holds no valid object. */
export function readJsonc(tree: Tree, path: string): JsonObject | undefined {
  const text = tree.text(path);
  if (text === undefined) return undefined;
  const errors: ParseError[] = [];
  try {
    const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
    return errors.length === 0 && isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Finds the offset of a key or an index. Of repeated keys the last counts, as in `JSON.parse`. */
export function offsetFinder(text: string): (keys: readonly (string | number)[]) => number | undefined {
  let top: Node | undefined;
  try {
    top = parseTree(text);
  } catch {
    // Nested too deeply for the parser. Evidence then goes without line numbers.
  }
  return (keys) => {
    let node = top;
    for (const key of keys) {
      node =
        typeof key === "number"
          ? node?.children?.[key]
          : node?.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1];
    }
    return node?.offset;
  };
}
