import { posix } from "node:path";
import { ANY, SUPPLIED } from "../effects/text.js";
import { closingBracket, makeWords, splitArguments, substitute } from "./make-text.js";

export interface Rule {
  readonly targets: readonly string[];
  readonly prerequisites: readonly string[];
  readonly recipe: { readonly text: string; readonly line: number }[];
  readonly file: string;
  readonly line: number;
}

/** What reading a Makefile needs from the tree and the shell. */
export interface MakeHost {
  shell(line: string): string;
  read(path: string): void;
  spend(steps: number): void;
  wildcard(pattern: string): readonly string[];
  absolute(path: string): string;
  include(pattern: string): readonly (readonly [path: string, text: string])[];
}

const MAX_VALUES = 256;
const MAX_NESTING = 32;
const MAX_LENGTH = 200_000;
const ASSIGNMENT = /^(?:(?:export|override) +)*([^\s:=#?+!]+) *(:{0,3}|[?+!])= *(.*)$/s;

/** The rules and variables of a Makefile. Conditions are not weighed: every branch counts. */
export class Makefile {
  readonly rules: Rule[] = [];
  readonly variables = new Map<string, string[]>();
  /** The variables that recipes find in their environment. `*` stands for all. */
  readonly exported = new Set<string>();
  /** Set when rules may be missing, as after `$(eval …)`. */
  incomplete = false;
  readonly #host: MakeHost;
  /** The most values that any one variable may have. Each is tried in turn. */
  choices = 1;

  constructor(host: MakeHost) {
    this.#host = host;
  }

  read(file: string, text: string): void {
    const lines = text.split(/\r?\n/);
    let rule: Rule | undefined;
    for (let index = 0; index < lines.length; index++) {
      const line = index + 1;
      let whole = "";
      let last = lines[index] as string;
      for (; last.endsWith("\\") && index + 1 < lines.length; last = (lines[++index] as string).trim())
        whole += `${last.slice(0, -1)} `;
      whole += last;
      const defined = /^define +(\S+)/.exec(whole)?.[1];
      if (defined !== undefined) {
        let end = index + 1;
        while (end < lines.length && lines[end]?.trim() !== "endef") end++;
        this.#assign(defined, "", lines.slice(index + 1, end).join("\n"));
        index = end;
      } else if (whole.startsWith("\t") && rule) rule.recipe.push({ text: whole, line });
      else
        rule =
          this.#readLine(
            whole
              .replace(/(?<!\\)#.*/, "")
              .replaceAll("\t", " ")
              .trim(),
            file,
            line,
          ) ?? rule;
    }
  }

  /** `choice` picks among the values of variables that are set more than once. */
  expand(text: string, locals: ReadonlyMap<string, string> = new Map(), choice = -1, depth = 0): string {
    if (depth > MAX_NESTING) return this.#giveUp();
    this.#host.spend(4 + (text.length >> 2));
    let result = "";
    for (let at = 0; at < text.length && result.length <= MAX_LENGTH; at++) {
      if (text[at] !== "$") result += text[at];
      else if (text[++at] === "$") result += "$";
      else {
        const end = "({".includes(text[at] ?? " ") ? closingBracket(text, at) : at;
        const reference = end === at ? (text[at] ?? "") : text.slice(at + 1, end);
        result += this.#evaluate(
          reference,
          locals,
          (inner, more = locals) => this.expand(inner, more, choice, depth + 1),
          choice,
        );
        at = end;
      }
    }
    this.#host.spend(result.length >> 4);
    return result.length > MAX_LENGTH ? this.#giveUp() : result;
  }

  #readLine(text: string, file: string, line: number): Rule | undefined {
    if (/^(ifn?eq|ifn?def|else|endif|unexport|$)/.test(text)) return undefined;
    const [, name, operator = "", value = ""] = ASSIGNMENT.exec(text) ?? [];
    if (/^(?:override +)?export(?: |$)/.test(text))
      for (const word of name ? [name] : makeWords(this.expand(text.replace(/^.*?export/, "")) || "*"))
        this.exported.add(word);
    if (name !== undefined) return void this.#assign(name, operator, operator === "!" ? `$(shell ${value})` : value);
    const [head = "", ...inline] = text.split(";");
    const expanded = this.expand(head);
    if (/^[-s]?include /.test(expanded)) {
      for (const pattern of makeWords(expanded).slice(1))
        for (const [path, body] of this.#host.include(pattern)) this.read(path, body);
      return undefined;
    }
    if (/^(vpath |VPATH)/.test(text)) this.incomplete = true;
    const [, targets, rest = ""] = /^([^:]*):+(.*)$/s.exec(expanded) ?? [];
    if (targets === undefined) return undefined;
    if (ASSIGNMENT.test(rest.trim())) return this.#readLine(rest.trim(), file, line);
    // In `objects: %.o: %.c` the patterns come last.
    const [pattern = "", needs] = rest.split(":");
    const recipe = inline.length > 0 ? [{ text: inline.join(";"), line }] : [];
    const rule = {
      targets: makeWords(needs === undefined ? targets : pattern),
      prerequisites: makeWords(needs ?? rest),
      recipe,
      file,
      line,
    };
    this.rules.push(rule);
    return rule;
  }

  #assign(name: string, operator: string, value: string): void {
    if (name === "VPATH") this.incomplete = true;
    const old = this.variables.get(name) ?? [];
    if (old.length >= MAX_VALUES) return void this.#giveUp();
    if (operator !== "+") this.choices = Math.max(this.choices, old.length + 1);
    const text = operator.startsWith(":") ? this.expand(value).replaceAll("$", "$$$$") : value;
    this.variables.set(
      name,
      operator === "+" && old.length > 0 ? old.map((start) => `${start} ${text}`) : [...old, text],
    );
  }

  #evaluate(reference: string, locals: ReadonlyMap<string, string>, expand: Expand, choice: number): string {
    const [, name, body] = /^([a-z-]+)\s+(.*)$/s.exec(reference) ?? [];
    if (name !== undefined && body !== undefined) return this.#call(name, body, locals, expand);
    const [variable = "", change] = expand(reference).split(":");
    const values = this.variables.get(variable);
    const chosen = choice < 0 ? values?.join(" ") : values?.[choice % values.length];
    const value =
      locals.get(variable) ?? (chosen === undefined ? `\${${variable.replace(/\W/g, "_")}}` : expand(chosen));
    const [from = "", to] = change?.split("=") ?? [];
    return to === undefined
      ? value
      : substitute(...((from.includes("%") ? [from, to] : [`%${from}`, `%${to}`]) as [string, string]), value);
  }

  #call(name: string, body: string, locals: ReadonlyMap<string, string>, expand: Expand): string {
    if (name === "shell") return this.#host.shell(expand(body));
    const raw = splitArguments(body);
    const arg = (index: number): string => expand(raw[index] ?? "");
    const each = (index: number, change: (word: string) => string | readonly string[]): string =>
      makeWords(arg(index)).flatMap(change).join(" ");
    switch (name) {
      case "wildcard":
        return each(0, this.#host.wildcard);
      case "abspath":
      case "realpath":
        return each(0, this.#host.absolute);
      case "dir":
        return each(0, (word) => `${posix.dirname(word)}/`);
      case "notdir":
        return each(0, (word) => posix.basename(word));
      case "addprefix":
        return each(1, (word) => arg(0).trim() + word);
      case "addsuffix":
        return each(1, (word) => word + arg(0).trim());
      case "patsubst":
        return substitute(arg(0).trim(), arg(1).trim(), arg(2));
      case "subst":
        return this.#substituted(arg(0), arg(1), arg(2));
      case "foreach":
        return each(1, (word) => expand(raw[2] ?? "", new Map([...locals, [arg(0).trim(), word]])));
      case "call":
        return expand(
          `$(${arg(0).trim()})`,
          new Map([...locals, ...raw.map((_, index) => [String(index), arg(index)] as const)]),
        );
      case "if":
        return `${arg(1)} ${arg(2)}`;
      // These only select among their words, so keeping all of them errs on the safe side.
      case "strip":
      case "sort":
      case "firstword":
      case "lastword":
      case "filter":
      case "filter-out":
      case "word":
        return arg(raw.length - 1);
      case "file":
        this.#host.read(
          arg(0)
            .replace(/^\s*[<>]+\s*/, "")
            .trim(),
        );
        return ANY;
      case "info":
      case "warning":
      case "error":
        return "";
      case "origin":
        return SUPPLIED;
      default:
        return name === "eval" ? this.#giveUp() : ANY;
    }
  }

  #substituted(from: string, to: string, text: string): string {
    const parts = from === "" ? [text] : text.split(from);
    return parts.length * to.length > MAX_LENGTH ? this.#giveUp() : parts.join(to);
  }

  #giveUp(): string {
    this.incomplete = true;
    return ANY;
  }
}

type Expand = (text: string, locals?: ReadonlyMap<string, string>) => string;

/** What `%` stands for, or undefined when the word does not match. */
export function stemOf(pattern: string, word: string): string | undefined {
  const [start = "", end] = pattern.split("%");
  if (end === undefined) return pattern === word ? "" : undefined;
  const fits = word.length >= start.length + end.length && word.startsWith(start) && word.endsWith(end);
  return fits ? word.slice(start.length, word.length - end.length) : undefined;
}
