import { joinPath, parentOf } from "../../../../artifact/paths.js";
import { foldersNamed, type Site, startingFrom } from "../../../effects/site.js";
import { ANY } from "../../../effects/text.js";
import { TooCostly } from "../../../tree/budget.js";
import { methodName } from "./calls.js";
import { followNode } from "./effects.js";
import { handOver } from "./escapes.js";
import { Evaluator, FEW_STEPS } from "./evaluate.js";
import { mayOpenFiles, readCoarsely } from "./intricate.js";
import { exportedValues } from "./members.js";
import type { Module } from "./values.js";

/** Gives the place in a file that an offset lies at. */
export type SiteAt = (offset: number, rule?: string) => Site;

const MAX_FOLDERS = 16;
const ACTS = /^((Call|New|TaggedTemplate|Import|Assignment)Expression|PropertyDefinition)$/;

/** Marks what code does when it runs: the files that it loads, reads or hands on, and the programs that it starts. Gives its working folders. */
export function followRunning(module: Module, siteAt: SiteAt): string[] {
  return evaluating(module, siteAt, false, (evaluator, entered) => {
    for (const node of module.scopes.nodes)
      if (ACTS.test(node.type) && !evaluator.exhausted)
        followNode(node, { ...startingFrom(siteAt(node.start), ...entered), evaluator, module });
  });
}

/** Marks the paths in what a file exports to the tool that it configures. */
export function followExports(module: Module, siteAt: SiteAt): void {
  evaluating(module, siteAt, true, (evaluator) => {
    const [origin] = module.scopes.exports.get("default") ?? [];
    const site = siteAt(origin?.kind === "expression" ? origin.node.start : 0);
    handOver(
      exportedValues(module, origin ? "default" : undefined, evaluator),
      { ...site, evaluator, module, receiver: "bundler" },
      "configuration",
    );
  });
}

function evaluating(
  module: Module,
  siteAt: SiteAt,
  isConfiguration: boolean,
  work: (evaluator: Evaluator, entered: string[]) => void,
): string[] {
  const site = siteAt(0);
  const scout = new Evaluator(site.ledger, [site.cwd]);
  const entered = module.scopes.nodes.flatMap((node) => {
    if (node.type !== "CallExpression" || !/^(chdir|cd|pushd)$/.test(methodName(node.callee) ?? "")) return [];
    return scout.texts(node.arguments[0], module).map((value) => ({ value, site: siteAt(node.start) }));
  });
  const cwds = new Set([site.cwd]);
  if (entered.some(({ value }) => value.includes(ANY)))
    for (const folder of foldersWritten(module, site)) cwds.add(folder);
  // It may be in a loop, so it is tried again from each folder of the tree that it leads to.
  for (const cwd of cwds) {
    if (cwds.size > MAX_FOLDERS) throw new TooCostly(`${module.path} enters too many folders`);
    for (const { value, site: at } of cwd === site.cwd || site.ledger.tree.kind(cwd) ? entered : [])
      for (const folder of foldersNamed(value, { ...at, cwd })) cwds.add(folder);
  }
  const evaluator = new Evaluator(
    site.ledger,
    [...cwds],
    isConfiguration || mayOpenFiles(module) ? undefined : FEW_STEPS,
  );
  work(
    evaluator,
    entered.map(({ value }) => value),
  );
  if (evaluator.exhausted || scout.exhausted) readCoarsely({ ...site, evaluator, module });
  return [...cwds];
}

/** A folder that cannot be worked out may be any whose path the module holds. */
function foldersWritten({ path, scopes }: Module, { ledger, cwd }: Site): string[] {
  return scopes.nodes
    .flatMap((node) => (node.type === "Literal" && /\w\/\w/.test(`${node.value}`) ? `./${node.value}` : []))
    .flatMap((text) => [cwd, parentOf(path)].flatMap((base) => joinPath(base, text) ?? []))
    .filter((folder) => ledger.tree.kind(folder) === "folder");
}
