import type { JSX } from "hono/jsx/jsx-runtime";

export type Html = JSX.Element;

// Quotes in text are escaped, so the first branch only matches attributes. They hold data that must come back unchanged.
const HIDDEN = / (?:value|data-[a-z]+)="[^"]*"|[^\P{Cc}\t\n\r]|[\p{Cf}\p{Zl}\p{Zp}]/gu;
// Persian, Indic scripts and emoji need joiners, which cannot reorder anything.
const NEEDED_JOINER = /^[^\p{ASCII}\p{Cf}][\u200c\u200d]$/u;

/** Spells out control and invisible characters in the whole page, so that no view can forget to. */
export function toMarkup(element: Html): string {
  return String(element).replace(HIDDEN, (match, at: number, markup: string) => {
    if (match.startsWith(" ") || NEEDED_JOINER.test(markup.slice(at - 1, at + 1))) return match;
    return `⟨U+${match.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}⟩`;
  });
}
