/** Controls, line and paragraph separators, bidi controls and other characters that show as nothing. */
const HIDDEN = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\u200b\u2060-\u2064\ufeff\u{e0000}-\u{e007f}]/gu;

/** One line in which nothing can move the cursor, reorder the text or hide. Such characters are spelled out. */
export function forTerminal(text: string): string {
  return spellOutHidden(text.replace(/\r?\n|\t/g, " "));
}

/** `kept` lists the controls that the output can hold safely. */
export function spellOutHidden(text: string, kept = ""): string {
  return text.replace(HIDDEN, (character) =>
    kept.includes(character) ? character : `\\u{${(character.codePointAt(0) as number).toString(16)}}`,
  );
}

/** JSON that means the same, and is as harmless in a terminal. */
export function toSafeJson(value: unknown): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value, null, 2).replace(/[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g, escaped)}\n`;
}

/** On one line, and at most `length` characters. */
export function shortened(text: string, length: number): string {
  const characters = [
    ...text
      .slice(0, length * 8)
      .replace(/\s+/g, " ")
      .trim(),
  ];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : characters.join("");
}
