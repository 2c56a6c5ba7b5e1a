import type { FileTree } from "../../artifact/file-tree.js";
import { ancestorsOf, joinPath, nameOf, ROOT, relativeTo } from "../../artifact/paths.js";
import type { FolderNames, LeftOut, Target } from "../../domain/manifest.js";
import { dependencyClosure } from "../routes/dependencies.js";
import type { Found } from "../routes/route.js";
import { remember } from "../tree/remember.js";
import { sideFolderAbove, whyAside } from "../tree/side-folders.js";
import { discoverPackages } from "./discover.js";
import { type Narrowing, routeFilter, targetFilter } from "./narrowing.js";
import { findUnmodelled, type Unmodelled } from "./unmodelled.js";

export interface Selection {
  readonly all: readonly Found[];
  readonly counted: readonly Found[];
  readonly unmodelled: readonly Unmodelled[];
  readonly leftOut: LeftOut[];
}

const UNMODELLED = "unmodelled";

/** Decides which packages of the tree are installed by someone. */
export function selectTargets(tree: FileTree, folders: FolderNames, narrowing: Narrowing): Selection {
  const routeWanted = routeFilter(narrowing);
  const all = discoverPackages(tree, folders);
  const foreign = findUnmodelled(tree);
  const onRoute = all.filter(({ route }) => routeWanted(route));
  const foreignOnRoute = routeWanted(UNMODELLED) ? foreign : [];
  const named = targetFilter(narrowing, [...onRoute.map(({ pkg }) => pkg), ...foreignOnRoute]);

  const closure = dependencyClosure(all);
  const aside = asideRule(tree, folders);
  const usualForeign = foreign.filter(({ root }) => !aside(root, false));
  const usual = closure(all.filter(({ pkg }) => !pkg.hosted && !aside(pkg.root, pkg.unpublishable)));
  const hosts = hostsAmong(usual, usualForeign);
  for (const found of all) if ((found.pkg.hosted || found.pkg.addsOnly) && hosts.has(found.pkg.root)) usual.add(found);

  const counted = closure(onRoute.filter((found) => (named ? named(found.pkg) : usual.has(found))));
  const chosenHosts = hostsAmong(counted, []);
  for (const found of onRoute) {
    if (found.pkg.addsOnly && usual.has(found) && chosenHosts.has(found.pkg.root)) counted.add(found);
  }
  const unmodelled = foreignOnRoute.filter(named ?? (({ root }) => !aside(root, false)));

  const leave = (target: Omit<LeftOut, "why" | "byCaller">, unpublishable: boolean, byCaller: boolean): LeftOut => {
    const why = byCaller
      ? `the caller's ${routeWanted(target.route) ? "targets" : "routes"} leave it out`
      : (aside(target.root, unpublishable) ?? "it is not at the root of the tree or of a target");
    return { ...target, why, byCaller };
  };
  const kept = new Set(unmodelled);
  const leftOut = [
    ...all.flatMap((found) =>
      counted.has(found) ? [] : leave(targetOf(found), found.pkg.unpublishable, usual.has(found)),
    ),
    ...foreign
      .filter((packer) => !kept.has(packer))
      .map(({ root, file }) => leave({ route: UNMODELLED, root, name: nameOf(file) }, false, !aside(root, false))),
  ];
  return { all, counted: all.filter((found) => counted.has(found)), unmodelled, leftOut };
}

function hostsAmong(packages: ReadonlySet<Found>, foreign: readonly Unmodelled[]): Set<string> {
  const targets = [...packages].flatMap(({ pkg }) => (pkg.addsOnly ? [] : pkg));
  return new Set([ROOT, ...[...targets, ...foreign].map(({ root }) => root)]);
}

export function targetOf({ route, pkg: { root, name } }: Found): Target {
  return { route, root, ...(name !== undefined && { name }) };
}

/** A package counts as lying wherever a link puts it, as with `skills/greet -> ../examples/greet`. */
function asideRule(tree: FileTree, folders: FolderNames): (root: string, unpublishable: boolean) => string | undefined {
  const linksTo = new Map<string, string[]>();
  for (const link of tree.symlinks) {
    const real = tree.realPath(link);
    if (real !== undefined && !sideFolderAbove(folders, link)) remember(linksTo, real, () => []).push(link);
  }
  return (root, unpublishable) => {
    const why = whyAside(folders, root, unpublishable);
    if (why === undefined) return undefined;
    const aliases = [root, ...ancestorsOf(root)].flatMap((folder) =>
      (linksTo.get(folder) ?? []).flatMap((link) => joinPath(link, relativeTo(folder, root)) ?? []),
    );
    return aliases.every((alias) => whyAside(folders, alias, unpublishable)) ? why : undefined;
  };
}
