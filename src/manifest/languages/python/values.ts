import { ANY, isVague, OWN_TEXT, SUPPLIED } from "../../effects/text.js";
import type { Scope } from "./scope.js";
import { type Node, TooIntricate } from "./syntax.js";

/** Everything that an expression may evaluate to. */
export type Values = readonly PythonValue[];
export type PythonValue = Text | Constant | Foreign | List | Dict | Routine | Namespace | Content;

/** A string or a `pathlib` path, which may have holes. */
export interface Text {
  readonly kind: "text";
  readonly text: string;
}

/** `None`, a boolean or a number, as written. */
interface Constant {
  readonly kind: "constant";
  readonly text: string;
}

/** Something that the tree does not define, such as `os.path.join` or `logging.getLogger().info`. */
interface Foreign {
  readonly kind: "foreign";
  readonly text: string;
}

/** Any sequence or set. Unless `exact`, it holds some of the items, any number of times. */
export interface List {
  readonly kind: "list";
  readonly items: Values[];
  exact: boolean;
}

export interface Dict {
  readonly kind: "dict";
  readonly entries: Entry[];
}

export type Entry = readonly [keys: Values, values: Values];

export interface Routine {
  readonly kind: "routine";
  readonly node: Node;
  readonly closure: Scope;
  readonly defaults: ReadonlyMap<string, Values>;
  readonly style: "plain" | "static" | "property";
  readonly owner?: Namespace | undefined;
  readonly self?: Namespace;
}

/** A module, or a class together with all its instances. */
export interface Namespace {
  readonly kind: "namespace";
  readonly scope: Scope;
  readonly bases: Values;
  /** Set for `super()`. */
  readonly self?: Namespace;
}

/** An open file, or what was read from it. */
interface Content {
  readonly kind: "content";
  /** The file's path in the tree. */
  readonly text: string;
}

export const MAX_ALTERNATIVES = 4000;
const MAX_TEXT_LENGTH = 4096;
const MAX_NAME_LENGTH = 200;

export const UNKNOWN: Values = [{ kind: "foreign", text: "?" }];
export const NONE: Values = [{ kind: "constant", text: "None" }];
/** Among a dictionary entry's values when the entry may be missing. */
export const ABSENT: PythonValue = { kind: "constant", text: "absent" };

export function text(value: string): Text {
  return { kind: "text", text: value.length > MAX_TEXT_LENGTH ? value.slice(0, MAX_TEXT_LENGTH) + ANY : value };
}

export function foreign(name: string): Values {
  return name.length > MAX_NAME_LENGTH ? UNKNOWN : [{ kind: "foreign", text: name }];
}

export function list(items: Values[], exact = true): List {
  if (items.reduce((sum, item) => sum + item.length, 0) > MAX_ALTERNATIVES)
    throw new TooIntricate("builds a huge list");
  return { kind: "list", items, exact };
}

/** A list of any of these, in any order. */
export function bagOf(elements: Values): Values {
  return [list([elements], false)];
}

export function union(sets: readonly Values[]): Values {
  if (sets.length === 1 && (sets[0] as Values).length < 2) return sets[0] as Values;
  const distinct = new Map<unknown, PythonValue>();
  for (const set of sets)
    for (const value of set) distinct.set("text" in value ? value.kind + value.text : value, value);
  if (distinct.size > MAX_ALTERNATIVES) throw new TooIntricate("computes too many values");
  return [...distinct.values()];
}

export function each(values: Values, map: (value: PythonValue) => Values): Values {
  return union(values.map(map));
}

/** The values as strings, with a hole for each that is not known. `None` and numbers are no strings. */
export function textsOf(values: Values): string[] {
  const texts = values.flatMap((value) =>
    value.kind === "text" ? value.text : value.kind === "constant" ? [] : value.kind === "content" ? OWN_TEXT : ANY,
  );
  return [...new Set(texts)];
}

/** The one string that the values certainly are. */
export function soleText(values: Values): string | undefined {
  const [value] = values;
  return values.length === 1 && value?.kind === "text" && !isVague(value.text) ? value.text : undefined;
}

export function mapTexts(values: Values, map: (value: string) => string | string[]): Values {
  return union([textsOf(values).flatMap(map).map(text)]);
}

/** Every way to put the parts together, from left to right. */
export function combine(parts: readonly (readonly string[])[], join: (left: string, right: string) => string): Values {
  let results = parts[0] ?? [""];
  for (const part of parts.slice(1)) {
    const rights = results.length * part.length > MAX_ALTERNATIVES ? [ANY] : part;
    results = results.flatMap((left) => rights.map((right) => text(join(left, right)).text));
  }
  return union([results.map(text)]);
}

/** A part of a file's text, or of what the environment gives, is no other than the whole. */
export function isKept(value: PythonValue): boolean {
  return value.kind === "content" || (value.kind === "text" && value.text === SUPPLIED);
}

/** What a loop over the values sees. */
export function elementsOf(values: Values): Values {
  return each(values, (value) => {
    if (value.kind === "list") return union(value.items);
    if (value.kind === "dict") return union(value.entries.map(([keys]) => keys));
    if (isKept(value)) return [value];
    return value.kind === "constant" ? [] : UNKNOWN;
  });
}

/** The values and all that their lists and dictionaries hold, at any depth. */
export function flatten(values: Values): PythonValue[] {
  const reached = new Set(values);
  for (const value of reached) {
    const held = value.kind === "list" ? value.items.flat() : value.kind === "dict" ? value.entries.flat(2) : [];
    for (const next of held) reached.add(next);
  }
  return [...reached];
}
