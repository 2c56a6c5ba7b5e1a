import { ancestorsOf } from "../../artifact/paths.js";
import { remember } from "../tree/remember.js";
import type { Found } from "./route.js";

/** Gives the packages that one depends on directly. */
export function dependencyFinder(all: readonly Found[]): (dependent: Found) => Found[] {
  const byRoot = new Map<string, Found[]>();
  for (const found of all) remember(byRoot, found.pkg.root, () => []).push(found);

  // A folder can hold packages of several routes. Another route's is meant only when there is no other choice.
  const meantBy = (dependent: Found, root: string): Found[] => {
    const there = (byRoot.get(root) ?? []).filter(
      (found) => found !== dependent && !found.pkg.hosted && !found.pkg.addsOnly,
    );
    const alike = there.filter(({ route }) => route === dependent.route);
    // A marketplace lists a folder, whatever it holds.
    if (dependent.route === "plugin") return there;
    if (alike.length > 0) return alike;
    const built = there.filter(({ route }) => isBuilding(route) || ["maven", "gradle", "nuget"].includes(route));
    return built.length > 0 ? built : there;
  };
  const known = new Map<Found, Found[]>();
  return (found) => remember(known, found, () => found.pkg.dependencies.flatMap((root) => meantBy(found, root)));
}

/** These, with all that they lead to at any depth. It goes only as far as it is asked. */
export function* closureOf<T>(start: Iterable<T>, next: (item: T) => Iterable<T>): Generator<T> {
  const reached = new Set(start);
  for (const item of reached) {
    yield item;
    for (const other of next(item)) reached.add(other);
  }
}

/** Whether a route's packages are built from source. */
export function isBuilding(route: string): boolean {
  return ["npm", "python", "cargo", "go"].includes(route);
}

/** The nearest folder at or above `root` with a package that can have built what the tree does not hold. */
export function nearestBuilder(packages: readonly Found[], root: string): string | undefined {
  const builders = new Set(packages.filter(({ route }) => isBuilding(route)).map(({ pkg }) => pkg.root));
  return [root, ...ancestorsOf(root)].find((folder) => builders.has(folder));
}
