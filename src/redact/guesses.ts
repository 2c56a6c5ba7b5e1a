import { isSensitive } from "./patterns.js";
import { isDistinctive } from "./randomness.js";
import { eachMatch, type Span, spanAtEnd } from "./spans.js";

/** A literal, unless it names a field: `"name":` or `["name"]`. */
const LITERAL = /(?<![A-Za-z\d]{3})(["'`])((?:(?!\1)[^\n]){1,512})\1(?=(\s{0,8}:|\])?)/g;
const ASSIGNED = /[=:][ \t]{0,8}([^\s"'`()[\]{}<>,;=]{4,512})(?=[ \t]{0,8}$)/gm;
const WORD = /[^\s"'`()[\]{}<>,;:=]{8,}/g;
/** Versions, advisories, paths and file names mix letters and digits too. */
const REFERENCE = /^(?:v?\d+\.\d|[A-Z]{2,}-[A-Z\d-]+\.?$|\.{0,2}\/)|\.[a-z]{1,4}\.?$/;

/** What could be the secret in code that a secret-detection rule matched. */
export function guessInCode(text: string): Span[] {
  if (/^[^\s"'`=:]+$/.test(text)) return isSensitive(text) ? [{ start: 0, end: text.length }] : [];
  const spans = guessInProse(text);
  eachMatch(LITERAL, text, (match) => {
    const [, , value = "", namesField] = match;
    const isIndex = namesField === "]" && /\w\[$/.test(text.slice(Math.max(0, match.index - 2), match.index));
    const isName = isIndex || namesField?.endsWith(":");
    if (!isName && isSensitive(value)) spans.push(spanAtEnd(match, value, 1));
  });
  eachMatch(ASSIGNED, text, (match) => {
    const [, value = ""] = match;
    if (isSensitive(value) && !value.startsWith("//")) spans.push(spanAtEnd(match, value));
  });
  return spans;
}

/** What could be the secret in such a rule's message. */
export function guessInProse(text: string): Span[] {
  const spans: Span[] = [];
  eachMatch(WORD, text, (match) => {
    const word = match[0].endsWith(".") ? match[0].slice(0, -1) : match[0];
    if (!/\d/.test(word) || !/[A-Za-z]/.test(word) || word.endsWith("..") || REFERENCE.test(word)) return;
    if (isDistinctive(word) && isSensitive(word)) spans.push({ start: match.index, end: match.index + word.length });
  });
  return spans;
}

/** Where a secret stands by itself in a text, and is not part of a longer word. */
export function occurrences(secret: string, text: string): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf(secret); start >= 0; start = text.indexOf(secret, start + secret.length)) {
    const end = start + secret.length;
    if (!/\w/.test(text.charAt(start - 1)) && !/\w/.test(text.charAt(end))) spans.push({ start, end });
  }
  return spans;
}
