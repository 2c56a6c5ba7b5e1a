import { ANY, ancestorTexts, locate } from "../path-text.js";

/** A process that is being put together. Each list holds one word's alternatives. */
export interface Command {
  readonly words: (readonly string[])[];
  readonly folders: string[];
}

/** What an expression may be. An option, struct or collection stands for all the strings that it holds. */
export interface Value {
  readonly texts: readonly string[];
  /** Set for an array or a vector: its items in order, or none where the order is not known. */
  readonly items?: readonly Value[];
  /** Set for a tuple. */
  readonly fields?: readonly Value[];
  readonly command?: Command;
}

export const NOTHING: Value = { texts: [] };
export const ANYTHING: Value = { texts: [ANY] };

export function union(values: readonly Value[]): Value {
  const present = values.filter((value) => value !== NOTHING);
  if (present.length <= 1) return present[0] ?? NOTHING;
  return {
    texts: [...new Set(present.flatMap((value) => value.texts))],
    items: present.some((value) => value.items) ? [] : undefined,
    command: present.find((value) => value.command)?.command,
  };
}

export function listOf(items: readonly Value[]): Value {
  return { texts: union(items).texts, items };
}

/** One item of a collection, or one field of a struct. */
export function partOf({ texts, command }: Value): Value {
  return { texts, command };
}

export function combine(left: Value, right: Value, join: (left: string, right: string) => string): Value {
  const orAny = ({ texts }: Value): readonly string[] => (texts.length > 0 ? texts : [ANY]);
  return { texts: [...new Set(orAny(left).flatMap((a) => orAny(right).map((b) => join(a, b))))] };
}

/** All that a variable may come to hold when a loop or a recursion keeps changing it as it did this once. */
export function widen(before: Value, after: Value, cwd: string): Value {
  const depthOf = (text: string): number => {
    const location = locate(text, cwd);
    return location?.kind === "tree" ? ancestorTexts(text, cwd).length : Number.NaN;
  };
  const deepest = Math.max(0, ...before.texts.map(depthOf).filter((depth) => depth > 0));
  const texts = after.texts
    .filter((text) => !before.texts.includes(text))
    .flatMap((text) => {
      if (depthOf(text) < deepest) return ancestorTexts(text, cwd);
      const origin = before.texts.find((old) => text.startsWith(old));
      return origin === undefined || origin.endsWith(ANY) ? (origin ?? text) : [text, `${text}/${ANY}`];
    });
  return union([before, { ...after, texts }]);
}
