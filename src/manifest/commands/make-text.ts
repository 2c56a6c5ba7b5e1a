import { stemOf } from "./makefile.js";

export function substitute(from: string, to: string, text: string): string {
  return makeWords(text)
    .map((word) => {
      const stem = stemOf(from, word);
      return stem === undefined ? word : to.replace("%", () => stem);
    })
    .join(" ");
}

export function makeWords(text: string): string[] {
  return text.split(/\s+/).filter((word) => word !== "" && word !== "|");
}

export function closingBracket(text: string, open: number): number {
  const [opening, closing] = text[open] === "(" ? "()" : "{}";
  let depth = 0;
  for (let at = open; at < text.length; at++) {
    if (text[at] === opening) depth++;
    else if (text[at] === closing && --depth === 0) return at;
  }
  return text.length;
}

export function splitArguments(text: string): string[] {
  const parts: string[] = [];
  let start = 0;
  for (let at = 0; at < text.length; at++) {
    if ("({".includes(text.charAt(at))) at = closingBracket(text, at);
    else if (text[at] === ",") {
      parts.push(text.slice(start, at));
      start = at + 1;
    }
  }
  return [...parts, text.slice(start)];
}
