import { isDistinctive, looksRandom } from "./randomness.js";
import { eachMatch, MASK, type Span, spanAtEnd } from "./spans.js";
import { isFiller, isStandIn } from "./stand-in.js";
import { tokenSpans } from "./tokens.js";

const SECRET_WORD = "pass(?:word|wd|phrase)?|pwd|secret|token|credentials?|key|auth";
/** A name whose value is a secret whatever it looks like. Under a name that only hints at one, it must look like one. */
const SECRET_NAME =
  /(?:pass(?:word|wd|phrase)|[_.-]pass|pwd|secret|token|credentials?|(?:api|access|private|secret|signing|encryption|master|auth)[_. -]?key)(?:[_-]?(?:value|hex|b64|base64|\d+))?$/i;

const QUOTED = String.raw`(?:[rbfu]{1,2}|@)?(?<quote>\\?["'\x60])(?<quoted>(?:(?!\k<quote>)(?:\\.|[^\\\r\n])){1,4096})(?<close>\k<quote>|$)`;
const BARE = String.raw`[^\s"'\x60,;&\\]`;
const REST_OF_BARE = new RegExp(`${BARE}*`, "y");
/** A value without quotes is judged by this much of its start, which bounds the work for each name. */
const JUDGED = 64;
const ASSIGNMENT = new RegExp(
  String.raw`(?:${SECRET_WORD})[\w-]{0,24}(?:\\?["'])?\]?(?:: ?&?[A-Za-z]{3,12}(?= ?= ))?` +
    String.raw`(?<operator>[ \t]{0,40}(?:[=!]==?|:=|=>|[=:])[ \t]{0,40}|(?<=--[\w-]{3,30}) )` +
    `(?:${QUOTED}|(?<bare>${BARE}{1,${JUDGED}}))`,
  "gim",
);
/** Code that fetches a value, and is none: a call, an index, a property or a path. */
const EXPRESSION =
  /^[A-Za-z_$][\w$.:]*[([<](?!\w+[)\]>]\w)|^[A-Za-z_$][\w$]*(?:\??\.[A-Za-z_]\w*)+\W*$|^[([{</~*|>=]|^[$%][({]|^\$\w+(?:$|[-/[])|^\.+\//;

/** Each captures one secret, then what follows it. */
const URL_PASSWORD = /:\/\/[^\s/:@]{0,128}:([^\s/"']{1,256})(@)/g;
const IN_CONTEXT = [
  URL_PASSWORD,
  /^Possible hardcoded password: '(.+)(')$/gs,
  /\b(?:Bearer|Basic|token) ((?=[\w.~+/-]{0,64}[\d=])[\w.~+/-]{12,}={0,2})()/g,
  /(?:-u|--user) ["']?[\w.@-]{1,64}:([^\s"']{3,256})()/g,
  /<(?:[pP]assword|[sS]ecret|[tT]oken|[aA]pi[kK]ey)>([^<\n]{1,256})(<)/g,
  /(?<![\w-])(eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*)()/g,
];
const ANY_CONTEXT = /:\/\/[^\s/]{1,400}@|password: '|Bearer |Basic |token |-u |--user |(?:word|ecret|oken|ey)>|eyJ/;
const LONG_RUN = /(?<![\w+/-])[\w+/-]{20,}={0,2}/g;
/** Most texts have no digit that touches a letter, and are spared the slower search. */
const MIXED = /\d(?:[A-Za-z]|(?<=[A-Za-z]\d))/;
const TOKEN_SHAPE = /^(?:[a-z]{2,6}\d{0,2}[_-]){1,3}([\w-]{16,})$/;
const DIGEST = /^sha\d{1,3}-/;

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name.slice(-40));
}

/** Whether there is something to hide in a value that stands where a secret would. */
export function isSensitive(value: string): boolean {
  if (isStandIn(value) || value.includes(MASK)) return false;
  const body = TOKEN_SHAPE.exec(value)?.[1];
  return body === undefined || !isFiller(body);
}

/** The secrets that can be told from the text alone. */
export function secretSpans(text: string): Span[] {
  const spans: Span[] = tokenSpans(text);
  eachMatch(ASSIGNMENT, text, (match) => addAssigned(match, spans));
  if (ANY_CONTEXT.test(text)) for (const pattern of IN_CONTEXT) addCaptured(pattern, text, spans);
  if (MIXED.test(text)) eachMatch(LONG_RUN, text, (match) => addRandom(match, spans));
  return spans;
}

/** Only what cannot be mistaken, for paths and identifiers. */
export function certainSpans(text: string): Span[] {
  if (!/[^a-f\d]/.test(text)) return [];
  const spans: Span[] = tokenSpans(text);
  if (text.includes("@")) addCaptured(URL_PASSWORD, text, spans);
  if (text.includes("=")) eachMatch(ASSIGNMENT, text, (match) => addAssigned(match, spans));
  return spans;
}

function addCaptured(pattern: RegExp, text: string, spans: Span[]): void {
  eachMatch(pattern, text, (match) => {
    const [, value = "", trailing = ""] = match;
    if (isSensitive(value)) spans.push(spanAtEnd(match, value, trailing.length));
  });
}

function addAssigned(match: RegExpExecArray, spans: Span[]): void {
  const { operator = "", quoted, close = "", bare = "" } = match.groups ?? {};
  const valueStart = match.index + match[0].length - (quoted ?? bare).length - close.length;
  const name = /[\w.-]*$/.exec(match.input.slice(Math.max(0, match.index - 16), match.index))?.[0] ?? "";
  const named = isSecretName(name + (/^[\w-]*/.exec(match[0])?.[0] ?? ""));
  const value = quoted ?? bare.replace(/(?<![)\]}.])[)\]}.]+$/, "");
  const secret = quoted === undefined ? isBareSecret(match, value, named, operator) : named || isKeyLike(value);
  if (!secret || !isSensitive(value)) {
    // What looked like a value may hold the next assignment: `auth: password=…`.
    ASSIGNMENT.lastIndex = valueStart;
    return;
  }
  REST_OF_BARE.lastIndex = valueStart;
  const end =
    bare.length === JUDGED && REST_OF_BARE.test(match.input) ? REST_OF_BARE.lastIndex : valueStart + value.length;
  spans.push({ start: valueStart, end });
  ASSIGNMENT.lastIndex = end;
}

function isBareSecret(match: RegExpExecArray, value: string, named: boolean, operator: string): boolean {
  if (EXPRESSION.test(value)) return false;
  if (!named) return isKeyLike(value);
  if (isDistinctive(value)) return true;
  // A plain word is a value in `PASSWORD=word` and on a line of YAML, but a variable or prose anywhere else.
  const before = match.input.slice(Math.max(0, match.index - 60), match.index);
  const after = match.input[match.index + match[0].length] ?? "\n";
  if (operator === "=") return /^[A-Z\d_]+=/.test(match[0]) || /[?&;]\w*$|--[\w-]*$/.test(before);
  return operator.startsWith(": ") && /[\r\n]/.test(after) && /(?:^|\n)[\d\s-]*[\w.-]*$/.test(before);
}

function isKeyLike(value: string): boolean {
  return /^[\w+/=-]{16,}$/.test(value) && (looksRandom(value) || /^(?=.*\d)(?=.*[a-f])[a-f\d-]+$/i.test(value));
}

function addRandom(match: RegExpExecArray, spans: Span[]): void {
  const [run] = match;
  const last = spans.at(-1);
  if (last && last.start <= match.index && last.end >= match.index + run.length) return;
  if (!/\d/.test(run) || DIGEST.test(run) || !looksRandom(run)) return;
  const isRandom = (piece: string): boolean => piece.length >= 12 && looksRandom(piece) && !isFiller(piece);
  if (run.split(/[_+/-]/).some(isRandom) && isSensitive(run)) spans.push(spanAtEnd(match, run));
}
