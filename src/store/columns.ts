import { createHash } from "node:crypto";

export function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

/** PostgreSQL refuses NUL, and UTF-8 has no lone surrogates. JSON's escapes carry both and leave plain text alone. */
export function toColumn(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

export function fromColumn(column: string): string {
  return JSON.parse(`"${column}"`);
}

const LABEL_LENGTH = 120;

/** For indexed columns, since PostgreSQL caps an index entry. A shortened label, given again, stays as it is. */
export function toLabel(text: string): string {
  if (text.length <= LABEL_LENGTH) return toColumn(text);
  const start = text.slice(0, LABEL_LENGTH - 17).replace(/[\ud800-\udbff]$/, "");
  return toColumn(`${start}…${sha256(toColumn(text)).slice(0, 16)}`);
}

/** Release 0.1.0 stored a form's name untrimmed. Only digests are indexed, so the usual stray spaces are spelled out. */
export function paddedKeys(name: string): string[] {
  const ends = ["", " ", "  ", "\t", "\n", "\r", "\r\n"];
  return ["", " "].flatMap((start) => ends.map((end) => subjectKey(start + name.trim() + end)));
}

export function subjectKey(name: string): string {
  return sha256(toColumn(name));
}

/** What was typed, for a LIKE with the escape "!" on a column in lower case. */
export function likeLiteral(search: string): string {
  return toColumn(search.slice(0, 1000).toLowerCase()).replace(/[!%_]/g, "!$&");
}
