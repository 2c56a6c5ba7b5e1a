import { joinPath, ROOT } from "../../artifact/paths.js";
import { TwokeyError } from "../../domain/errors.js";
import { ROUTES } from "../../domain/manifest.js";

/** What the caller says it really installs. An empty list narrows nothing. */
export interface Narrowing {
  readonly routes?: readonly string[] | undefined;
  /** Packages, each by its folder or its name. */
  readonly targets?: readonly string[] | undefined;
}

interface Named {
  readonly root: string;
  readonly name?: string | undefined;
}

const MAX_SUGGESTIONS = 10;

export function routeFilter({ routes = [] }: Narrowing): (route: string) => boolean {
  const stranger = routes.find((route) => !ROUTES.some((known) => known === route));
  if (stranger !== undefined) {
    const message = `${JSON.stringify(stranger)} is no route. The routes are ${ROUTES.join(", ")}`;
    throw new TwokeyError("invalid_input", message);
  }
  return (route) => routes.length === 0 || routes.includes(route);
}

/** Undefined when the caller named no targets. */
export function targetFilter(
  { targets = [] }: Narrowing,
  packages: readonly Named[],
): ((pkg: Named) => boolean) | undefined {
  if (targets.length === 0) return undefined;
  const matches = (target: string, { root, name }: Named): boolean =>
    target !== "" && (name === target || root === joinPath(ROOT, target.replaceAll("\\", "/")));
  const stranger = targets.find((target) => !packages.some((pkg) => matches(target, pkg)));
  if (stranger !== undefined) {
    throw new TwokeyError("invalid_input", `the target ${JSON.stringify(stranger)} ${matchesNoneOf(packages)}`);
  }
  return (pkg) => targets.some((target) => matches(target, pkg));
}

function matchesNoneOf(packages: readonly Named[]): string {
  const roots = [...new Set(packages.map(({ root }) => root))];
  if (roots.length === 0) return "matches no package: the chosen routes find none in the artifact";
  const more = roots.length > MAX_SUGGESTIONS ? ` and ${roots.length - MAX_SUGGESTIONS} more` : "";
  return `is the folder or name of no package. The chosen routes find: ${roots.slice(0, MAX_SUGGESTIONS).join(", ")}${more}`;
}
