import type { FileTree } from "../artifact/file-tree.js";
import { ancestorsOf, joinPath, ROOT, relativeTo } from "../artifact/paths.js";
import type { FolderNames, LeftOut, Target } from "../domain/manifest.js";
import { dependencyClosure } from "./dependencies.js";
import { discoverPackages } from "./discover.js";
import { type Narrowing, routeFilter, targetFilter } from "./narrowing.js";
import { remember } from "./remember.js";
import type { Found } from "./route.js";
import { sideFolderAbove, whyAside } from "./side-folders.js";
import { findUnmodelled, type Unmodelled } from "./unmodelled.js";

export interface Selection {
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
  const usual = closure(all.filter(({ route, pkg }) => route !== "docker" && !aside(pkg.root, pkg.unpublishable)));
  const hosts = new Set([ROOT, ...[...usual].map(({ pkg }) => pkg.root), ...usualForeign.map(({ root }) => root)]);
  for (const found of all) if (found.route === "docker" && hosts.has(found.pkg.root)) usual.add(found);

  const counted = closure(onRoute.filter((found) => (named ? named(found.pkg) : usual.has(found))));
  const unmodelled = foreignOnRoute.filter((packer) => (named ? named(packer) : usualForeign.includes(packer)));
  const byCaller = (route: string): string => `the caller's ${routeWanted(route) ? "targets" : "routes"} leave it out`;
  const explain = (found: Found): LeftOut => {
    const { root, unpublishable } = found.pkg;
    const why = usual.has(found) ? byCaller(found.route) : aside(root, unpublishable);
    return { ...targetOf(found), why: why ?? "it is not at the root of a target", byCaller: usual.has(found) };
  };
  return {
    counted: all.filter((found) => counted.has(found)),
    unmodelled,
    leftOut: all.filter((found) => !counted.has(found)).map(explain),
  };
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
