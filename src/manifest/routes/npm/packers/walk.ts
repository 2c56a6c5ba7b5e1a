import { nameOf, ROOT } from "../../../../artifact/paths.js";
import type { Step } from "../../../../domain/manifest.js";
import { remember } from "../../../tree/remember.js";
import { perTree } from "../../../tree/tree.js";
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

const UNPACKABLE: Verdict = { included: false, step: { rule: "npm packs neither links nor names with an asterisk" } };

/** Folders with the same rules share one expression. */
const clueExpressions = perTree((_, source: string) => new RegExp(source, "i"));

export function below(folder: string): Level["relative"] {
  const length = folder === ROOT ? 0 : folder.length + 1;
  return (path) => path.slice(length);
}

/** Packs what the levels let through from a folder. Folders that they shut are not entered. */
export function walkFolder(packing: Packing, folder: string, levels: readonly Level[], dialect: Dialect): void {
  const { tree } = packing;
  const [start, end] = tree.rangeUnder(folder);
  const offset = folder === ROOT ? 0 : folder.length + 1;
  let judge: ((path: string, name: string) => Verdict) | undefined;
  for (let index = start; index < end; index++) {
    const path = tree.paths[index] as string;
    const slash = path.indexOf("/", offset);
    if (slash >= 0) {
      const inner = path.slice(0, slash);
      enterFolder(packing, inner, levels, dialect);
      index = tree.rangeUnder(inner)[1] - 1;
      continue;
    }
    judge ??= judgeIn(packing, levels, dialect);
    const isLink = tree.symlinks.length > 0 && tree.linkTarget(path) !== undefined;
    const verdict = isLink ? UNPACKABLE : judge(path, path.slice(offset));
    if (verdict.included) packing.pack(index, verdict.step);
    else packing.leaveOut(index, index + 1, verdict.step);
  }
}

/** Decides on the files of one folder. Most have names that no rule singles out, and those share one verdict. */
function judgeIn(
  { tree }: Packing,
  levels: readonly Level[],
  dialect: Dialect,
): (path: string, name: string) => Verdict {
  const lists = [...new Set(levels.flatMap((level) => level.lists))];
  const odd = dialect.keeps ? `\\*|[~$]$|${dialect.keeps.source}` : "\\*";
  const isOdd = clueExpressions(tree, odd);
  const isSingledOut = clueExpressions(tree, [odd, ...lists.map(({ clues }) => clues)].join("|"));

  const byKind = new Map<string, Verdict>();
  const kindOf = (name: string): string | undefined => {
    if (!isSingledOut.test(name)) return "";
    if (isOdd.test(name)) return undefined;
    let kind = "";
    for (const list of lists) {
      const own = list.concerns(name) ? list.kindOf?.(name) : "";
      if (own === undefined) return undefined;
      kind += `${own}/`;
    }
    return kind;
  };
  return (path, name) => {
    const kind = kindOf(name);
    if (kind === undefined) return name.includes("*") ? UNPACKABLE : decide(path, levels, dialect);
    return byKind.get(kind) ?? remember(byKind, kind, () => decide(path, levels, dialect));
  };
}

export function enterFolder(
  packing: Packing,
  folder: string,
  levels: readonly Level[],
  dialect: Dialect,
  relabel?: Level,
): void {
  const { included, step } = nameOf(folder).includes("*") ? UNPACKABLE : decide(folder, levels, dialect, true);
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
