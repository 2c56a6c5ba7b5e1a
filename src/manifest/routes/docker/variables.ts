import { ANY, DEFAULT, fixedLength } from "../../effects/text.js";
import { expand, pairOf, splitWords, type Variables } from "./words.js";

/** ARG. With no default, a stage's argument takes that of its namesake before the first FROM. */
export function declareArguments(
  text: string,
  variables: Map<string, string>,
  globals: Variables,
  escapeMark: string,
  given?: Variables,
): void {
  for (const [name, raw] of splitWords(text).map(pairOf)) {
    const isSetByEnv = variables.has(name) && fixedLength(variables.get(name) ?? "") === undefined;
    const value = raw === undefined ? (variables.get(name) ?? globals.get(name)) : expand(raw, variables, escapeMark);
    // Builders disagree on whether an earlier ENV beats it.
    variables.set(name, isSetByEnv ? ANY : DEFAULT + (given?.get(name) ?? value ?? ANY));
  }
}

/** ENV, as `A=1 B=2` or `A 1`. The values of one line do not see each other. */
export function setEnvironment(text: string, variables: Map<string, string>, escapeMark: string): void {
  const [first = "", ...rest] = splitWords(text);
  const pairs = first.includes("=") ? [first, ...rest].map(pairOf) : [[first, rest.join(" ")] as const];
  const values = pairs.map(([name, raw = ""]) => [name, expand(raw, variables, escapeMark)] as const);
  for (const [name, value] of values) variables.set(name, value);
}
