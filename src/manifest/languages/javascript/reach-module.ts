import { isWithin, nameOf, parentOf, ROOT } from "../../../artifact/paths.js";
import { locate } from "../../effects/locate.js";
import { doubt, reach, reachPath, runCopies, type Site, startingFrom } from "../../effects/site.js";
import { resolveValue } from "../../effects/text.js";
import { objectOf } from "../../tree/jsonc.js";
import { perTree } from "../../tree/tree.js";
import { packagesAround, readPackage } from "./package-json.js";
import { resolveModule } from "./resolve.js";
import { readTsconfig, tsconfigsAround } from "./tsconfig.js";
import { localPackages, splitSpecifier } from "./workspaces.js";

/** A plugin that a configuration names by its package runs during the build. */
export function reachNamedPlugin(name: string, site: Site): void {
  const { tree } = site.ledger;
  for (const full of [name, `babel-plugin-${name}`, `babel-preset-${name}`]) {
    if (localPackages(tree, site.cwd, splitSpecifier(full)[0]).length > 0)
      reachModule(full, site.cwd, "run", doubt(site));
  }
}

/** Follows an import from a folder, and tells whether it named a file of the tree. */
export function reachModule(specifier: string, folder: string, use: "compile" | "run", site: Site): boolean {
  // A loader or a plugin's scheme may come before the file, and most bundlers allow a query after it.
  const bare = (part: string): string => part.replace(/^[\w-]+:(?=\.\.?\/)/, "").replace(/(?<=.)[?#].*/s, "");
  const spellings = new Set([specifier, ...specifier.split("!").map(bare)]);
  if (specifier.startsWith("!.")) return false;
  let found = false;
  for (const spelling of spellings) {
    if (spelling === "") continue;
    const { files, guesses, unbuilt } = resolveModule(site.ledger.tree, spelling, folder, site.cwd);
    for (const file of new Set(files)) reachPath(file, use, use === "compile" ? compiledIn(file, site) : site);
    for (const guess of new Set(guesses)) reach(guess, use, doubt(startingFrom(site, specifier)));
    for (const root of new Set(unbuilt)) mayBuild(root, doubt(site));
    if (use === "run" && /^[./\uE002]/.test(spelling)) runCopies(resolveValue(folder, spelling), site);
    found ||= files.length > 0;
  }
  return found;
}

/** Imports are resolved with the tsconfig files around them, so one that lies elsewhere is followed here. */
export function followAliases(value: string, site: Site): void {
  const { tree, root } = site.ledger;
  for (const path of locate(tree, value, site.cwd, root).paths) {
    if (isWithin(parentOf(path), site.cwd) && nameOf(path).startsWith("tsconfig")) continue;
    const config = readTsconfig(tree, path);
    for (const key of Object.keys(objectOf(config.options.paths))) {
      for (const target of config.aliases(key)) reachModule(target, site.cwd, "compile", doubt(site));
    }
  }
}

/** A package of the tree that another one imports is built first, whether or not it is an install itself. */
function mayBuild(root: string, { ledger, why, cwd }: Site): void {
  const isOwn = root === ledger.root || root === cwd;
  const { scripts } = readPackage(ledger.tree, root) ?? {};
  if (!isOwn && scripts?.has("build")) ledger.rootedAt(root).spawn("npm run build", root, why);
}

/** Another package's source is read once for all that compile it. Their own aliases may lead its imports elsewhere. */
export function compiledIn(file: string, site: Site): Site {
  const { ledger, cwd, why } = site;
  const home = homeOf(ledger.tree, parentOf(file));
  if (home === undefined || (home === cwd && home === ledger.root)) return site;
  if (isWithin(home, cwd)) return home === ledger.root ? site : { ...site, ledger: ledger.rootedAt(home) };
  ledger.doubtful().share(["aliases", cwd], why, (inner, from) => {
    for (const config of tsconfigsAround(inner.tree, cwd).filter(({ aliasSources }) =>
      aliasSources.some((source) => isWithin(cwd, source) && cwd !== ROOT),
    ))
      for (const name of Object.keys(objectOf(config.options.paths)).filter((key) => !key.includes("*")))
        for (const target of config.aliases(name))
          reachModule(target, cwd, "compile", { ledger: inner, cwd, why: from });
  });
  return { ...site, cwd: home, ledger: ledger.rootedAt(home) };
}

const homeOf = perTree(
  (tree, folder: string) => packagesAround(tree, folder).find(({ name }) => name !== undefined)?.root,
);
