import { ancestorsOf, childOf, isWithin, nameOf, parentOf, ROOT } from "../../artifact/paths.js";
import type { DoubtCause } from "../../domain/manifest.js";
import { languageByName } from "../tree/language.js";
import type { CopyRole, Why } from "./effect.js";
import type { Ledger } from "./ledger.js";
import { isPattern, locate, splitAtWildcard } from "./locate.js";
import { AWAY, absolute, describeValue, inTree, isAnchored, isVague, resolveValue, SUPPLIED } from "./text.js";

/** A place in build code from which files are reached. */
export interface Site {
  readonly ledger: Ledger;
  readonly cwd: string;
  readonly why: Why;
  /** Set where a path starts from the running program's own location, and so is not its user's. */
  readonly isFromOwnLocation?: boolean;
}

/** `read` takes the bytes alone. `compile` also follows imports, and `run` all that the code does. */
export type Use = "read" | "compile" | "run";

/** What the JavaScript finder reads: scripts, and the styles and markup that bundlers take. */
export const WEB_SOURCE = /\.(?:[cm]?[jt]sx?|es6?|coffee|vue|svelte|astro|mdx|html?|[sp]?css|sass|less|styl)$/i;

export function doubt<T extends Site>(site: T, cause?: DoubtCause): T {
  return { ...site, ledger: site.ledger.doubtful(cause) };
}

/** The same place, for paths that start from one of these values. */
export function startingFrom<T extends Site>(site: T, ...values: string[]): T {
  return values.some(isAnchored) ? { ...site, isFromOwnLocation: true } : site;
}

/** The same place, under another rule. */
export function because<T extends Site>(site: T, rule: string): T {
  return { ...site, why: { ...site.why, rule: describeValue(rule) } };
}

/** A single script that is handed to other code may be run. A folder or a glob is taken as data or sources. */
export function useOfHandedPath(value: string): Use {
  const isScript = /^(javascript|shell|python|other)$/.test(languageByName(value) ?? "");
  return isScript && !isPattern(value) ? "run" : "compile";
}

/** Marks what a value names, starting from `base` if it is relative, and tells whether it named anything. */
export function reach(value: string, use: Use, site: Site, base = site.cwd): boolean {
  const { paths, certain } = locate(site.ledger.tree, value, base, site.ledger.root);
  if (value.startsWith(SUPPLIED)) site.ledger.fact("takes a path from its caller", site.why);
  const wanted = inTree(resolveValue(base, value));
  if (wanted !== undefined) site.ledger.wants(splitAtWildcard(wanted)[0], site.why);
  if (paths.length === 0) return false;
  const why = { ...site.why, rule: `${site.why.rule} (computed path ${describeValue(value)})` };
  const from = certain ? site : { ...doubt(site, "computed_path"), why };
  for (const path of paths) reachPath(path, use, startingFrom(from, value));
  return true;
}

export function reachPath(path: string, use: Use, { ledger, cwd, why, isFromOwnLocation }: Site): void {
  const real = ledger.tree.realPath(path);
  if (real === undefined || ledger.tree.kind(real) !== "folder") {
    if (use === "read") ledger.installed(path, why);
    else if (real) ledger.follow(path, why, { cwd, use, language: WEB_SOURCE.test(real) ? "javascript" : undefined });
    return;
  }
  if (ledger.doubt && isWithin(path, ledger.root)) ledger.computedPath(path, why, isFromOwnLocation);
  else ledger.installed(path, why);
  if (use === "read" || real === ROOT) return;
  ledger.share(["folder", real, use, cwd], why, (inner, from) => {
    for (const file of inner.tree.filesUnder(real)) {
      if (WEB_SOURCE.test(file)) inner.follow(file, from, { cwd, use, language: "javascript" });
      else if (use === "run") inner.follow(file, from, { cwd, use });
    }
  });
}

/**
 * For a tool from outside the tree that is not modelled. It is taken to keep to its package, so that is unknown,
 * with whatever the package's sources import. The tree's own code can go anywhere: see `giveUp`.
 */
export function reachAnything(site: Site, rule: string, cause: DoubtCause = "not_modelled"): void {
  const { tree, root } = site.ledger;
  const nearest = [site.cwd, ...ancestorsOf(site.cwd)].find(
    (folder) => folder === root || tree.kind(childOf(folder, "package.json")) !== undefined,
  );
  const folder = nearest ?? (tree.kind(site.cwd) && !isWithin(root, site.cwd) ? site.cwd : root);
  reachPath(folder, "compile", doubt(because(site, rule), cause));
  // Text that is run may be the tree's own code, which need not keep to the package.
  if (cause === "computed_path") reachPath(ROOT, "read", doubt(because(site, rule), cause));
}

/** For code of the tree that is not read to its end. */
export function giveUp(site: Site, cause: DoubtCause, rule: string): void {
  site.ledger.gaveUp(cause, because(site, rule).why);
}

/** A source that is copied may be compiled or run where it lands, and its imports then start from there. */
export function followCopy(source: string, destination: string, { ledger, cwd, why }: Site): void {
  if (ledger.firstTime("copy", cwd, source, destination)) ledger.copy({ source, destination, cwd }, why);
}

/** Runs whatever is copied to the place that a value names, and tells whether the same script has copied anything. */
export function runCopies(value: string, { ledger, cwd, why }: Site, role: CopyRole = "script"): boolean {
  return ledger.useCopy({ place: resolveValue(cwd, value), role, cwd }, why);
}

/** Text that is written to a source file is compiled or run later, with what it imports. */
export function followWrittenCode(destination: string, texts: readonly string[], { ledger, cwd, why }: Site): void {
  const path = inTree(resolveValue(cwd, destination));
  if (path === undefined || !WEB_SOURCE.test(path)) return;
  for (const text of texts) ledger.doubtful().start({ kind: "code", language: "javascript", path, text, cwd }, why);
}

/** Build code that rewrites an ignore file changes what is packed. */
export function noteWrite(value: string, site: Site): void {
  const path = inTree(resolveValue(site.cwd, value));
  if (path === undefined || !/^\.(npm|git|yarn|docker|mcpb)ignore$/.test(nameOf(path))) return;
  site.ledger.unknown(parentOf(path), { ...site.why, rule: `rewrites ${nameOf(path)}` }, "not_modelled");
}

/** A package whose manifest is changed may pack any of its files, whoever runs the code. */
export function changesPacking(site: Site, rule: string): void {
  reachAnything({ ...site, isFromOwnLocation: true }, rule);
}

/** Where `cd` may lead. A folder that cannot be worked out is unknown. */
export function foldersNamed(value: string, site: Site): string[] {
  const { tree, root } = site.ledger;
  const resolved = resolveValue(site.cwd, value);
  if (resolved.startsWith(SUPPLIED)) return [site.cwd, ...foldersAmong(value, site)];
  const path = inTree(resolved);
  if (isVague(resolved)) {
    reach(value, "compile", doubt(because(site, "cd")));
    return path === undefined
      ? [site.cwd, root, ROOT, ...foldersEndingAs(resolved, site)]
      : [splitAtWildcard(path)[0], ...foldersAmong(absolute(path.replace(/[\uE001\uE002]+/g, "*")), site)];
  }
  if (path === undefined) return [AWAY];
  const real = tree.realPath(path);
  if (real !== undefined) return [real];
  const found = foldersAmong(value, site);
  return found.length > 0 || isPattern(path) ? found : [path];
}

function foldersEndingAs(vague: string, site: Site): string[] {
  const ending = /\/[^\uE001\uE002*]+$/.exec(vague)?.[0];
  return ending === undefined ? [] : foldersAmong(absolute(`**${ending}`), site);
}

function foldersAmong(value: string, { ledger: { tree, root }, cwd }: Site): string[] {
  return locate(tree, value, cwd, root)
    .paths.flatMap((path) => tree.realPath(path) ?? [])
    .filter((path) => tree.kind(path) === "folder");
}

export function followConfiguration(path: string, { ledger, cwd, why }: Site): void {
  ledger.start({ kind: "settings", path, cwd }, why);
}

export function isTestFile(path: string, { folders }: Ledger): boolean {
  return (
    /(^|[/._-])(tests?|specs?)[._-]/.test(path) || path.split("/").some((segment) => folders.tests.includes(segment))
  );
}
