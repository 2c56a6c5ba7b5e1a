import { ancestorsOf, isWithin, joinPath } from "../../../artifact/paths.js";
import type { Ledger } from "../../effects/ledger.js";
import { openedPaths } from "../../effects/opened-paths.js";
import { TOP } from "../../effects/text.js";
import { whereIs } from "./path-text.js";

export interface Reached {
  readonly path: string;
  /** Whether the code names exactly this path. */
  readonly certain: boolean;
}

/**
 * The paths that a text may stand for. `crate` is the root of the package being built. With `read`, the text is
 * known to be opened, so one that cannot be placed stands for the whole package.
 */
export function pathsOf(
  text: string,
  cwd: string,
  crate: string,
  read: boolean,
  { tree }: Pick<Ledger, "tree">,
): Reached[] {
  const location = whereIs(text, cwd);
  // From a linked folder, a path that seems to leave the tree may not.
  if (location === undefined) {
    const real = tree.realPath(cwd) ?? cwd;
    return real === cwd ? [] : pathsOf(text, real, crate, read, { tree });
  }
  if (location.kind === "adrift") {
    // A computed base is most often the package or a folder above it, such as the workspace.
    const guesses = [crate, ...ancestorsOf(crate)].flatMap((base) => {
      const path = joinPath(base, location.ending);
      return path === undefined || isWithin(path, base) ? [] : [path];
    });
    return [...guesses, ...(read && location.guessed ? [crate] : [])].map((path) => ({ path, certain: false }));
  }
  const anchored = text.startsWith(TOP);
  // A message or a flag with a variable in it is no path.
  if (!read && !anchored && location.open && location.path === cwd) return [];
  const spelled = anchored ? openedPaths(tree, ".", `./${text.slice(TOP.length)}`) : openedPaths(tree, cwd, text);
  // A name may hold what looks like a wildcard, as `[id].html` does.
  if (location.open && !spelled.some((path) => tree.kind(path))) return [{ path: location.path, certain: false }];
  return spelled.map((path) => ({ path, certain: read }));
}
