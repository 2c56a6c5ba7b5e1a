import { remember } from "./remember.js";
import type { Found } from "./route.js";

/** Gives packages with all that they depend on, at any depth. */
export function dependencyClosure(all: readonly Found[]): (start: Iterable<Found>) => Set<Found> {
  const byRoot = new Map<string, Found[]>();
  for (const found of all) remember(byRoot, found.pkg.root, () => []).push(found);

  // A folder can hold packages of several routes. Another route's is meant only when there is no other choice.
  const meantBy = (dependent: Found, root: string): Found[] => {
    const there = (byRoot.get(root) ?? []).filter((found) => found !== dependent && found.route !== "docker");
    const alike = there.filter(({ route }) => route === dependent.route);
    return alike.length > 0 ? alike : there;
  };
  return (start) => {
    const reached = new Set(start);
    for (const found of reached) {
      for (const root of found.pkg.dependencies) for (const next of meantBy(found, root)) reached.add(next);
    }
    return reached;
  };
}
