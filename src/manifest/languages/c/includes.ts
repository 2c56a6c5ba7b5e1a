import { endOfQuote, lineCounter } from "../../tree/lines.js";
import { remember } from "../../tree/remember.js";

export interface Include {
  /** `computed` takes its name from a macro that this file does not spell out. */
  readonly form: "quoted" | "searched" | "computed";
  readonly name: string;
  readonly line: number;
}

const GAP = String.raw`[^\S\n]*`;
const DIRECTIVE = String.raw`^${GAP}(?:#|%:?|\?\?=)${GAP}(?:include_next|include|import|embed)\b${GAP}`;
const OPERAND = String.raw`(?:"(?<quoted>[^"\n]*)"|<(?<searched>[^>\n]*)>|(?<macro>\w+))`;
/** The assembler's directives, also inside `asm("…")`, NASM's, and Fortran's statement. */
const STATEMENT = String.raw`(?:\.include|\bincbin|^${GAP}include)${GAP}\\?["'](?<named>[^"'\n]{1,1024}?)\\?["']`;
const INCLUDE = new RegExp(`${DIRECTIVE}${OPERAND}|${STATEMENT}`, "gim");
const DEFINE = new RegExp(String.raw`^${GAP}#${GAP}define[^\S\n]+(\w+)${GAP}(?:["<]([^">\n]*)[">])?`, "gm");

/** What a C, C++, Objective-C, assembly, Fortran or SWIG source includes, under any condition. */
export function includesOf(source: string): Include[] {
  const text = spliceLines(withoutComments(spliceLines(source)));
  const lineAt = lineCounter(text);
  let defines: Map<string, (string | undefined)[]> | undefined;
  return [...text.matchAll(INCLUDE)].flatMap(({ groups = {}, index }): Include[] => {
    const line = lineAt(index);
    const { quoted, searched, named, macro = "" } = groups;
    if (quoted !== undefined) return [{ form: "quoted", name: quoted, line }];
    const name = searched ?? named;
    if (name !== undefined) return [{ form: "searched", name, line }];
    defines ??= definesOf(text);
    const values = defines.get(macro) ?? [undefined];
    // A name that is included again adds nothing.
    defines.set(macro, []);
    return values.map((value) => ({ form: value === undefined ? "computed" : "searched", name: value ?? macro, line }));
  });
}

function definesOf(text: string): Map<string, (string | undefined)[]> {
  const defines = new Map<string, (string | undefined)[]>();
  for (const [, macro = "", value] of text.matchAll(DEFINE)) remember(defines, macro, () => []).push(value);
  return defines;
}

/** Joins continued lines, and pads after them so that later lines keep their numbers. */
function spliceLines(source: string): string {
  let owed = "";
  return source.replace(/(\\[ \t]*)?(?:\r\n?|\n)/g, (_, continued) => {
    const breaks = continued ? "" : `${owed}\n`;
    owed = continued ? `${owed}\n` : "";
    return breaks;
  });
}

/** Strings are stepped over, so that a `/*` in one hides nothing. */
function withoutComments(text: string): string {
  const start = /R"([^\s()\\]{0,16})\(|\/\/|\/\*|["']|<[\w./*-]{1,255}>/g;
  let kept = "";
  let from = 0;
  for (let match = start.exec(text); match; match = start.exec(text)) {
    const [opener, delimiter] = match;
    if (opener === "//" || opener === "/*") {
      const end = endOf(text, opener === "//" ? "\n" : "*/", start.lastIndex);
      // In assembly an unclosed `/*` may stand in a comment of another style.
      if (end === undefined && opener === "/*") break;
      const stop = opener === "//" ? (end ?? text.length + 1) - 1 : (end as number);
      // A comment does not end a directive, so its line breaks become continuations.
      kept += `${text.slice(from, match.index)} ${"\\\n".repeat(text.slice(match.index, stop).split("\n").length - 1)}`;
      from = start.lastIndex = stop;
    } else if (delimiter !== undefined) start.lastIndex = endOf(text, `)${delimiter}"`, start.lastIndex) ?? text.length;
    else if (opener.length === 1) start.lastIndex = endOfQuote(text, opener, start.lastIndex);
  }
  return kept + text.slice(from);
}

function endOf(text: string, closer: string, from: number): number | undefined {
  const at = text.indexOf(closer, from);
  return at < 0 ? undefined : at + closer.length;
}
