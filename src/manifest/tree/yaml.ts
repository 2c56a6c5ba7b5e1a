import { Lexer, Parser, parse } from "yaml";

const MAX_DEPTH = 100;

/** Undefined when the text is no YAML, is too deep, or its aliases multiply or hold themselves. A repeated key's last value wins. */
export function readYaml(text: string): unknown {
  if (!isShallow(text)) return undefined;
  try {
    const value: unknown = parse(text, { logLevel: "error", uniqueKeys: false, merge: true });
    // Throws on a cycle, which no walk of the value would come back from.
    JSON.stringify(value);
    return value;
  } catch {
    return undefined;
  }
}

/** The library composes by recursion, and a stack that overflows there can end the process. So depth is checked first. */
function isShallow(text: string): boolean {
  const parser = new Parser();
  for (const token of new Lexer().lex(text)) {
    for (const parsed of parser.next(token)) if (parsed.type === "error") return false;
    if (parser.stack.length > MAX_DEPTH) return false;
  }
  return true;
}
