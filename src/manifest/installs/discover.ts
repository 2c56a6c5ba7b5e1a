import { ROOT } from "../../artifact/paths.js";
import { messageOf } from "../../domain/errors.js";
import { findOffers } from "../documents/offers/index.js";
import type { Offer } from "../documents/offers/offer.js";
import { findReleases, type Release } from "../documents/releases/find.js";
import { stagedBundles, uploadedReleases } from "../documents/releases/index.js";
import { PACKAGE_ROUTES } from "../routes/index.js";
import type { Found, Package } from "../routes/route.js";
import { wholeFolder } from "../routes/whole-folder.js";
import { causeOf } from "../tree/budget.js";
import type { Tree } from "../tree/tree.js";
import { unmodelledRoute } from "./unmodelled.js";

/** The tree's packages, with the releases that pack them and the places that offer them. */
export function discover(tree: Tree): { all: Found[]; releases: Release[]; offers: Offer[] } {
  const ofRoutes = discoverPackages(tree);
  const releases = findReleases(tree, ofRoutes);
  const known = [...ofRoutes, ...stagedBundles(releases, ofRoutes), ...uploadedReleases(tree, releases, ofRoutes)];
  const offers = findOffers(tree, known, releases);
  return { all: [...new Set([...known, ...offers.flatMap(({ packages }) => packages)])], releases, offers };
}

/** Every package of every route, whether or not it is an install. */
export function discoverPackages(tree: Tree): Found[] {
  const found: Found[] = [];
  for (const route of [...PACKAGE_ROUTES, unmodelledRoute]) {
    const { value, failure } = tree.meter.measure(() => route.discover(tree, tree.folders, [...found]));
    for (const pkg of value ?? [undiscovered(route.name, failure?.error)]) found.push({ route: route.name, pkg });
  }
  return found;
}

function undiscovered(route: string, error: unknown): Package {
  const why = { rule: `the ${route} packages could not be listed: ${messageOf(error)}` };
  return { ...wholeFolder(ROOT, why), install: (ledger) => ledger.gaveUp(causeOf(error), why) };
}
