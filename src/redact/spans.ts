export const MASK = "[masked]";

/** Where a secret lies in a text. */
export interface Span {
  readonly start: number;
  readonly end: number;
  readonly provider?: string;
}

/** Spans may overlap and come in any order. */
export function cover(text: string, spans: readonly Span[], mask = MASK): string {
  if (spans.length === 0) return text;
  let covered = "";
  let done = -1;
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    if (start > done) covered += text.slice(Math.max(done, 0), start) + mask;
    done = Math.max(done, end);
  }
  return covered + text.slice(done);
}

/** Like `matchAll`, without the cost of copying the pattern for every text. */
export function eachMatch(pattern: RegExp, text: string, visit: (match: RegExpExecArray) => void): void {
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) visit(match);
}

/** The span of a value that ends `trailing` characters before its match does. */
export function spanAtEnd(match: RegExpExecArray, value: string, trailing = 0): Span {
  const end = match.index + match[0].length - trailing;
  return { start: end - value.length, end };
}
