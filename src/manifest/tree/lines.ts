/** Gives the line, counted from 1, of offsets in a text. It is searched only as far as is asked. */
export function lineCounter(text: string): (offset: number) => number {
  const breaks: number[] = [];
  let next = text.indexOf("\n");
  return (offset) => {
    for (; next >= 0 && next < offset; next = text.indexOf("\n", next + 1)) breaks.push(next);
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((breaks[middle] as number) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}

/** The first line that holds `needle`. */
export function lineWith(text: string, needle: string): number | undefined {
  const offset = text.indexOf(needle);
  return offset < 0 ? undefined : lineCounter(text)(offset);
}

/** The offset after the closing quote, or after the line when there is none. */
export function endOfQuote(text: string, quote: string, from: number): number {
  let at = from;
  while (at < text.length && text[at] !== quote && text[at] !== "\n") at += text[at] === "\\" ? 2 : 1;
  return Math.min(at + 1, text.length);
}

const COMMENT = /^[ \t]*(?:#|\/\/|\/?\*).*|[ \t;](?:#|\/\/) .*|\/\*[^*]{0,999}\*\/|^[ \t]*r?"""[^"]{0,9999}"""/gm;

/** Blanks what is plainly a comment in most languages, and keeps the lines. */
export function withoutComments(text: string): string {
  return text.replace(COMMENT, (comment) => comment.replace(/[^\n]+/g, " "));
}
