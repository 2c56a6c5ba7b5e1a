import { nameOf, ROOT } from "../../../../artifact/paths.js";
import type { Step } from "../../../../domain/manifest.js";
import type { Packing } from "./packing.js";
import type { RuleList } from "./rules.js";

/** The rules of one folder on the way down. */
export interface Level {
  /** Turns a path of the tree into the one that these rules see. */
  readonly relative: (path: string) => string;
  readonly lists: readonly RuleList[];
  /** In npm, a folder that was only entered for something deeper cannot overrule its parent's exclusions. */
  readonly overrules: boolean;
}

/** How two generations of npm's walker differ. pnpm uses the older one. */
export interface Dialect {
  /** The rules that a folder below the package's root brings. */
  listsIn(folder: string): readonly RuleList[];
  readonly isModern: boolean;
  /** Paths that are kept before any rule is asked, as one level sees them. */
  readonly keeps?: RegExp;
}

interface Verdict {
  readonly included: boolean;
  readonly step: Step | undefined;
}

const NO_LINKS: Step = { rule: "npm packs neither links nor names with an asterisk" };

export function below(folder: string): Level["relative"] {
  const length = folder === ROOT ? 0 : folder.length + 1;
  return (path) => path.slice(length);
}

/** Packs what the levels let through from a folder. Folders that they shut are not entered. */
export function walkFolder(packing: Packing, folder: string, levels: readonly Level[], dialect: Dialect): void {
  const { tree } = packing;
  const [start, end] = tree.rangeUnder(folder);
  const offset = folder === ROOT ? 0 : folder.length + 1;
  const lists = [...new Set(levels.flatMap((level) => level.lists))];
  let usual: Verdict | undefined;
  for (let index = start; index < end; index++) {
    const path = tree.paths[index] as string;
    const slash = path.indexOf("/", offset);
    if (slash >= 0) {
      const inner = path.slice(0, slash);
      enterFolder(packing, inner, levels, dialect);
      index = tree.rangeUnder(inner)[1] - 1;
      continue;
    }
    const name = path.slice(offset);
    let verdict: Verdict;
    if (name.includes("*") || tree.linkTarget(path) !== undefined) verdict = { included: false, step: NO_LINKS };
    else if (lists.some((list) => list.concerns(name)) || dialect.keeps?.test(name) || /[~$]$/.test(name))
      verdict = decide(path, levels, dialect);
    else verdict = usual ??= decide(path, levels, dialect);
    if (verdict.included) packing.pack(index, verdict.step);
    else packing.leaveOut(index, index + 1, verdict.step);
  }
}

export function enterFolder(
  packing: Packing,
  folder: string,
  levels: readonly Level[],
  dialect: Dialect,
  relabel?: Level,
): void {
  const { included, step } = nameOf(folder).includes("*")
    ? { included: false, step: NO_LINKS }
    : decide(folder, levels, dialect, true);
  if (!included) {
    packing.leaveOut(...packing.tree.rangeUnder(folder), step);
    return;
  }
  const overrules = !dialect.isModern || [folder, `${folder}/`].some((path) => decide(path, levels, dialect).included);
  const own = { relative: below(folder), lists: dialect.listsIn(folder), overrules };
  walkFolder(packing, folder, [...(relabel ? [relabel] : levels), own], dialect);
}

export function decide(whole: string, levels: readonly Level[], dialect: Dialect, entering = false): Verdict {
  let included = true;
  let step: Step | undefined;
  for (const level of levels) {
    if (!included && !level.overrules) continue;
    const path = level.relative(whole);
    if (dialect.keeps?.test(path)) {
      included = true;
      continue;
    }
    const name = entering && dialect.isModern && level !== levels.at(-1) ? nameOf(path) : undefined;
    const entry = { path, lowerCase: path.toLowerCase(), entering, name };
    for (const { rules } of level.lists) {
      for (const rule of rules) {
        if (rule.includes === included || !rule.matches(entry)) continue;
        included = rule.includes;
        step = rule.step;
      }
    }
  }
  return { included, step };
}
