import { joinPath, ROOT } from "../../artifact/paths.js";
import { TwokeyError } from "../../domain/errors.js";
import { ROUTES } from "../../domain/manifest.js";
import type { Surveyed } from "./survey-data.js";

/** What the caller says it really installs. An empty list narrows nothing. */
export interface Narrowing {
  /** Selectors: ids, routes or package URLs. */
  readonly installs?: readonly string[] | undefined;
  readonly routes?: readonly string[] | undefined;
  /** Packages, each by its folder or its name. */
  readonly targets?: readonly string[] | undefined;
}

interface Named {
  readonly root: string;
  readonly name?: string | undefined;
}

const MAX_SUGGESTIONS = 10;

function routeFilter({ routes = [] }: Narrowing): (route: string) => boolean {
  const stranger = routes.find((route) => !ROUTES.some((known) => known === route));
  if (stranger !== undefined) {
    const message = `${JSON.stringify(stranger)} is no route. The routes are ${ROUTES.join(", ")}`;
    throw new TwokeyError("invalid_input", message);
  }
  return (route) => routes.length === 0 || routes.includes(route);
}

export function isTarget(target: string, { root, name }: Named): boolean {
  return target !== "" && (name === target || root === joinPath(ROOT, target.replaceAll("\\", "/")));
}

/** The positions of the installs that routes and targets leave. */
export function narrowInstalls(installs: readonly Surveyed[], narrowing: Narrowing): number[] {
  const { targets = [] } = narrowing;
  const isWanted = routeFilter(narrowing);
  const onRoute = installs.filter(({ install }) => isWanted(install.route));
  const stranger = targets.find((target) => !onRoute.some(({ install }) => isTarget(target, install)));
  if (stranger !== undefined) {
    const others = matchesNoneOf(onRoute.map(({ install }) => install));
    throw new TwokeyError("invalid_input", `the target ${JSON.stringify(stranger)} ${others}`);
  }
  const named = onRoute.filter(({ install, isUsual }) =>
    targets.length > 0 ? targets.some((target) => isTarget(target, install)) : isUsual,
  );
  // A launch command at the root of the tree or of a target may start that target.
  const hosts = new Set([ROOT, ...named.map(({ install }) => install.root)]);
  const launches = onRoute.filter(
    ({ install, isUsual }) => install.route === "launch" && isUsual && hosts.has(install.root),
  );
  const chosen = new Set([...named, ...launches]);
  return installs.flatMap((each, index) => (chosen.has(each) ? index : []));
}

function matchesNoneOf(packages: readonly Named[]): string {
  const roots = [...new Set(packages.map(({ root }) => root))];
  if (roots.length === 0) return "matches no package: the chosen routes find none in the artifact";
  const more = roots.length > MAX_SUGGESTIONS ? ` and ${roots.length - MAX_SUGGESTIONS} more` : "";
  return `is the folder or name of no package. The chosen routes find: ${roots.slice(0, MAX_SUGGESTIONS).join(", ")}${more}`;
}
