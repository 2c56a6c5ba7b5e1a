import { ANY } from "../../effects/text.js";
import { evaluate } from "./expressions.js";
import { argument, type Call, type Run } from "./run.js";
import type { Scope } from "./scope.js";
import { inside, type Node } from "./syntax.js";
import { combine, each, textsOf, UNKNOWN, union, type Values } from "./values.js";

const OPENING = /^([a-z]*)("""|'''|"|')/i;
const ESCAPE = /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U000[\da-fA-F]{5}|[0-7]{1,3}|N\{[^}]{1,100}\}|[\s\S])/g;
const SIMPLE_ESCAPES = new Map(Object.entries({ "\n": "", n: "\n", t: "\t", r: "\r", "\\": "\\", "'": "'", '"': '"' }));

export function concatenate(parts: readonly (readonly string[])[]): Values {
  return combine(parts, (left, right) => (left.endsWith(ANY) && right === ANY ? left : left + right));
}

/** What `str()` gives. */
export function printed(values: Values): string[] {
  return values.length === 0 || values.some(({ kind }) => kind === "constant")
    ? [...textsOf(values), ANY]
    : textsOf(values);
}

/** The text of a string literal that has no replacement fields. */
export function literalText(node: Node): string {
  const [opening = "", prefix = "", quote = ""] = OPENING.exec(node.text) ?? [];
  return decode(node.text.slice(opening.length, -quote.length), prefix);
}

function decode(written: string, prefix: string): string {
  // Under another encoding than UTF-8, the letters beyond ASCII were lost when the file was read.
  const body = written.replace(/\uFFFD+/g, ANY);
  if (/r/i.test(prefix)) return body;
  return body.replace(ESCAPE, (whole, code: string) => {
    if (code.startsWith("N{")) return ANY;
    if (/^[0-7]/.test(code)) return String.fromCodePoint(Number.parseInt(code, 8));
    return code.length > 1
      ? String.fromCodePoint(Number.parseInt(code.slice(1), 16))
      : (SIMPLE_ESCAPES.get(code) ?? whole);
  });
}

export function formatString(node: Node, scope: Scope, run: Run): Values {
  const [opening = "", prefix = "", quote = ""] = OPENING.exec(node.text) ?? [];
  const literal = (from: number, to: number): string[] => [
    decode(node.text.slice(from, to), prefix).replace(/([{}])\1/g, "$1"),
  ];
  const parts: string[][] = [];
  let at = opening.length;
  for (const field of node.children.filter(({ type }) => type === "FormatReplacement")) {
    const [first = [], ...options] = inside(field).map((part) => evaluate(part, scope, run));
    parts.push(literal(at, field.from - node.from), options.length > 0 ? [...printed(first), ANY] : printed(first));
    at = field.from - node.from + field.text.length;
  }
  return concatenate([...parts, literal(at, -quote.length)]);
}

/** `template % values`. */
export function percentFormat(template: string, operand: Values): Values {
  return each(operand, (value) => {
    let position = 0;
    return fill(template, /%(?:\((\w*)\))?[-#0 +.\d]{0,10}[a-zA-Z%]/g, ([field, key]) => {
      if (field === "%%") return ["%"];
      if (value.kind === "dict" && key !== undefined) {
        return printed(
          union(
            value.entries
              .filter(([keys]) => textsOf(keys).some((name) => name === key || name === ANY))
              .map(([, held]) => held),
          ),
        );
      }
      return printed(value.kind === "list" ? (value.exact && value.items[position++]) || UNKNOWN : [value]);
    });
  });
}

/** `template.format(…)`. */
export function braceFormat(template: string, call: Call): Values {
  let position = 0;
  return fill(template, /\{\{|\}\}|\{(\w*)([^{}\w][^{}]*)?\}/g, ([field, key = "", options]) => {
    if (field === "{{" || field === "}}") return [field.slice(1)];
    const index = key === "" ? position++ : Number(key);
    const values = Number.isNaN(index) ? (call.keywords.get(key) ?? []) : argument(call, index);
    return options ? [...printed(values), ANY] : printed(values);
  });
}

function fill(template: string, fields: RegExp, valueOfField: (field: RegExpExecArray) => string[]): Values {
  const parts: string[][] = [];
  let at = 0;
  for (const field of template.matchAll(fields)) {
    parts.push([template.slice(at, field.index)], valueOfField(field));
    at = field.index + field[0].length;
  }
  return concatenate([...parts, [template.slice(at)]]);
}
