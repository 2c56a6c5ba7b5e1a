type Option = readonly [flag: string, value: string | undefined, next?: string | undefined];

export interface Arguments {
  readonly operands: string[];
  /** `next` is the word after a flag that is not known to take a value. */
  readonly options: readonly Option[];
  /** The flags are separated by spaces. */
  has(flags: string): boolean;
  values(flags: string): string[];
}

/**
 * `valued` lists the flags that take the next word, separated by spaces.
 * With `stopAtOperand`, all from the first operand on is left as it is, for a command that runs another.
 */
export function parseArguments(args: readonly string[], valued = "", { stopAtOperand = false } = {}): Arguments {
  const takesValue = (flag: string): boolean => isAmong(flag, valued);
  let operands: string[] = [];
  const options: Option[] = [];
  for (let i = 0; i < args.length; i++) {
    const word = args[i] as string;
    const isOption = word.length > 1 && word.startsWith("-");
    if (word === "--" || (stopAtOperand && !isOption)) {
      operands = operands.concat(args.slice(word === "--" ? i + 1 : i));
      break;
    }
    const equals = word.indexOf("=");
    const short = word.slice(0, 2);
    if (!isOption) operands.push(word);
    else if (takesValue(word)) options.push([word, args[++i]]);
    else if (takesValue(short) && equals !== 2) options.push([short, word.slice(2)]);
    else options.push(equals < 0 ? [word, undefined, args[i + 1]] : [word.slice(0, equals), word.slice(equals + 1)]);
  }
  const among = (flags: string): typeof options => options.filter(([flag]) => isAmong(flag, flags));
  return {
    operands,
    options,
    has: (flags) => among(flags).length > 0,
    values: (flags) => among(flags).flatMap(([, value]) => value ?? []),
  };
}

/** The pieces of a word that could be paths, as in `--alias:a=./b`, `@list` or `a,b`. */
export function pathsInWord(word: string): string[] {
  const pieces = word.replace(/^-[A-Z](?=.)/, "").split(/[=:,]/);
  return [...new Set([word, ...pieces.map((piece) => piece.replace(/^@/, ""))])].filter((piece) => /^[^-]/.test(piece));
}

/** A shell line that gives back exactly these words. */
export function quoteWords(words: readonly string[]): string {
  return words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
}

export function wordsOf(list: string): string[] {
  return list.match(/\S+/g) ?? [];
}

export function isAmong(word: string, list: string): boolean {
  return list.includes(word) && wordsOf(list).includes(word);
}
