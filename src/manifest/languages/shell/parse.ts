import { type ParsedScript, parse } from "unbash";
import type { Tree } from "../../tree/tree.js";

/** The parser looks no deeper. */
const MAX_NESTING = 256;

/** The parser reads a text again for each level of nesting, so that is paid for first. */
export function parseShell(text: string, tree: Tree): ParsedScript {
  let [depth, deepest] = [0, 0];
  for (const [bracket] of text.matchAll(/\$[({]|[)}]/g)) {
    depth = bracket.length > 1 ? depth + 1 : Math.max(depth - 1, 0);
    deepest = Math.max(deepest, depth);
  }
  tree.spend((text.length >> 1) * Math.min(Math.max(deepest >> 1, 1), MAX_NESTING / 2));
  return parse(text);
}
