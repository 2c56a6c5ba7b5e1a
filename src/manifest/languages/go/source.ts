import { endOfQuote, lineCounter } from "../../tree/lines.js";

export interface Located {
  readonly text: string;
  readonly line: number;
}

export interface GoSource {
  readonly packageName: string | undefined;
  /** Built only with the tag `ignore`, the convention for a program that is run by hand. */
  readonly ignored: boolean;
  readonly imports: readonly Located[];
  readonly embeds: readonly Located[];
  readonly generators: readonly Located[];
  /** The C in the comments above `import "C"`, on the lines where it stands. */
  readonly preamble: string;
}

interface Token extends Located {
  readonly kind: "comment" | "string" | "word";
}

const QUOTE_OR_COMMENT = /\/\/|\/\*|["'`]/;
const ANY_TOKEN = /\/\/|\/\*|["'`]|[\w\u0080-\uffff]+/;

export function parseGo(text: string): GoSource {
  const header = readHeader(text);
  const directives = /\/\/go:(embed|generate)\s/.test(text) ? [...tokensOf(text, QUOTE_OR_COMMENT)] : [];
  const operandsOf = (name: string): Located[] =>
    directives
      .filter((token) => token.kind === "comment" && token.text.startsWith(name))
      .map(({ text, line }) => ({ text: text.slice(name.length), line }))
      .filter(({ text }) => /^\s/.test(text));
  return {
    ...header,
    embeds: operandsOf("//go:embed").flatMap(({ text, line }) => fieldsOf(text).map((text) => ({ text, line }))),
    generators: operandsOf("//go:generate"),
  };
}

export function stringsOf(text: string): Located[] {
  return [...tokensOf(text, QUOTE_OR_COMMENT)]
    .filter(({ kind }) => kind === "string")
    .map(({ text, line }) => ({ text: unquote(text), line }));
}

/** Reads up to the first declaration that is no import. */
function readHeader(text: string): Omit<GoSource, "embeds" | "generators"> {
  const imports: Located[] = [];
  let packageName: string | undefined;
  let ignored = false;
  let previous = "";
  let comments: Token[] = [];
  const cgo: Token[][] = [];
  for (const token of tokensOf(text, ANY_TOKEN)) {
    if (token.kind === "comment") {
      comments.push(token);
      if (packageName === undefined) ignored ||= /^\/\/(go:build|\s*\+build)\s+ignore\s*$/.test(token.text);
    } else if (token.kind === "string") {
      imports.push({ text: unquote(token.text), line: token.line });
      if (imports.at(-1)?.text === "C") cgo.push(comments);
      comments = [];
    } else if (/^(func|var|const|type)$/.test(token.text)) break;
    else {
      if (previous === "package") {
        packageName = token.text;
        comments = [];
      }
      previous = token.text;
    }
  }
  return { packageName, ignored, imports, preamble: layOut(cgo.flat()) };
}

function layOut(comments: readonly Token[]): string {
  let code = "";
  let line = 1;
  for (const comment of comments) {
    const body = comment.text.slice(2, comment.text.startsWith("/*") ? -2 : undefined);
    const gap = Math.max(comment.line - line, code === "" ? 0 : 1);
    code += "\n".repeat(gap) + body;
    line += gap + body.split("\n").length - 1;
  }
  return code;
}

function* tokensOf(text: string, opening: RegExp): Generator<Token> {
  const start = new RegExp(opening, "g");
  const lineAt = lineCounter(text);
  for (let match = start.exec(text); match; match = start.exec(text)) {
    const [opener] = match;
    const kind = opener.startsWith("/") ? "comment" : /^["'`]/.test(opener) ? "string" : "word";
    if (kind !== "word") start.lastIndex = endOfToken(text, opener, start.lastIndex);
    yield { kind, text: text.slice(match.index, start.lastIndex), line: lineAt(match.index) };
  }
}

function endOfToken(text: string, opener: string, from: number): number {
  if (opener === '"' || opener === "'") return endOfQuote(text, opener, from);
  const at = text.indexOf(opener === "//" ? "\n" : opener === "/*" ? "*/" : "`", from);
  if (at < 0) return text.length;
  return opener === "//" ? at : at + opener.length;
}

/** Splits at spaces, and reads Go's string literals. With `comments`, stops at a `//`. */
export function fieldsOf(line: string, comments = false): string[] {
  const fields: string[] = [];
  const start = /["`]|[^\s"`]+/g;
  for (let match = start.exec(line); match; match = start.exec(line)) {
    const [opener] = match;
    if (opener === '"' || opener === "`") {
      start.lastIndex = endOfToken(line, opener, start.lastIndex);
      fields.push(unquote(line.slice(match.index, start.lastIndex)));
    } else if (comments && opener.includes("//")) {
      return [...fields, opener.slice(0, opener.indexOf("//"))].filter((field) => field !== "");
    } else fields.push(opener);
  }
  return fields;
}

const CONTROLS: Readonly<Record<string, string>> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };
const ESCAPE = /((?:\\(?:x[\da-fA-F]{2}|[0-7]{3})){1,1024})|\\(u[\da-fA-F]{4}|U[\da-fA-F]{8})|\\(.)/g;

function unquote(literal: string): string {
  const body = literal.slice(1, -1);
  if (literal.startsWith("`")) return body.replaceAll("\r", "");
  return body.replace(ESCAPE, (_, bytes?: string, point?: string, character = "") => {
    if (point) return String.fromCodePoint(Math.min(Number.parseInt(point.slice(1), 16), 0x10ffff));
    if (!bytes) return CONTROLS[character] ?? character;
    const codes = bytes.split("\\").slice(1);
    return Buffer.from(codes.map((code) => Number(code.startsWith("x") ? `0${code}` : `0o${code}`))).toString();
  });
}
