import { TooCostly, Unreadable } from "../../tree/budget.js";
import { lineCounter } from "../../tree/lines.js";
import type { Tree } from "../../tree/tree.js";

/** A token tree. Macros hide most of Rust's grammar from a parser, but never its brackets. */
export interface Token {
  readonly kind: "word" | "string" | "sign" | "group";
  /** A string's value, or a group's opening bracket. */
  readonly text: string;
  readonly line: number;
  readonly items: readonly Token[];
}

const NO_ITEMS: readonly Token[] = [];
const MAX_NESTING = 200;
const TOKEN =
  /(\/\/|\/\*)|[bc]?r(#*)"|[bc]?(")|b?'((?:\\u\{\w{1,9}\}|\\x..|\\.|[^\\'\n]))'|'\w+|(?:r#)?([\w\u{a0}-\u{200d}\u{2030}-\u{10ffff}]+)|(::|=>|->|[=!+]=|&&|\|\||\.\.|[!-~])/gu;
const ESCAPE = /\\(?:x(..)|u\{(\w{1,9})\}|\r?\n\s*|(.))/g;
const CONTROLS: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", "0": "" };

/**
 * Comments and lifetimes are dropped, and characters become strings. Throws when brackets nest too deeply, or when
 * those of a `program` do not pair up. Other files may be templates or fixtures, which need not be valid.
 */
export function tokenize(source: string, program?: string): readonly Token[] {
  const lineAt = lineCounter(source);
  const pattern = new RegExp(TOKEN);
  const top: Token[] = [];
  const outer: Token[][] = [];
  let items = top;
  let isPaired = true;
  pattern.lastIndex = /^#!(?!\s*[[/]).*/.exec(source)?.[0].length ?? 0;
  for (let match = pattern.exec(source); match; match = pattern.exec(source)) {
    const [, comment, hashes, quote, character, word, sign] = match;
    const start = pattern.lastIndex;
    const line = lineAt(match.index);
    if (word !== undefined) items.push({ kind: "word", text: word, line, items: NO_ITEMS });
    else if (sign === "(" || sign === "[" || sign === "{") {
      if (outer.push(items) > MAX_NESTING) throw new TooCostly(`brackets nest more than ${MAX_NESTING} deep`);
      const inner: Token[] = [];
      items.push({ kind: "group", text: sign, line, items: inner });
      items = inner;
    } else if (sign === ")" || sign === "]" || sign === "}") {
      isPaired &&= outer.at(-1)?.at(-1)?.text === "([{"[")]}".indexOf(sign)];
      items = outer.pop() ?? top;
    } else if (sign !== undefined) items.push({ kind: "sign", text: sign, line, items: NO_ITEMS });
    else if (comment !== undefined) pattern.lastIndex = endOfComment(source, comment, start);
    else if (character !== undefined) items.push({ kind: "string", text: unescaped(character), line, items: NO_ITEMS });
    else if (hashes !== undefined || quote !== undefined) {
      const end = hashes === undefined ? closingQuote(source, start) : indexOrEnd(source, `"${hashes}`, start);
      const body = source.slice(start, end);
      items.push({ kind: "string", text: hashes === undefined ? unescaped(body) : body, line, items: NO_ITEMS });
      pattern.lastIndex = Math.min(end + 1 + (hashes?.length ?? 0), source.length);
    }
  }
  if (program && (!isPaired || outer.length > 0)) throw new Unreadable(`the brackets of ${program} do not pair up`);
  return top;
}

function indexOrEnd(source: string, needle: string, from: number): number {
  const at = source.indexOf(needle, from);
  return at < 0 ? source.length : at;
}

function closingQuote(source: string, from: number): number {
  let at = from;
  while (at < source.length && source[at] !== '"') at += source[at] === "\\" ? 2 : 1;
  return at;
}

/** Block comments nest. */
function endOfComment(source: string, opener: string, from: number): number {
  if (opener === "//") return indexOrEnd(source, "\n", from);
  const edge = /\/\*|\*\//g;
  edge.lastIndex = from;
  for (let depth = 1; depth > 0; ) {
    const match = edge.exec(source);
    if (match === null) return source.length;
    depth += match[0] === "/*" ? 1 : -1;
  }
  return edge.lastIndex;
}

function unescaped(body: string): string {
  if (!body.includes("\\")) return body;
  return body.replace(ESCAPE, (_, byte?: string, point?: string, character?: string) => {
    const hex = byte ?? point?.replaceAll("_", "");
    if (hex !== undefined) return String.fromCodePoint(Math.min(Number.parseInt(hex, 16) || 0, 0x10ffff));
    return character === undefined ? "" : (CONTROLS[character] ?? character);
  });
}

/** Whether the token is this word, sign or opening bracket. */
export function is(token: Token | undefined, text: string): boolean {
  return token !== undefined && token.text === text && token.kind !== "string";
}

/** The position of the first of `texts` at or after `from`, else the length. */
export function find(tokens: readonly Token[], from: number, ...texts: string[]): number {
  let at = from;
  while (at < tokens.length && !texts.some((text) => is(tokens[at], text))) at++;
  return at;
}

/** The parts between commas. The commas among a closure's parameters or in `::<A, B>` do not count. */
export function splitAtCommas(tokens: readonly Token[]): Token[][] {
  const parts: Token[][] = [];
  let part: Token[] = [];
  let inParameters = false;
  let angles = 0;
  for (const token of tokens) {
    if (is(token, "|")) inParameters = !inParameters && (part.length === 0 || is(part.at(-1), "move"));
    else if (is(token, "<") && (angles > 0 || is(part.at(-1), "::"))) angles++;
    else if (is(token, ">") && angles > 0) angles--;
    if (!is(token, ",") || inParameters || angles > 0) part.push(token);
    else {
      parts.push(part);
      part = [];
    }
  }
  return part.length > 0 ? [...parts, part] : parts;
}

export function tokenizeFile(tree: Tree, path: string, isRun = false): readonly Token[] {
  const text = tree.textIfAny(path);
  tree.spend(text.length >> 3);
  return tokenize(text, isRun ? path : undefined);
}
