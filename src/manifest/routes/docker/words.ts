/** A word with its quotes removed and its variables replaced. */
export interface Word {
  /** With build arguments at their defaults. It ends where a part is not known. */
  readonly text: string;
  readonly complete: boolean;
  /** How much of `text` no build argument can change. Undefined when none can change any of it. */
  readonly fixed?: number | undefined;
}

export type Variables = ReadonlyMap<string, Word>;

export const UNKNOWN_WORD: Word = { text: "", complete: false, fixed: 0 };
const MAX_LENGTH = 4096;
const VARIABLE = /\$(?:(\w+)|\{(\w+)(?:(:?[-+])([^${}"'`]*))?\})/y;

export function literal(text: string): Word {
  return { text, complete: true };
}

/** Splits at blanks outside quotes. */
export function splitWords(text: string): string[] {
  return text.match(/(?:\\.|"(?:\\.|[^"\\])*"?|'[^']*'?|\S)+/g) ?? [];
}

export function expand(raw: string, variables: Variables, escapeMark = "\\"): Word {
  let text = "";
  let fixed: number | undefined;
  let quote = "";
  for (let at = 0; at < raw.length; at++) {
    const char = raw[at] as string;
    if (char === quote) quote = "";
    else if (quote === "'") text += char;
    else if (quote === "" && (char === '"' || char === "'")) quote = char;
    else if (char === escapeMark) text += raw[++at] ?? "";
    else if (char !== "$" && char !== "`") text += char;
    else {
      VARIABLE.lastIndex = at;
      const match = VARIABLE.exec(raw);
      const value = match && text.length < MAX_LENGTH ? substitute(match, variables) : UNKNOWN_WORD;
      if (value.fixed !== undefined) fixed ??= text.length + value.fixed;
      text += value.text;
      if (!value.complete) return { text, complete: false, fixed };
      at = VARIABLE.lastIndex - 1;
    }
  }
  return { text, complete: true, fixed };
}

function substitute([, bare, braced, operator, other = ""]: RegExpExecArray, variables: Variables): Word {
  const value = variables.get(bare ?? braced ?? "");
  if (operator === undefined) return value ?? UNKNOWN_WORD;
  if (operator.endsWith("+")) return UNKNOWN_WORD;
  return value?.text ? value : { text: other, complete: true, fixed: 0 };
}

/** Splits `name=value`. */
export function pairOf(word: string): [name: string, value: string | undefined] {
  const equals = word.indexOf("=");
  return equals < 0 ? [word, undefined] : [word.slice(0, equals), word.slice(equals + 1)];
}
