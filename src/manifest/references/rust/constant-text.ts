import { ANY, concatText, type Environment, variableOf } from "./path-text.js";
import { is, splitAtCommas, type Token } from "./tokens.js";

const MAX_SPELLINGS = 64;

/** What a macro's operand may expand to: a literal, or `concat!`, `env!` and `stringify!` of such. */
export function constantTexts(tokens: readonly Token[], environment: Environment): readonly string[] {
  const last = tokens.at(-1);
  if (last === undefined) return [""];
  if (tokens.length === 1) return [last.kind === "string" || /^\d/.test(last.text) ? last.text : ANY];
  if (!is(tokens.at(-2), "!")) return [ANY];
  const [name, [first]] = [tokens.at(-3)?.text, last.items];
  if (name === "env" && first?.kind === "string") return variableOf(environment, first.text);
  if (name === "stringify" && last.items.length === 1 && first?.kind === "word") return [first.text];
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
