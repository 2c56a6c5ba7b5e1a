import { is, splitAtCommas, type Token } from "./tokens.js";

/** Whether an attribute keeps its item out of every build but a test's: `#[test]`, `#[cfg(all(test, unix))]`. */
export function isTestOnly(attribute: readonly Token[]): boolean {
  const [name, condition] = attribute;
  if (is(name, "cfg")) return needsTest(condition?.items ?? []);
  return attribute.length === 1 && (is(name, "test") || is(name, "bench"));
}

function needsTest([name, operands]: readonly Token[]): boolean {
  if (operands === undefined) return is(name, "test") || is(name, "doctest");
  const conditions = splitAtCommas(operands.items);
  return is(name, "all") ? conditions.some(needsTest) : is(name, "any") && conditions.every(needsTest);
}

/** The attributes that `cfg_attr` may stand for, or the attribute itself. */
export function unfolded(attribute: readonly Token[]): (readonly Token[])[] {
  if (!is(attribute[0], "cfg_attr")) return [attribute];
  const [, ...attributes] = splitAtCommas(attribute[1]?.items ?? []);
  return attributes.flatMap(unfolded);
}

const MAX_ATTRIBUTES = 32;
const ITEM = /^(pub|mod|fn|impl|const|static|use|struct|enum|trait|async|unsafe|extern|let|macro_rules)$/;

/**
 * The end of the item that starts at `from`, or a position before it: leaving out too little is safe.
 * A field, an arm or an expression is not measured at all.
 */
export function endOfItem(tokens: readonly Token[], from: number): number {
  let at = from;
  while (is(tokens[at], "#") && at < from + 2 * MAX_ATTRIBUTES) at += 2;
  const isCall = is(tokens[at + 1], "!");
  if (!isCall && !(tokens[at]?.kind === "word" && ITEM.test(tokens[at]?.text ?? ""))) return from;
  while (at < tokens.length && !is(tokens[at], ";") && !is(tokens[at], "{") && !is(tokens[at], ",")) at++;
  return at + 1;
}

/** The strings that could be names, less those in tests and in the macros that `skips` matches. */
export function* stringsOutsideTests(tokens: readonly Token[], skips?: RegExp): Generator<Token> {
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    if (is(token, "#") && isTestOnly(tokens[at + 1]?.items ?? [])) at = endOfItem(tokens, at + 2) - 1;
    else if (is(tokens[at + 1], "!") && skips?.test(token.text)) at += 2;
    else if (token.kind === "group") yield* stringsOutsideTests(token.items, skips);
    else if (token.kind === "string" && /\w/.test(token.text)) yield token;
  }
}
