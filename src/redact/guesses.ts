import { isSecretName, isSensitive } from "./patterns.js";
import { looksRandom } from "./randomness.js";
import { eachMatch, type Span, spanAtEnd } from "./spans.js";

/** A literal, unless it names a field: `"name":` or `["name"]`. */
const LITERAL = /(?<=^|\W|\b[rbfu]{1,2})(["'`])((?:(?!\1)[^\n]){1,512})\1(?![A-Za-z])(?=(\s{0,8}:|\])?)/g;
const ASSIGNED = /(?<![=!<>])[=:][ \t]{0,8}([^\s"'`()[\]{}<>,;:=]{4,512})(?=[ \t]{0,8}$)/gm;
const WORD = /[^\s"'`()[\]{}<>,;:=]{8,}/g;
/** Versions, advisories, paths, file names and variables mix letters and digits too. */
const REFERENCE = /^(?:v?\d+\.\d|[A-Z]{2,}-[A-Z\d-]+\.?$|\.{0,2}\/)|\.[a-z]{1,4}\.?$/;
const NAMES_A_PLACE = /(?:^|[\s@=<])(?:~|\$\{?HOME\}?)?\/[\w.]|^\.[a-z]|\/\.[a-z]|\s[a-z]+:\/\//;
const VARIABLE = /^_?(?:[A-Za-z]+\d{0,4}[_.])+[A-Za-z]+$/;

/** What could be the secret in code that a secret-detection rule matched. */
export function guessInCode(text: string): Span[] {
  if (/^[^\s"'`=:]+$/.test(text)) return couldBeSecret(text) ? [{ start: 0, end: text.length }] : [];
  const spans = [...oddWords(text), ...literals(text)];
  eachMatch(ASSIGNED, text, (match) => {
    const [, value = ""] = match;
    if (couldBeSecret(value)) spans.push(spanAtEnd(match, value));
  });
  return spans;
}

/** For a rule about the theft of secrets, a literal that names a file or a host is the evidence. Its odd words still go. */
export function guessBesidePlaces(text: string): Span[] {
  return guessInCode(text).filter(({ start, end }) => !NAMES_A_PLACE.test(text.slice(start, end)));
}

/** What could be the secret in such a rule's message, where backticks mark names. */
export function guessInMessage(text: string): Span[] {
  return [...oddWords(text), ...literals(text).filter(({ end }) => text[end] !== "`")];
}

/** Words that mix letters and digits, and are no reference or variable. */
export function oddWords(text: string): Span[] {
  const spans: Span[] = [];
  if (!/\d/.test(text)) return spans;
  eachMatch(WORD, text, (match) => {
    const word = match[0].endsWith(".") ? match[0].slice(0, -1) : match[0];
    if (!/\d/.test(word) || !/[A-Za-z]/.test(word) || word.endsWith("..")) return;
    if (word.length < 80 && VARIABLE.test(word) && !looksRandom(word)) return;
    if (couldBeSecret(word)) spans.push({ start: match.index, end: match.index + word.length });
  });
  return spans;
}

function literals(text: string): Span[] {
  const spans: Span[] = [];
  eachMatch(LITERAL, text, (match) => {
    const [, , value = "", after] = match;
    const isIndex = after === "]" && /\w\[$/.test(text.slice(Math.max(0, match.index - 2), match.index));
    if (!isIndex && !after?.endsWith(":") && couldBeSecret(value)) spans.push(spanAtEnd(match, value, 1));
  });
  return spans;
}

function couldBeSecret(value: string): boolean {
  const namesOne = isSecretName(value) && /^[A-Za-z_.-]+$/.test(value);
  return !namesOne && !value.includes("****") && !REFERENCE.test(value) && isSensitive(value);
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
