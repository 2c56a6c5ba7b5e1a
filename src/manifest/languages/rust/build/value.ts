import { ANY } from "../../../effects/text.js";
import { TooCostly } from "../../../tree/budget.js";
import { ancestorTexts, whereIs } from "../path-text.js";

/** A process that is being put together. Each list holds one word's alternatives. */
export interface Command {
  readonly words: (readonly string[])[];
  readonly folders: string[];
}

/** What an expression may be. An option, struct or collection stands for all the strings that it holds. */
export interface RustValue {
  readonly texts: readonly string[];
  /** Set for an array or a vector: its items in order, or none where the order is not known. */
  readonly items?: readonly RustValue[];
  /** Set for a tuple. */
  readonly fields?: readonly RustValue[];
  readonly command?: Command;
}

/** Of all the alternatives of one value. */
const MAX_CHARACTERS = 2_000_000;

export const NOTHING: RustValue = { texts: [] };
export const ANYTHING: RustValue = { texts: [ANY] };

export function anyOf(values: readonly RustValue[]): RustValue {
  const present = values.filter((value) => value !== NOTHING);
  if (present.length <= 1) return present[0] ?? NOTHING;
  return {
    texts: [...new Set(present.flatMap((value) => value.texts))],
    items: present.some((value) => value.items) ? [] : undefined,
    command: present.find((value) => value.command)?.command,
  };
}

export function listOf(items: readonly RustValue[]): RustValue {
  return { texts: anyOf(items).texts, items };
}

/** One item of a collection, or one field of a struct. */
export function partOf({ texts, command }: RustValue): RustValue {
  return { texts, command };
}

export function combine(left: RustValue, right: RustValue, join: (left: string, right: string) => string): RustValue {
  const orAny = ({ texts }: RustValue): readonly string[] => (texts.length > 0 ? texts : [ANY]);
  const size = ({ texts }: RustValue): number => texts.reduce((sum, text) => sum + text.length + 1, 1);
  if (size(left) * orAny(right).length + size(right) * orAny(left).length > MAX_CHARACTERS) throw new TooCostly();
  return { texts: [...new Set(orAny(left).flatMap((a) => orAny(right).map((b) => join(a, b))))] };
}

/** All that a variable may come to hold when a loop or a recursion keeps changing it as it did this once. */
export function widen(before: RustValue, after: RustValue, cwd: string): RustValue {
  const depthOf = (text: string): number => {
    const location = whereIs(text, cwd);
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
  return anyOf([before, { ...after, texts }]);
}
