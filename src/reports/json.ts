import { printParseErrorCode, visit } from "jsonc-parser";
import { type InputErrorCode, TwokeyError } from "../domain/errors.js";
import { DEFAULT_LIMITS, type Limits } from "../domain/limits.js";

/** A JSON object or array, and where it lies in a file's text. */
export interface Document {
  readonly value: unknown;
  readonly start: number;
  readonly end: number;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: a progress bar leaves its colour codes before the JSON
const BLANK = /(?:[\s\ufeff\x1a]+|\x1b\[[\d;?]{0,20}[A-Za-z]){0,100}/y;
/** `[INFO] …` and `[1/3] …` open a line of a log, not an array. */
const OPENING = /\{\s*(?:["}]|$)|\[\s*(?:[{"]|\[\s*[[\]{]|\][ \t]*(?:[\r\n]|$)|$)/y;
/** What is left over when a document has lost its start. */
const FRAGMENT = /[,\]}]|"[^"\n]{0,200}"\s*:/y;
const REST_OF_LINE = /[^\r\n]*/y;
/** A value of two bytes can take sixty once parsed. Real reports spend over twenty bytes on each. */
const ALWAYS_ALLOWED_VALUES = 4_000_000;
const BYTES_A_VALUE = 10;

export const TRY_SARIF = "Most scanners can write SARIF, which is read from any of them";

/** Parses a file that holds one JSON document. An error gives the place and never quotes the file. */
export function parseJson(text: string, name: string, code: InputErrorCode, limits: Limits = DEFAULT_LIMITS): unknown {
  const [first, second] = parseDocuments(text, name, code, limits);
  if (first === undefined || second) throw new TwokeyError(code, `${name}: must hold exactly one JSON document`);
  return first.value;
}

/** Every JSON document in a text, skipping the lines of a log around them. */
export function parseDocuments(text: string, name: string, code: InputErrorCode, limits: Limits): Document[] {
  const refuse = (why: string): TwokeyError => new TwokeyError(code, `${name}: ${why}`);
  const documents: Document[] = [];
  let start = skip(BLANK, text, 0);
  while (start < text.length) {
    let end = start;
    if (skip(OPENING, text, start) > start) {
      end = endOfDocument(text, start, name, limits);
      documents.push({ value: parseBetween(text, start, end, refuse), start, end });
    } else if (skip(FRAGMENT, text, start) > start) {
      throw refuse(`is not valid JSON: a stray piece of it stands at ${placeOf(text, start)}`);
    } else end = skip(REST_OF_LINE, text, start);
    start = skip(BLANK, text, end);
  }
  if (documents.length > 0) return documents;
  if (text.trim() === "") throw refuse("is empty");
  throw refuse(
    text.trimStart().startsWith("{")
      ? `is not valid JSON: ${describeFault(text, 0, Math.min(text.length, 200))}`
      : `holds no JSON object or array${code === "unreadable_report" ? `, so its format is unknown. ${TRY_SARIF}` : ""}`,
  );
}

/** The position after the closing quote of the string that opens at `start`, or past the text's end. */
export function endOfString(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (text.charCodeAt(before) === 0x5c) before--;
    if ((quote - before) % 2 === 1) return quote + 1;
  }
  return text.length + 1;
}

function skip(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

/** Past the text's end when the document never closes. */
function endOfDocument(text: string, start: number, name: string, limits: Limits): number {
  let depth = 0;
  let values = 0;
  for (let at = start; at < text.length; at++) {
    const character = text.charCodeAt(at);
    if (character <= 0x20) continue;
    if (character === 0x22) at = endOfString(text, at) - 1;
    else if (character === 0x2c && ++values > ALWAYS_ALLOWED_VALUES + (at - start) / BYTES_A_VALUE) {
      throw new TwokeyError("limit_exceeded", `${name}: holds millions of tiny JSON values, too many to parse`);
    } else if ((character === 0x7d || character === 0x5d) && --depth === 0) return at + 1;
    else if ((character === 0x7b || character === 0x5b) && ++depth > limits.nesting) {
      throw new TwokeyError("limit_exceeded", `${name}: its JSON is nested more than ${limits.nesting} deep`);
    }
  }
  return text.length + 1;
}

function parseBetween(text: string, start: number, end: number, refuse: (why: string) => Error): unknown {
  try {
    return JSON.parse(text.slice(start, end));
  } catch {
    // JSON.parse quotes the text around the fault, which may be a secret.
    const fault = describeFault(text, start, end);
    throw refuse(end > text.length ? `is truncated or damaged: ${fault}` : `is not valid JSON: ${fault}`);
  }
}

class Fault extends Error {}

function describeFault(text: string, start: number, end: number): string {
  const onError = (error: Parameters<typeof printParseErrorCode>[0], offset: number): never => {
    const words = printParseErrorCode(error).replace(/(?<=[a-z])[A-Z]/g, " $&");
    throw new Fault(`${words.toLowerCase()} at ${placeOf(text, start + offset)}`);
  };
  try {
    visit(text.slice(start, end), { onError }, { disallowComments: true });
  } catch (fault) {
    if (fault instanceof Fault) return fault.message;
  }
  return `a fault in the document that starts at ${placeOf(text, start)}`;
}

function placeOf(text: string, offset: number): string {
  let line = 1;
  let lineStart = 0;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) {
    line++;
    lineStart = at + 1;
  }
  return `line ${line}, column ${offset - lineStart + 1}`;
}
