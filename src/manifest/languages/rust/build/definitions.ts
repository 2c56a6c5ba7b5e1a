import { remember } from "../../../tree/remember.js";
import { endOfItem, isTestOnly } from "../attributes.js";
import { find, is, type Token } from "../tokens.js";

export interface Origin {
  readonly file: string;
  /** The root of the crate that holds it, which is what its `env!` sees. */
  readonly root: string;
}

/** A function, a constant (a function without parameters) or a `macro_rules!` macro. */
export interface Definition extends Origin {
  /** The names that each parameter binds. */
  readonly parameters: readonly (readonly string[])[];
  readonly body: readonly Token[];
  /** The type whose `impl` holds it. */
  readonly owner: string | undefined;
}

/** By name. A constant's starts with `=`, and a macro's ends in `!`. */
export type Definitions = Map<string, Definition[]>;

export function collectDefinitions(tokens: readonly Token[], origin: Origin, into: Definitions, owner?: string): void {
  const add = (name: string, parameters: string[][], body: readonly Token[]): void => {
    remember(into, name, () => []).push({ ...origin, parameters, body, owner });
  };
  let implemented: string | undefined;
  let headerEnd = -1;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const next = tokens[at + 1];
    if (is(token, "#") && isTestOnly(next?.items ?? [])) at = endOfItem(tokens, at + 2) - 1;
    else if (token.kind === "group")
      collectDefinitions(token.items, origin, into, at === headerEnd ? implemented : undefined);
    if (token.kind !== "word" || at < headerEnd || !/^(fn|const|static|impl|macro_rules)$/.test(token.text)) continue;
    if (is(token, "macro_rules")) add(`${tokens[at + 2]?.text}!`, [], tokens[at + 3]?.items ?? []);
    else if (is(token, "fn") || is(token, "impl")) {
      if (is(next, "(")) continue;
      headerEnd = find(tokens, at, "{", ";");
      const header = outsideAngles(tokens.slice(at + 1, headerEnd));
      implemented = is(token, "impl") ? header.slice(0, find(header, 0, "where")).at(-1)?.text : undefined;
      const parameters = header.find((each) => is(each, "("))?.items ?? [];
      if (is(token, "fn")) add(next?.text ?? "", parametersOf(parameters), tokens[headerEnd]?.items ?? []);
    } else {
      const name = at + (is(next, "mut") || is(next, "ref") ? 2 : 1);
      if (!is(tokens[name + 1], ":")) continue;
      const equals = find(tokens, name, "=", ";", "fn", "{", "const", "static");
      if (!is(tokens[equals], "=")) continue;
      headerEnd = find(tokens, equals, ";");
      add(`=${tokens[name]?.text}`, [], tokens.slice(equals + 1, headerEnd));
    }
  }
}

/** Without generic arguments, whose commas and brackets would mislead. */
function outsideAngles(tokens: readonly Token[]): Token[] {
  let depth = 0;
  return tokens.filter((token) => {
    if (is(token, "<")) depth++;
    const outside = depth === 0;
    if (is(token, ">") && depth > 0) depth--;
    return outside;
  });
}

export function parametersOf(tokens: readonly Token[]): string[][] {
  const parameters: Token[][] = [[]];
  for (const token of outsideAngles(tokens)) {
    if (is(token, ",")) parameters.push([]);
    else parameters.at(-1)?.push(token);
  }
  return parameters.filter((pattern) => pattern.length > 0).map((pattern) => namesBoundBy(pattern));
}

/** The variables of a pattern, up to its type. */
export function namesBoundBy(pattern: readonly Token[], typed = true): string[] {
  return pattern.slice(0, typed ? find(pattern, 0, ":", "if") : undefined).flatMap((token, at) => {
    if (token.kind === "group") return namesBoundBy(token.items, false);
    const isName = token.kind === "word" && /^[^A-Z\d]/.test(token.text) && !/^(mut|ref)$/.test(token.text);
    return isName && !is(pattern[at + 1], "::") ? token.text : [];
  });
}
