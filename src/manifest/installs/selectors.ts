import { joinPath, ROOT } from "../../artifact/paths.js";
import { TwokeyError } from "../../domain/errors.js";
import type { Install } from "../../domain/manifest.js";
import { packageKey } from "../../domain/package-url.js";

type Selectable = Pick<Install, "id" | "route" | "root" | "name" | "purl">;

const MAX_LISTED = 30;

/** The positions, in order, of the installs that any of the selectors takes. One that takes none is an error. */
export function selectInstalls(installs: readonly Selectable[], selectors: readonly string[]): number[] {
  const taken = new Set(
    selectors.flatMap((selector) => {
      const matches = matchesOf(installs, selector.trim());
      if (matches.length > 0) return matches;
      throw new TwokeyError("invalid_input", `${JSON.stringify(selector)} matches no install. ${listing(installs)}`);
    }),
  );
  return installs.flatMap((install, at) => (taken.has(install) ? at : []));
}

function matchesOf(installs: readonly Selectable[], selector: string): Selectable[] {
  if (/^pkg\s*:/i.test(selector)) return withPackageUrl(installs, selector);
  const [, word = "", place] = /^([^:]*)(?::(.*))?$/s.exec(selector) ?? [];
  const onRoute = installs.filter(({ route }) => route === word.trim().toLowerCase());
  if (place === undefined) return onRoute;
  const isAt = (root: string, typed: string): boolean =>
    root === typed || (typed.trim() !== "" && root === joinPath(ROOT, typed.trim().replaceAll("\\", "/")));
  const inFolder = onRoute.filter(({ root }) => isAt(root, place));
  const mark = place.lastIndexOf("#");
  if (inFolder.length > 0 || mark < 0) return inFolder;
  return onRoute.filter(({ root, name }) => isAt(root, place.slice(0, mark)) && name === place.slice(mark + 1).trim());
}

function withPackageUrl(installs: readonly Selectable[], selector: string): Selectable[] {
  let key: string;
  try {
    key = packageKey(selector.replace(/\s+/g, ""));
  } catch (error) {
    const message = `${JSON.stringify(selector)} is no package URL (${(error as Error).message}). ${listing(installs)}`;
    throw new TwokeyError("invalid_input", message);
  }
  const named = installs.filter(({ purl }) => purl !== undefined && packageKey(purl) === key);
  // Unless the tree ties an image's name to a Dockerfile, any of them may build it.
  return named.length === 0 && key.startsWith("oci/") ? installs.filter(({ route }) => route === "docker") : named;
}

export function listing(installs: readonly Selectable[]): string {
  if (installs.length === 0) return "The artifact has none";
  const names = installs.slice(0, MAX_LISTED).map(({ id, purl }) => (purl ? `${id} (${purl})` : id));
  const more = installs.length > MAX_LISTED ? ` and ${installs.length - MAX_LISTED} more` : "";
  return `The installs are ${names.join(", ")}${more}`;
}
