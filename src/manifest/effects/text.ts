import { ancestorsOf, ROOT } from "../../artifact/paths.js";

// A value is a string that build code computes. Private-use characters stand for what is not known of it.

/** The absolute path of the tree. */
export const TOP = "/\uE000";
/** The same place, as a launched server finds it from its own location and not from its working folder. */
const OWN_TOP = "/\uE005";
/** Text that cannot be worked out, but that comes from the tree and not from a server's user. */
export const OWN_TEXT = "\uE001\uE005";
/** Text that cannot be worked out. It may hold slashes. */
export const ANY = "\uE001";
/** Text from the environment or the command line. Whoever supplies a path of the tree has marked it. */
export const SUPPLIED = "\uE002";
/** What follows is a default, which whoever starts the build may replace. */
export const DEFAULT = "\uE007";
/** A folder that is not the artifact's, such as the home folder. */
export const ELSEWHERE = "/elsewhere";
/** Stands for a folder outside the tree where a path of the tree is expected. Relative paths name nothing there. */
export const AWAY = "\uE004/\uE004/\uE004";

/** An empty or a dot segment. */
const UNTIDY = /^$|^\.\.?(?:\/|$)|\/\.{0,2}(?:\/|$)/;
const MAX_ALTERNATIVES = 256;
const MAX_PHRASES = 16;
const BETWEEN_WORDS = /[\s\uE003]/;
const WORDS = /[^\s\uE003]+/g;
const MAX_LENGTH = 16_384;

export function absolute(path: string): string {
  return path === ROOT ? TOP : `${TOP}/${path}`;
}

/** The path of a running program's own file or folder. */
export function ownLocation(path: string, isLaunched: boolean): string {
  return isLaunched ? absolute(path).replace(TOP, OWN_TOP) : absolute(path);
}

export function isAnchored(value: string): boolean {
  return value.includes("\uE005");
}

export function unanchored(value: string): string {
  return isAnchored(value) ? value.replaceAll(OWN_TOP, TOP).replaceAll("\uE005", "") : value;
}

/** The tree's path for a normalised value. Undefined when it lies elsewhere. */
export function inTree(value: string): string | undefined {
  if (value === TOP) return ROOT;
  return value.startsWith(`${TOP}/`) ? value.slice(TOP.length + 1) : undefined;
}

export function isVague(value: string): boolean {
  return value.includes(ANY) || value.includes(SUPPLIED);
}

/** Like `path.resolve`. A vague start may be absolute, so it stays in front. */
export function resolveValue(cwd: string, value: string): string {
  const path = unanchored(value).replace(/^file:\/\//, "");
  return normalise(/^[/\uE001\uE002]/.test(path) ? path : `${absolute(cwd)}/${path}`);
}

/** Like `path.normalize`, less any trailing slash. Climbing out of a vague segment leaves the place vague. */
export function normalise(value: string): string {
  if (!UNTIDY.test(value)) return value;
  const kept: string[] = [];
  let pending: string | undefined;
  for (const segment of value.split("/")) {
    if (segment === "" || segment === ".") continue;
    const last = kept.at(-1);
    if (segment !== "..") {
      kept.push(...(pending ? [pending, segment] : [segment]));
      pending = undefined;
    } else if (last !== undefined && last !== "..") {
      if (isVague(last)) pending = last.includes(ANY) ? ANY : SUPPLIED;
      kept.pop();
    } else if (!pending) kept.push(segment);
  }
  if (pending) kept.push(pending);
  return (value.startsWith("/") ? "/" : "") + kept.join("/") || ".";
}

/** Every way to join one choice from each list. */
export function combine(lists: readonly (readonly string[])[], separator = ""): string[] {
  let joined = [""];
  let glue = "";
  for (const choices of lists) {
    const tails = joined.length * choices.length > MAX_ALTERNATIVES ? [ANY] : choices;
    const heads = joined;
    joined = [];
    for (const head of heads) for (const tail of tails) joined.push(shortened(head + glue + tail));
    glue = separator;
  }
  return thinned(joined);
}

export function eitherOf(...lists: (readonly string[])[]): string[] {
  const all = thinned(([] as string[]).concat(...lists));
  return all.length > MAX_ALTERNATIVES ? [...all.slice(0, MAX_ALTERNATIVES - 1), ANY] : all;
}

/** Messages and lists that grow under conditions come in every combination. Enough stay for each word to appear once. */
function thinned(values: string[]): string[] {
  const distinct = values.length > 1 ? [...new Set(values)] : values;
  if (distinct.length <= MAX_PHRASES || !distinct.some((value) => BETWEEN_WORDS.test(value))) return distinct;
  const seen = new Set<string>();
  const addsWord = (value: string): boolean => {
    const words = value.match(WORDS) ?? [];
    const before = seen.size;
    for (const word of words) seen.add(word);
    // A command and its last operand are not just any word.
    seen.add(`${words[0]} `).add(` ${words.at(-1)}`);
    return seen.size > before || words.length < 2;
  };
  const kept = new Set(distinct.toSorted((a, b) => b.length - a.length).filter(addsWord));
  return distinct.filter((value) => kept.has(value));
}

/** For evidence, which must not show the stand-in characters. */
export function describeValue(value: string): string {
  return unanchored(value)
    .replaceAll(`${TOP}/`, "")
    .replaceAll(TOP, ".")
    .replace(/[\uE001\uE002]+/g, "…")
    .slice(0, 80);
}

/** Unknown text next to unknown text says no more than one of them, which lets a recursive walk settle. */
function shortened(value: string): string {
  if (value.length > MAX_LENGTH) return value.slice(0, MAX_LENGTH) + ANY;
  if (value.indexOf(ANY) === value.lastIndexOf(ANY)) return value;
  return value.replace(/\uE001(?:\/?\uE001)+(?!\/\.\.)/g, ANY);
}

const MAX_COMMAND_LINES = 16;

/** Every combination of the words' values or, when those are too many, enough for each value to appear once. */
export function commandLines(words: readonly (readonly string[])[]): string[][] {
  const count = words.reduce((product, values) => product * values.length, 1);
  const every = count <= MAX_COMMAND_LINES;
  const length = every ? count : words.reduce((most, values) => Math.max(most, values.length), 0);
  return Array.from({ length }, (_, n) => {
    let rest = n;
    return words.map((values) => {
      const value = values[rest % values.length] ?? ANY;
      if (every) rest = Math.floor(rest / values.length);
      return value;
    });
  });
}

/** All that a variable may come to hold when a loop keeps changing it as it did in its last round. */
export function widen(before: readonly string[], after: readonly string[]): string[] {
  const added = after.filter((text) => !before.includes(text));
  const further = added.flatMap((text) => {
    const start = before.find((old) => old !== "" && text.startsWith(old));
    if (start !== undefined) return start.endsWith(ANY) ? start : start + ANY;
    const path = inTree(text);
    const climbs = path !== undefined && before.some((old) => old.startsWith(`${text}/`));
    return climbs ? ancestorsOf(path).map(absolute) : text.startsWith("/") && path === undefined ? [] : ANY;
  });
  return eitherOf(after, further);
}

/** What handling these texts costs, in look-ups. */
export function weightOf(texts: readonly string[]): number {
  return texts.reduce((sum, text) => sum + 1 + (text.length >> 4), 0);
}

/** What a change that is not followed makes of a text. It still comes from where the text did. */
export function changedSomehow(value: string): string {
  return value === SUPPLIED ? value : isAnchored(value) || /^[\w.-]+\/[\w./-]*$/.test(value) ? OWN_TEXT : ANY;
}

/** The text as far as it is known, with every default in place. */
export function knownStart(value: string): string {
  return value.replaceAll(DEFAULT, "").replace(/[\uE001\uE002].*/s, "");
}

/** How much of the text nobody can change. Undefined when that is all of it. */
export function fixedLength(value: string): number | undefined {
  const open = value.search(/[\uE001\uE002\uE007]/);
  return open < 0 ? undefined : open;
}
