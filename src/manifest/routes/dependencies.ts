import { ancestorsOf } from "../../artifact/paths.js";
import { remember } from "../tree/remember.js";
import type { Found } from "./route.js";

/** Gives packages with all that they depend on, at any depth. */
export function dependencyClosure(all: readonly Found[]): (start: Iterable<Found>) => Set<Found> {
  const byRoot = new Map<string, Found[]>();
  for (const found of all) remember(byRoot, found.pkg.root, () => []).push(found);

  // A folder can hold packages of several routes. Another route's is meant only when there is no other choice.
  const meantBy = (dependent: Found, root: string): Found[] => {
    const there = (byRoot.get(root) ?? []).filter(
      (found) => found !== dependent && !found.pkg.hosted && !found.pkg.addsOnly,
    );
    const alike = there.filter(({ route }) => route === dependent.route);
    // A marketplace lists a folder, whatever it holds.
    return alike.length > 0 && dependent.route !== "plugin" ? alike : there;
  };
  return (start) => {
    const reached = new Set(start);
    for (const found of reached) {
      for (const root of found.pkg.dependencies) for (const next of meantBy(found, root)) reached.add(next);
    }
    return reached;
  };
}

const BUILDING_ROUTES: readonly string[] = ["npm", "python", "cargo", "go"];

/** The nearest folder at or above `root` with a package that can have built what the tree does not hold. */
export function nearestBuilder(packages: readonly Found[], root: string): string | undefined {
  const builders = new Set(packages.filter(({ route }) => BUILDING_ROUTES.includes(route)).map(({ pkg }) => pkg.root));
  return [root, ...ancestorsOf(root)].find((folder) => builders.has(folder));
}
