import type { FileTree } from "../artifact/file-tree.js";
import { childOf, parentOf, ROOT } from "../artifact/paths.js";
import type { Twins } from "./twins.js";

/** A file, link or folder that a path leads to or through. */
export interface Place {
  readonly path: string;
  /** The last link on the way. */
  readonly link?: string;
  /** Why the path may not lead here after all. */
  readonly doubt?: string;
  /** A link that is only passed through. */
  readonly passed?: boolean;
}

interface Walk extends Place {
  /** The segments still to go, last first. */
  readonly ahead: string[];
}

const MAX_HOPS = 40;
const MAX_WALKS = 1000;
export const TWIN = "differs only in letter case or Unicode form";
const REENTRY = "leaves the tree, and may come back in";

/** Wherever a path can lead, on any kind of disk and whatever the tree's own folder is called. */
export function placesOf(tree: FileTree, twins: Twins, path: string): Place[] {
  if (tree.symlinks.length === 0) {
    const others = twins.of(path).map((twin) => ({ path: twin, doubt: TWIN }));
    return tree.kind(path) ? [{ path }, ...others] : others;
  }
  const places: Place[] = [];
  const walks: Walk[] = [{ path: ROOT, ahead: path.split("/").reverse() }];
  const started = new Set<string>();
  const branch = (walk: Walk): void => {
    const key = `${walk.path}\0${walk.ahead.join("/")}`;
    if (!started.has(key)) walks.push(walk);
    started.add(key);
  };
  for (const walk of walks) {
    if (walks.length > MAX_WALKS) return [{ path: ROOT, doubt: "has too many spellings to follow" }];
    places.push(...stepThrough(tree, twins, walk, branch));
  }
  return places;
}

function* stepThrough(tree: FileTree, twins: Twins, walk: Walk, branch: (walk: Walk) => void): Generator<Place> {
  let { path, link } = walk;
  const { ahead, doubt } = walk;
  let hops = 0;
  for (let segment = ahead.pop(); segment !== undefined; segment = ahead.pop()) {
    if (segment === "" || segment === ".") continue;
    if (segment === "..") {
      if (path === ROOT) return reenter(ahead, link, branch);
      path = parentOf(path);
      continue;
    }
    const next = childOf(path, segment);
    for (const twin of twins.of(next)) {
      const name = twin.slice(twin.lastIndexOf("/") + 1);
      branch({ path: parentOf(twin), link, doubt: TWIN, ahead: [...ahead, name] });
    }
    const target = tree.linkTarget(next);
    if (target === undefined) {
      path = next;
      continue;
    }
    yield { path: next, link, doubt, passed: true };
    link = next;
    if (++hops > MAX_HOPS) return;
    ahead.push(...target.split("/").reverse());
    if (target.startsWith("/")) return reenter(ahead, link, branch);
  }
  if (tree.kind(path)) yield { path, link, doubt };
}

/** `../../project/docs` is `docs` when the tree is checked out as `project`. */
function reenter(ahead: readonly string[], link: string | undefined, branch: (walk: Walk) => void): void {
  const names = ahead.filter((segment) => segment !== "" && segment !== "." && segment !== "..");
  for (let kept = 1; kept < names.length; kept++) {
    branch({ path: ROOT, link, doubt: REENTRY, ahead: names.slice(0, kept) });
  }
}
