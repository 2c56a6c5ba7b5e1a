import type { ParameterExpansionPart, ParsedScript, Word, WordPart } from "unbash";
import { ANY, changedSomehow, combine, ELSEWHERE, eitherOf, isVague, SUPPLIED } from "../../effects/text.js";

/** Separates the words of one expansion, such as the items of an array. */
export const FIELD_BREAK = "\uE003";

export interface Expander {
  /** Undefined when the script has not set it. */
  variable(name: string): readonly string[] | undefined;
  assign(name: string, values: readonly string[]): void;
  spend(texts: readonly string[]): void;
  /** Follows the commands, and gives what they may print. */
  substitute(script: ParsedScript | undefined): readonly string[];
}

const USUAL_VALUES = new Map([
  ...["HOME", "TMPDIR", "TMP", "TEMP", "PATH", "GOPATH", "GOBIN", "CARGO_HOME"].map(
    (name) => [name, ELSEWHERE] as const,
  ),
  ["npm_execpath", "npm"],
  ["npm_node_execpath", "node"],
  ...["NODE", "NPM", "MAKE", "CC", "PYTHON", "CARGO", "GO", "RM", "AR"].map(
    (name) => [name, name.toLowerCase()] as const,
  ),
  ["CXX", "c++"],
  ["SHELL", "sh"],
  ["BASH_REMATCH", ANY],
]);

/** The texts that a word may expand to. Globs and braces are left for whoever looks the path up. */
export function expandWord(word: Word, expander: Expander): string[] {
  if (word.text.startsWith("~")) return [/^~[+-]/.test(word.text) ? ANY : ELSEWHERE];
  return word.parts ? expandParts(word.parts, expander, false) : combine([[word.value]]);
}

export function expandParts(parts: readonly WordPart[], expander: Expander, quoted: boolean): string[] {
  return parts.reduce<string[]>(
    (heads, part) => {
      const texts = combine([heads, expandPart(part, expander, quoted)]);
      expander.spend(texts);
      return texts;
    },
    [""],
  );
}

export function fieldsOf(text: string): string[] {
  return text.includes(FIELD_BREAK) ? text.split(FIELD_BREAK).filter((field) => field !== "") : [text];
}

/** A text as it is split into fields: at spaces, or also at the signs in `IFS`. */
export function splitsOf(text: string, shell: Pick<Expander, "variable">): string[] {
  const usual = text.replace(/\s+/g, FIELD_BREAK) || FIELD_BREAK;
  const signs = shell.variable("IFS")?.join("");
  if (!signs) return [usual];
  return eitherOf([usual, usual.replace(/[^\w\uE000-\uE00F]/g, (sign) => (signs.includes(sign) ? FIELD_BREAK : sign))]);
}

function expandPart(part: WordPart, expander: Expander, quoted: boolean): readonly string[] {
  const split = (values: readonly string[]): readonly string[] =>
    quoted ? values : values.flatMap((value) => splitsOf(value, expander));
  switch (part.type) {
    case "Literal":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return [part.value];
    case "DoubleQuoted":
    case "LocaleString":
      return expandParts(part.parts, expander, true);
    case "SimpleExpansion":
      return split(lookUp(part.text.slice(1), expander));
    case "ParameterExpansion":
      return split(expandParameter(part, expander));
    case "CommandExpansion":
      return split(expander.substitute(part.script));
    case "ProcessSubstitution":
      expander.substitute(part.script);
      return [ELSEWHERE];
    case "ArithmeticExpansion":
      return [SUPPLIED];
    case "BraceExpansion":
      return part.parts ? expandParts(part.parts, expander, true) : [part.text];
    default:
      return [part.text];
  }
}

function lookUp(name: string, expander: Expander): readonly string[] {
  return expander.variable(name) ?? [USUAL_VALUES.get(name) ?? SUPPLIED];
}

function expandParameter(part: ParameterExpansionPart, expander: Expander): readonly string[] {
  const { operation, parameter, prefix, index } = part;
  if (prefix) return [prefix === "#" ? SUPPLIED : ANY];
  const whole = lookUp(parameter, expander);
  const values = index && !/^[@*]$/.test(index.text) ? whole.flatMap(fieldsOf) : whole;
  if (operation === undefined) return values;
  if (operation.type === "Default") {
    const operand = expandWord(operation.operand, expander);
    if (operation.operator.endsWith("?")) return values;
    if (operation.operator.endsWith("+")) return eitherOf([""], operand);
    if (operation.operator.endsWith("=")) expander.assign(parameter, eitherOf(values, operand));
    return eitherOf(values, operand);
  }
  if (operation.type === "Remove")
    return values.map((value) => trim(value, operation.operator, operation.operand.value));
  return values.map(changedSomehow);
}

/** The usual ways to take a path apart: `${0%/*}`, `${file##*\/}` and `${file%.ts}`. */
function trim(value: string, operator: string, pattern: string): string {
  if (value === SUPPLIED) return value;
  if (operator === "%" && /^[/.]\*$/.test(pattern)) {
    const cut = value.lastIndexOf(pattern.charAt(0));
    return cut < 0 ? value : value.slice(0, cut);
  }
  if (operator === "##" && pattern === "*/") return value.slice(value.lastIndexOf("/") + 1);
  const [, mark] = /^\*([=:])$/.exec(pattern) ?? [];
  if (operator === "#" && mark !== undefined && !isVague(value.split(mark)[0] as string))
    return value.slice(value.indexOf(mark) + 1);
  if (/[*?[$`]/.test(pattern) || isVague(pattern)) return changedSomehow(value);
  if (operator.startsWith("#")) return value.startsWith(pattern) ? value.slice(pattern.length) : value;
  return value.endsWith(pattern) ? value.slice(0, value.length - pattern.length) : value;
}

export function echoed(args: readonly string[]): string[] {
  return [args.filter((word) => !/^-[neE]+$/.test(word)).join(" ")];
}

/** What `printf` prints. Its format is used again while values are left. */
export function formatted([format = "", ...values]: readonly string[]): string[] {
  const text = format.replace(/\\[n0]/g, "\n");
  const fields = /%[-\d.]*[a-z]/g;
  const count = text.match(fields)?.length ?? 0;
  const printed: string[] = [];
  for (let next = 0; printed.length === 0 || (count > 0 && next < values.length); )
    printed.push(text.replace(fields, () => values[next++] ?? "").replace(/\n$/, ""));
  return printed;
}
