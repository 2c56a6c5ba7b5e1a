import { MAX_TEXT_BYTES } from "../../../../artifact/file-tree.js";
import { childOf, nameOf } from "../../../../artifact/paths.js";
import type { Step } from "../../../../domain/manifest.js";
import { Unreadable } from "../../../tree/budget.js";
import { UnsafePattern } from "../../../tree/glob/bounds.js";
import type { Tree } from "../../../tree/tree.js";
import { Pattern } from "./pattern.js";

/** A path as one folder's rules see it. */
export interface Entry {
  /** Relative to that folder. */
  readonly path: string;
  readonly lowerCase: string;
  /** Whether the question is if the folder at this path is to be entered. */
  readonly entering: boolean;
  /** npm also tries a folder's bare name on the short rules of the folders above its parent. */
  readonly name: string | undefined;
}

export interface Rule {
  readonly includes: boolean;
  readonly step: Step;
  matches(entry: Entry): boolean;
}

/** Rules of which the last match wins. */
export interface RuleList {
  readonly rules: readonly Rule[];
  /** A regular expression for the names that these rules may tell apart from their neighbours. */
  readonly clues: string;
  /** Whether a rule tells this name apart. */
  concerns(name: string): boolean;
  /** Names of one kind in one folder are treated alike. Undefined when more than a name's ending may matter. */
  kindOf?(name: string): string | undefined;
}

export type RuleLine = readonly [text: string, step: Step];

const MAX_RULES = 10_000;
const AS_IGNORE_WALK = { matchBase: true, flipNegate: true, nonegate: false, nocomment: false };

/** Junk that npm and pnpm leave out unless a later rule brings it back. */
export const JUNK = [
  ...[".npmignore", ".gitignore", "npm-debug.log", "**/.npmrc", ".*.swp", "*.orig"],
  ...[".git", ".svn", ".hg", "CVS"].flatMap((name) => [`**/${name}`, `**/${name}/**`]),
  ...[".DS_Store", "._*"].flatMap((name) => [name, `**/${name}/**`]),
  ...["/.lock-wscript", "/.wafpickle-*", "/build/config.gypi", "/archived-packages/**"],
];

/** Compiles lines in the syntax of .npmignore, which is minimatch's and not Git's. */
export function compileRules(lines: readonly RuleLine[]): RuleList {
  const kept = lines
    .flatMap(([text, step]) => text.split("\n").map((line): RuleLine => [line.trim(), step]))
    .filter(([text]) => !/^(#|$)/.test(text));
  if (kept.length > MAX_RULES) throw new UnsafePattern(kept[0]?.[0] ?? "", `starts more than ${MAX_RULES} rules`);
  const compiled = kept.map(([text, step]) => ({ pattern: new Pattern(text, AS_IGNORE_WALK), step }));
  const texts = [...new Set(compiled.flatMap(({ pattern }) => pattern.nameClues))];
  const clues =
    texts.length === 0 ? "(?!)" : texts.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  const anyClue = new RegExp(clues, "i");
  const suffixes = compiled.flatMap(({ pattern }) => pattern.suffix ?? []);
  const otherClues = compiled.flatMap(({ pattern }) => (pattern.suffix === undefined ? pattern.nameClues : []));
  const kindOf = (name: string): string | undefined => {
    const lowerCase = name.toLowerCase();
    if (/[^ -~]/.test(name) || otherClues.some((clue) => lowerCase.includes(clue))) return undefined;
    // Every other suffix that matches is an ending of the longest one.
    return suffixes.reduce(
      (best, suffix) => (suffix.length > best.length && lowerCase.endsWith(suffix) ? suffix : best),
      "",
    );
  };

  return {
    rules: compiled.map(({ pattern, step }) => globRule(pattern, step)),
    clues,
    concerns: (name) => anyClue.test(name),
    kindOf,
  };
}

export function builtInRules(texts: readonly string[]): RuleLine[] {
  return texts.map((text) => [text, { rule: `npm always leaves out ${text}` }]);
}

export function ignoreFileLines(tree: Tree, file: string): RuleLine[] {
  // The packers read UTF-8 whatever the file says, so the rules of a UTF-16 file match nothing.
  const bytes = tree.read(file, MAX_TEXT_BYTES + 1);
  if (bytes === undefined || bytes.length > MAX_TEXT_BYTES) throw new Unreadable(`${file} cannot be read`);
  const text = bytes.toString();
  return text.split("\n").map((line, index) => [line, { rule: `ignores ${line.trim()}`, file, line: index + 1 }]);
}

/** .npmignore takes the place of .gitignore. They never merge. */
export function ignoreFileIn(tree: Tree, folder: string): string | undefined {
  return [".npmignore", ".gitignore"].map((name) => childOf(folder, name)).find((path) => tree.indexOf(path) >= 0);
}

export function ignoreRulesIn(tree: Tree, folder: string): RuleList[] {
  const file = ignoreFileIn(tree, folder);
  return file === undefined ? [] : [compileRules(ignoreFileLines(tree, file))];
}

function globRule(pattern: Pattern, step: Step): Rule {
  const { glob } = pattern;
  const includes = glob.parsed.negate;
  const isShort = glob.parsed.globParts.some((segments) => segments.length <= (segments.at(-1) ? 1 : 2));
  const isName = glob.parsed.globParts.every((segments) => segments.length === 1);
  const either = (path: string, partly = false): boolean =>
    glob.matches(`/${path}`, partly) || glob.matches(path, partly);
  // A negation opens every folder that could hold a match.
  const opens = (path: string): boolean => either(`${path}/`) || (includes && either(path, true));
  return {
    includes,
    step,
    matches({ path, lowerCase, entering, name }) {
      if (!(entering && includes) && !pattern.mayMatch(lowerCase)) return false;
      if (!entering && isName) return glob.matches(nameOf(path.endsWith("/") ? path.slice(0, -1) : path));
      return either(path) || (entering && (opens(path) || (isShort && name !== undefined && opens(name))));
    },
  };
}
