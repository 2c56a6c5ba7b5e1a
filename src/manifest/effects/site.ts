import { ancestorsOf, childOf, isWithin, nameOf, parentOf, ROOT } from "../../artifact/paths.js";
import type { Ledger, Why } from "../routes/route.js";
import { remember } from "../tree/remember.js";
import { isPattern, locate } from "./locate.js";
import { describeValue, inTree, isAnchored, resolveValue } from "./text.js";

/** A place in build code from which files are reached. */
export interface Site {
  readonly ledger: Ledger;
  readonly cwd: string;
  readonly why: Why;
}

/** `read` takes the bytes alone. `compile` also follows imports, and `run` all that the code does. */
export type Use = "read" | "compile" | "run";

/** What the JavaScript finder reads: scripts, and the styles and markup that bundlers take. */
export const WEB_SOURCE = /\.(?:[cm]?[jt]sx?|es6?|coffee|vue|svelte|astro|mdx|html?|[sp]?css|sass|less|styl)$/i;

/** Spares going through a folder again for each line that may reach it. */
const foldersReached = new WeakMap<Ledger, Set<string>>();

export function doubt<T extends Site>(site: T): T {
  return { ...site, ledger: site.ledger.doubtful() };
}

/** The same place, for paths that start from one of these values. */
export function startingFrom<T extends Site>(site: T, ...values: string[]): T {
  return values.some(isAnchored) ? { ...site, ledger: site.ledger.anchored() } : site;
}

/** The same place, under another rule. */
export function because<T extends Site>(site: T, rule: string): T {
  return { ...site, why: { ...site.why, rule: describeValue(rule) } };
}

/** A single script that is handed to other code may be run. A folder or a glob is taken as data or sources. */
export function useOfHandedPath(value: string): Use {
  return /\.([cm]?[jt]s|sh|py)$/.test(value) && !isPattern(value) ? "run" : "compile";
}

/** Marks what a value names, starting from `base` if it is relative, and tells whether it named anything. */
export function reach(value: string, use: Use, site: Site, base = site.cwd): boolean {
  const { paths, certain } = locate(site.ledger.tree, value, base, site.ledger.root);
  const rule = `${site.why.rule} (computed path ${describeValue(value)})`;
  const from = certain ? site : { ...doubt(site), why: { ...site.why, rule } };
  for (const path of paths) reachPath(path, use, startingFrom(from, value));
  return paths.length > 0;
}

export function reachPath(path: string, use: Use, { ledger, cwd, why }: Site): void {
  if (use === "read") {
    ledger.installed(path, why);
    return;
  }
  const real = ledger.tree.realPath(path);
  if (real === undefined) return;
  if (ledger.tree.kind(real) !== "folder") {
    ledger.follow(path, why, WEB_SOURCE.test(real) ? { cwd, use, language: "javascript" } : { cwd, use });
    return;
  }
  const done = remember(foldersReached, ledger, () => new Set());
  if (done.size === done.add([path, use, cwd].join("\0")).size) return;
  ledger.installed(path, why);
  if (real === ROOT) return;
  for (const file of ledger.tree.filesUnder(real)) {
    if (WEB_SOURCE.test(file)) ledger.follow(file, why, { cwd, use, language: "javascript" });
    else if (use === "run") ledger.follow(file, why, { cwd, use });
  }
}

/** For code that is not understood: its package is unknown, and so is whatever the package's sources import. */
export function reachAnything(site: Site, rule: string): void {
  const { tree, root } = site.ledger;
  const nearest = [site.cwd, ...ancestorsOf(site.cwd)].find(
    (folder) => folder === root || tree.kind(childOf(folder, "package.json")) !== undefined,
  );
  const folder = nearest ?? (tree.kind(site.cwd) && !isWithin(root, site.cwd) ? site.cwd : root);
  reachPath(folder, "compile", doubt(because(site, rule)));
}

/** Build code that rewrites an ignore file changes what is packed. */
export function noteWrite(value: string, site: Site): void {
  const path = inTree(resolveValue(site.cwd, value));
  if (path === undefined || !/^\.(npm|git|yarn)ignore$/.test(nameOf(path))) return;
  site.ledger.unknown(parentOf(path), { ...site.why, rule: `rewrites ${nameOf(path)}` });
}
