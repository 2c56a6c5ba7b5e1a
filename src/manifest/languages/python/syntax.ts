import { createRequire } from "node:module";
import type { Why } from "../../effects/effect.js";
import { TooCostly, Unreadable } from "../../tree/budget.js";
import { bridgeGrammarGaps } from "./grammar-gaps.js";

type Parser = typeof import("@lezer/python").parser;
type Cursor = ReturnType<ReturnType<Parser["parse"]>["cursor"]>;

export interface Source {
  readonly path: string;
  /** How the file was last reached. */
  why: Why;
}

/** A node of Lezer's Python grammar. Keywords and punctuation are nodes too, and comments are dropped. */
export interface Node {
  readonly type: string;
  readonly children: readonly Node[];
  readonly text: string;
  readonly from: number;
  readonly line: number;
  readonly source: Source;
}

/** Code that could be read, but for its size. */
export class TooIntricate extends TooCostly {}

const MAX_LENGTH = 1024 * 1024;
const MAX_DEPTH = 150;
const ERROR = "⚠";

let parser: Parser | undefined;

/** Throws `Unreadable`. */
export function parsePython(text: string, source: Source): Node {
  if (text.length > MAX_LENGTH) throw new Unreadable("is too long to read");
  const code = text.replace(/\r\n?/g, "\n");
  refuseOddEncoding(code);
  parser ??= (createRequire(import.meta.url)("@lezer/python") as { parser: Parser }).parser;
  const readable = bridgeGrammarGaps(code);
  return new TreeBuilder(readable, source).build(parser.parse(readable).cursor(), 0);
}

/** Under an encoding such as UTF-7, what looks like a comment can be code. */
function refuseOddEncoding(code: string): void {
  for (const line of code.slice(0, 1000).split("\n", 2)) {
    const encoding = /^\s*#.*?coding[:=][ \t]*([\w.-]+)/.exec(line)?.[1];
    if (encoding && !/^(utf[-_]?8|(us-)?ascii|latin|iso-?8859|cp125|windows-125)/i.test(encoding)) {
      throw new Unreadable(`is in the encoding ${encoding}`);
    }
  }
}

class TreeBuilder {
  readonly #code: string;
  readonly #source: Source;
  #line = 1;
  #counted = 0;

  constructor(code: string, source: Source) {
    this.#code = code;
    this.#source = source;
  }

  build(cursor: Cursor, depth: number): Node {
    const { name: type, from, to } = cursor;
    for (; this.#counted < from; this.#counted++) if (this.#code[this.#counted] === "\n") this.#line++;
    const children: Node[] = [];
    const node = { type, children, text: this.#code.slice(from, to), from, line: this.#line, source: this.#source };
    if (type === ERROR) throw new Unreadable(`cannot be parsed at line ${this.#line}`);
    if (depth > MAX_DEPTH) throw new Unreadable("is nested too deeply");
    // The grammar wants a value after `yield`, and Python does not.
    if (/^yield\s*(?:#.*\s*)*$/.test(type.startsWith("Yield") ? node.text : "") || !cursor.firstChild()) return node;
    do {
      if (cursor.name !== "Comment") children.push(this.build(cursor, depth + 1));
    } while (cursor.nextSibling());
    cursor.parent();
    return node;
  }
}

/** The runs of nodes between separators, less the empty ones. */
export function splitAt(nodes: readonly Node[], separator: string): Node[][] {
  const runs: Node[][] = [[]];
  for (const node of nodes) {
    if (node.type === separator) runs.push([]);
    else runs.at(-1)?.push(node);
  }
  return runs.filter((run) => run.length > 0);
}

/** What lies between a node's brackets. */
export function inside(node: Node): readonly Node[] {
  return node.children.slice(1, -1);
}

export function childOfType(node: Node, type: string): Node | undefined {
  return node.children.find((child) => child.type === type);
}
