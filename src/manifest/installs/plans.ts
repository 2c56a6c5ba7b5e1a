import { ancestorsOf, joinPath, ROOT, relativeTo } from "../../artifact/paths.js";
import type { Install } from "../../domain/manifest.js";
import type { Offer } from "../documents/offers/offer.js";
import { closureOf, dependencyFinder, isBuilding } from "../routes/dependencies.js";
import type { Found, Package } from "../routes/route.js";
import { remember } from "../tree/remember.js";
import { sideFolderAbove, whyAside } from "../tree/side-folders.js";
import type { Tree } from "../tree/tree.js";
import { plainStep } from "../walk/evidence.js";

/** The packages that make up one install. */
export interface Plan extends Pick<Install, "id" | "route" | "root" | "name" | "offeredBy" | "command"> {
  readonly own: readonly Found[];
  /** False for one that is listed only because the caller names it as a target. */
  readonly isUsual: boolean;
}

export interface Planning {
  readonly plans: Plan[];
  /** Why a package is no install of its own, unless it is one. */
  whyNot(found: Found): string | undefined;
}

/** Decides which packages of the tree someone installs by themselves. */
export function planInstalls(
  tree: Tree,
  all: readonly Found[],
  isNamed: (pkg: Package) => boolean,
  offers: readonly Offer[] = [],
): Planning {
  const isAside = asideRule(tree);
  const isInternal = ({ route, pkg }: Found): boolean =>
    isBuilding(route) && pkg.unpublishable && pkg.root !== ROOT && !pkg.hasProgram;
  const candidates = all.filter(({ pkg }) => !pkg.hosted && !isAside(pkg.root, pkg.unpublishable));
  const hasOther = candidates.some((found) => !isInternal(found) && !found.pkg.addsOnly && !found.pkg.isWorkspaceOnly);
  const usual = new Set(candidates.filter((found) => !hasOther || !isInternal(found)));
  for (const { packages, labelsOnly } of offers) for (const found of labelsOnly ? [] : packages) usual.add(found);

  const dependenciesOf = dependencyFinder(all);
  // A marketplace offers what it lists.
  for (const found of usual)
    if (found.route === "plugin") for (const listed of dependenciesOf(found)) usual.add(listed);
  const hosts = new Set([ROOT]);
  for (const { route, pkg } of closureOf([...usual, ...candidates], dependenciesOf))
    if (!pkg.addsOnly || route === "unmodelled") hosts.add(pkg.root);
  for (const found of all) {
    const { hosted, addsOnly, root, onlyWith } = found.pkg;
    if (((hosted || addsOnly) && found.route !== "unmodelled" && hosts.has(root)) || onlyWith) usual.add(found);
  }

  return {
    plans: labelled(
      plansOf(
        all.filter((found) => usual.has(found) || isNamed(found.pkg)),
        usual,
      ),
      offers,
    ),
    whyNot(found) {
      if (usual.has(found)) return undefined;
      const otherwise = found.pkg.hosted ? "it is not at the root of the tree or of a target" : PRIVATE;
      return isAside(found.pkg.root, found.pkg.unpublishable) ?? otherwise;
    },
  };
}

const PRIVATE = "it is private and gives no command, so only what an install uses of it counts";

/** The packages of one route in one folder are one install, unless they have different names. */
function plansOf(packages: readonly Found[], usual: ReadonlySet<Found>): Plan[] {
  const groups = new Map<string, Found[]>();
  for (const found of packages) remember(groups, `${found.route}:${found.pkg.root}`, () => []).push(found);
  return [...groups].flatMap(([id, group]) => {
    const { route, pkg } = group[0] as Found;
    const names = [...new Set(group.flatMap((found) => found.pkg.name ?? []))];
    return (names.length > 0 ? names : [undefined]).map((name) => {
      const own = group.filter((found) => (found.pkg.name ?? name) === name);
      return {
        id: names.length > 1 ? `${id}#${name}` : id,
        route,
        root: pkg.root,
        ...(name !== undefined && { name }),
        offeredBy: [],
        own,
        isUsual: own.some((found) => usual.has(found)),
      };
    });
  });
}

const OFFERS_SHOWN = 10;

/** Says who offers each install. Those that server.json lists come first, then the others that are offered. */
function labelled(plans: readonly Plan[], offers: readonly Offer[]): Plan[] {
  const offersOf = new Map<Found, Offer[]>();
  for (const offer of offers) for (const found of offer.packages) remember(offersOf, found, () => []).push(offer);
  const ranked = plans.map((plan) => {
    const own = plan.own.flatMap((found) => offersOf.get(found) ?? []);
    const places = new Map(own.map(({ why }) => [`${why.file}:${why.line}`, plainStep(why)]));
    const command = [...own, ...plan.own.map(({ pkg }) => pkg)].find((each) => each.command)?.command;
    // A name that two images share is tied to neither.
    const isOnlyHere = (image: string): boolean =>
      offers.every((other) => other.image !== image || other.packages.every(({ pkg }) => pkg.root === plan.root));
    const name = plan.name ?? own.find(({ image }) => image && isOnlyHere(image))?.image;
    return {
      plan: {
        ...plan,
        offeredBy: [...places.values()].slice(0, OFFERS_SHOWN),
        ...(command && { command }),
        ...(name && { name }),
      },
      rank: own.some(({ isListed }) => isListed) ? 2 : Math.min(own.length, 1),
    };
  });
  return ranked.sort((a, b) => b.rank - a.rank).map(({ plan }) => plan);
}

/** A package counts as lying wherever a link puts it, as with `skills/greet -> ../examples/greet`. */
function asideRule(tree: Tree): (root: string, unpublishable: boolean) => string | undefined {
  const { folders } = tree;
  const linksTo = new Map<string, string[]>();
  // Links that take too long to follow leave every install in doubt, so none is needed here.
  tree.meter.measure(() => {
    for (const link of tree.symlinks) {
      const real = tree.realPath(link);
      if (real !== undefined && !sideFolderAbove(folders, link)) remember(linksTo, real, () => []).push(link);
    }
  });
  return (root, unpublishable) => {
    const why = whyAside(folders, root, unpublishable);
    if (why === undefined) return undefined;
    const aliases = [root, ...ancestorsOf(root)].flatMap((folder) =>
      (linksTo.get(folder) ?? []).flatMap((link) => joinPath(link, relativeTo(folder, root)) ?? []),
    );
    return aliases.every((alias) => whyAside(folders, alias, unpublishable)) ? why : undefined;
  };
}
