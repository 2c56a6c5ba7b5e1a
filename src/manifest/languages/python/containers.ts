import { ANY, isVague, SUPPLIED } from "../../effects/text.js";
import { Unreadable } from "../../tree/budget.js";
import { variable } from "./path-functions.js";
import { changedText } from "./paths.js";
import { argument, type Call, type Run } from "./run.js";
import {
  ABSENT,
  bagOf,
  type Dict,
  type Entry,
  each,
  elementsOf,
  foreign,
  isKept,
  type List,
  list,
  MAX_ALTERNATIVES,
  NONE,
  type PythonValue,
  soleText,
  text,
  UNKNOWN,
  union,
  type Values,
} from "./values.js";

export function itemOf(run: Run, holder: PythonValue, keys: Values): Values {
  if (holder.kind === "list") return (holder.exact && holder.items.at(indexIn(keys))) || union(holder.items);
  if (holder.kind === "dict") {
    run.spend(keys.length * holder.entries.length);
    const found = lookUp(holder, keys);
    return found.length > 0 ? found : UNKNOWN;
  }
  if (isKept(holder)) return [holder];
  if (holder.kind !== "foreign") return holder.kind === "constant" ? [] : UNKNOWN;
  if (holder.text === "os.environ") return variable(run, keys);
  if (holder.text === "sys.argv" && /^[1-9]/.test(String(indexIn(keys)))) return [text(SUPPLIED)];
  return foreign(`${holder.text}.${soleText(keys) ?? "?"}`);
}

function indexIn(keys: Values): number {
  const [key] = keys;
  const known = keys.length === 1 && key?.kind === "constant" && /^-?\d+$/.test(key.text);
  return known ? Number(key.text) : Number.POSITIVE_INFINITY;
}

export function sliceOf(holder: PythonValue): Values {
  if (holder.kind === "list") return [list([...holder.items], false)];
  return isKept(holder) ? [holder] : holder.kind === "text" ? changed(holder.text) : UNKNOWN;
}

export function changed(value: string): Values {
  return changedText(value) === ANY ? UNKNOWN : [text(changedText(value))];
}

function lookUp(dict: Dict, keys: Values): Values {
  const plain = (value: PythonValue): string | undefined =>
    value.kind === "text" && !isVague(value.text) ? value.text : undefined;
  const wanted = new Set(keys.map(plain));
  const mayMatch = (key: PythonValue): boolean =>
    wanted.has(undefined) || plain(key) === undefined || wanted.has(plain(key));
  return union(dict.entries.filter(([held]) => held.some(mayMatch)).map(([, values]) => values));
}

/** The entries that `dict(values)` or `**values` gives. */
export function entriesOf(values: Values): Entry[] {
  const entries = values.flatMap((value): readonly Entry[] => {
    if (value.kind === "dict") return value.entries;
    if (value.kind !== "list") return value.kind === "constant" ? [] : [[UNKNOWN, UNKNOWN]];
    return union(value.items).map((pair) => [nthOf([pair], 0), nthOf([pair], 1)]);
  });
  return values.length > 1 ? entries.map(mayBeMissing) : [...entries];
}

export function nthOf(sequences: Values, index: number): Values {
  return each(sequences, (value) =>
    value.kind === "list" && value.exact ? (value.items[index] ?? []) : elementsOf([value]),
  );
}

function mayBeMissing([keys, values]: Entry): Entry {
  return [keys, union([values, [ABSENT]])];
}

export function addEntries(dict: Dict, entries: readonly Entry[]): void {
  dict.entries.push(...entries.map(mayBeMissing));
  if (dict.entries.length > MAX_ALTERNATIVES) throw new Unreadable("builds a huge dictionary");
}

export function addItems(target: List, items: readonly Values[]): void {
  const held = new Set(target.items.flat().map((value) => ("text" in value ? value.kind + value.text : value)));
  const fresh = items.filter(
    (item) => !item.every((value) => held.has("text" in value ? value.kind + value.text : value)),
  );
  target.items.splice(0, target.items.length, ...list([...target.items, ...fresh]).items);
  target.exact = false;
}

/** Something may have been taken out. */
export function loosen(holder: PythonValue): void {
  if (holder.kind === "list") holder.exact = false;
  if (holder.kind === "dict") holder.entries.splice(0, holder.entries.length, ...holder.entries.map(mayBeMissing));
}

export function callListMethod(target: List, method: string, call: Call): Values {
  const given = call.positional.at(-1) ?? [];
  if (["append", "appendleft", "add", "insert"].includes(method)) addItems(target, [given]);
  else if (["extend", "update", "union"].includes(method)) {
    addItems(
      target,
      call.positional.flat().flatMap((more) => (more.kind === "list" ? more.items : [elementsOf([more])])),
    );
  } else if (method === "index" || method === "count") return UNKNOWN;
  else loosen(target);
  return method.startsWith("pop") ? union(target.items) : [target];
}

export function keywordEntries(call: Call): Entry[] {
  const open: Entry[] = call.openKeywords ? [[UNKNOWN, UNKNOWN]] : [];
  return [...[...call.keywords].map(([name, values]): Entry => [[text(name)], values]), ...open];
}

export function callDictMethod(dict: Dict, method: string, call: Call): Values {
  const [keys, fallback] = [argument(call, 0), call.positional[1] ?? NONE];
  switch (method) {
    case "keys":
      return bagOf(elementsOf([dict]));
    case "values":
      return bagOf(union(dict.entries.map(([, values]) => values)));
    case "items":
      return bagOf(dict.entries.map((entry) => list([...entry])));
    case "copy":
      return [{ kind: "dict", entries: [...dict.entries] }];
    case "update":
      addEntries(dict, [...entriesOf(keys), ...keywordEntries(call)]);
      return NONE;
    case "setdefault":
      addEntries(dict, [[keys, fallback]]);
      return lookUp(dict, keys);
    case "get":
      return union([lookUp(dict, keys), fallback]);
    default:
      loosen(dict);
      return method === "pop" ? union([lookUp(dict, keys), fallback]) : UNKNOWN;
  }
}
