import { ANY } from "../../effects/text.js";
import { concatText, type Environment, variableOf } from "./path-text.js";
import { is, splitAtCommas, type Token } from "./tokens.js";

const MAX_SPELLINGS = 64;
/** The key in an environment for what the variables of a `macro_rules!` macro stand for. */
const MACRO_OPERANDS = "$";

/** What a macro's operand may expand to: a literal, or `concat!`, `env!` and `stringify!` of such. */
export function constantTexts(tokens: readonly Token[], environment: Environment): readonly string[] {
  const last = tokens.at(-1);
  if (last === undefined) return [""];
  if (tokens.length === 1) return [last.kind === "string" || /^\d/.test(last.text) ? last.text : ANY];
  if (tokens.length === 2 && is(tokens[0], "$") && last.kind === "word")
    return environment.get(MACRO_OPERANDS) ?? [ANY];
  if (!is(tokens.at(-2), "!")) return [ANY];
  const [name, [first]] = [tokens.at(-3)?.text, last.items];
  if (name === "env" && first?.kind === "string") return variableOf(environment, first.text);
  if (name === "stringify" && last.items.length === 1 && first?.kind === "word") return [first.text];
  if (name === "stringify" && is(first, "$")) return constantTexts(last.items, environment);
  if (name !== "concat") return [ANY];
  return splitAtCommas(last.items).reduce<readonly string[]>(
    (texts, part) => {
      const next = constantTexts(part, environment);
      const tails = texts.length * next.length > MAX_SPELLINGS ? [ANY] : next;
      return texts.flatMap((text) => tails.map((tail) => concatText(text, tail)));
    },
    [""],
  );
}

/** The environment inside a macro that is given these operands. Any of its variables may be any of them. */
export function insideMacro(operands: readonly Token[], environment: Environment): Environment {
  const flat = (tokens: readonly Token[]): Token[] => tokens.flatMap((token) => [token, ...flat(token.items)]);
  const tokens = flat(operands);
  // What another macro passes on, or builds, cannot be listed.
  if (tokens.some((token) => is(token, "$") || is(token, "!"))) return environment;
  const texts = tokens.filter(({ kind }) => kind === "string" || kind === "word").map(({ text }) => text);
  return new Map([...environment, [MACRO_OPERANDS, [...new Set(texts)]]]);
}

/** Every string among the tokens, at any depth, with `concat!` worked out. Other macros are scanned by themselves. */
export function stringsIn(tokens: readonly Token[], environment: Environment): string[] {
  return tokens.flatMap((token, at) => {
    if (token.kind === "string") return token.text;
    if (token.kind !== "group") return [];
    if (is(tokens[at - 1], "!") && tokens[at - 2]?.kind === "word") {
      return is(tokens[at - 2], "concat") ? constantTexts(tokens.slice(at - 2, at + 1), environment) : [];
    }
    return is(tokens[at - 1], "#") ? [] : stringsIn(token.items, environment);
  });
}
