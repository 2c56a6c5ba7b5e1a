import { ANY, DEFAULT, knownStart } from "../../effects/text.js";

export type Variables = ReadonlyMap<string, string>;

const MAX_LENGTH = 4096;
const VARIABLE = /\$(?:(\w+)|\{(\w+)(?:(:?[-+])([^${}"'`]*))?\})/y;

/** Splits at blanks outside quotes. */
export function splitWords(text: string): string[] {
  return text.match(/(?:\\.|"(?:\\.|[^"\\])*"?|'[^']*'?|\S)+/g) ?? [];
}

/** Removes quotes and replaces variables. The text ends where a part is not known. */
export function expand(raw: string, variables: Variables, escapeMark = "\\"): string {
  let text = "";
  let quote = "";
  for (let at = 0; at < raw.length && !text.endsWith(ANY); at++) {
    const char = raw[at] as string;
    if (char === quote) quote = "";
    else if (quote === "'") text += char;
    else if (quote === "" && (char === '"' || char === "'")) quote = char;
    else if (char === escapeMark) text += raw[++at] ?? "";
    else if (char !== "$" && char !== "`") text += char;
    else {
      VARIABLE.lastIndex = at;
      const match = VARIABLE.exec(raw);
      text += match && text.length < MAX_LENGTH ? substitute(match, variables) : ANY;
      at = Math.max(VARIABLE.lastIndex - 1, at);
    }
  }
  return text;
}

function substitute([, bare, braced, operator, other = ""]: RegExpExecArray, variables: Variables): string {
  const value = variables.get(bare ?? braced ?? "");
  if (operator === undefined) return value ?? ANY;
  if (operator.endsWith("+")) return ANY;
  return value && knownStart(value) ? value : DEFAULT + other;
}

/** Splits `name=value`. */
export function pairOf(word: string): [name: string, value: string | undefined] {
  const equals = word.indexOf("=");
  return equals < 0 ? [word, undefined] : [word.slice(0, equals), word.slice(equals + 1)];
}
