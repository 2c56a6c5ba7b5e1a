import { parentOf, ROOT } from "../../artifact/paths.js";
import type { Evidence, Step } from "../../domain/manifest.js";
import type { Found } from "../routes/route.js";
import { remember } from "../tree/remember.js";
import { stepOf } from "./marks.js";

/** Files that the same rules leave out end at the same node, and share its list. */
interface Rules {
  readonly evidence: Evidence[];
  readonly next: Map<Step, Rules>;
  complete?: Evidence[];
}

/** The targets whose folders hold a file. */
interface Holders {
  readonly targets: readonly Found[];
  readonly rules: Rules;
}

/** Gives the rule that leaves a file out of each target that holds it, and one line for all the other targets. */
export function outsideEvidence(targets: readonly Found[]): (path: string) => Evidence[] {
  const byRoot = new Map<string, Found[]>();
  for (const found of targets) remember(byRoot, found.pkg.root, () => []).push(found);

  const byFolder = new Map<string, Holders>();
  const holdersOf = (folder: string): Holders =>
    remember(byFolder, folder, () => {
      const above = folder === ROOT ? undefined : holdersOf(parentOf(folder));
      const own = byRoot.get(folder) ?? [];
      if (above && own.length === 0) return above;
      return { targets: [...own, ...(above?.targets ?? [])], rules: { evidence: [], next: new Map() } };
    });

  return (path) => {
    const holders = holdersOf(parentOf(path));
    let { rules } = holders;
    for (const { route, pkg } of holders.targets) {
      const step = pkg.leavesOut(path);
      rules = rules.next.get(step) ?? extend(rules, step, { route, target: pkg.root });
    }
    rules.complete ??= [
      ...rules.evidence,
      ...elsewhere(targets.length - holders.targets.length, rules.evidence.length),
    ];
    return rules.complete;
  };
}

function extend(rules: Rules, step: Step, speaker: Pick<Evidence, "route" | "target">): Rules {
  const next = { evidence: [...rules.evidence, { ...speaker, ...stepOf(step) }], next: new Map() };
  rules.next.set(step, next);
  return next;
}

function elsewhere(count: number, holders: number): Evidence[] {
  if (count === 0) return [];
  const other = holders > 0 ? "other " : "";
  const rule =
    count === 1
      ? `is not in the folder of the one ${other}target, which does not refer to it`
      : `is in the folder of none of the ${count} ${other}targets, and none refers to it`;
  return [{ route: "tree", rule }];
}
