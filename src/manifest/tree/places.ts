import { childOf, parentOf, ROOT } from "../../artifact/paths.js";
import type { Tree } from "./tree.js";

/** A file, link or folder that a path leads to or through. */
export interface Place {
  readonly path: string;
  /** The last link on the way. */
  readonly link?: string | undefined;
  /** Why the path may not lead here after all. */
  readonly doubt?: string | undefined;
  /** A link that is only passed through. */
  readonly passed?: boolean;
}

/** The segments still to go. Walks that branch share their tails. */
interface Ahead {
  readonly segment: string;
  readonly rest: Ahead | undefined;
}

interface Walk extends Place {
  readonly ahead: Ahead | undefined;
  readonly hops: number;
}

const MAX_HOPS = 40;
const MAX_STEPS = 2000;
export const TWIN = "differs only in letter case or Unicode form";
const REENTRY = "leaves the tree, and may come back in";

/** Wherever a path can lead, on any kind of disk and whatever the tree's own folder is called. */
export function placesOf(tree: Tree, path: string): Place[] {
  const { twins } = tree;
  if (!twins.mayCrossLink(path)) {
    const others = twins.of(path).map((twin) => ({ path: twin, doubt: TWIN }));
    return tree.kind(path) ? [{ path }, ...others] : others;
  }
  const places: Place[] = [];
  const walks: Walk[] = [{ path: ROOT, ahead: prepend(path, undefined), hops: 0 }];
  let steps = 0;

  const enter = (walk: Walk): void => {
    const target = tree.linkTarget(walk.path);
    if (target === undefined) {
      walks.push(walk);
      return;
    }
    places.push({ path: walk.path, link: walk.link, doubt: walk.doubt, passed: true });
    if (walk.hops >= MAX_HOPS) return;
    steps += target.length >> 4;
    const hop = {
      ...walk,
      path: parentOf(walk.path),
      link: walk.path,
      ahead: prepend(target, walk.ahead),
      hops: walk.hops + 1,
    };
    walks.push(...(target.startsWith("/") ? reentries(hop) : [hop]));
  };
  for (let walk = walks.pop(); walk !== undefined; walk = walks.pop()) {
    if (++steps + walks.length > MAX_STEPS)
      return [...places, { path: ROOT, doubt: "has too many spellings to follow" }];
    if (walk.ahead === undefined) {
      if (tree.kind(walk.path)) places.push(walk);
      continue;
    }
    const { segment, rest: ahead } = walk.ahead;
    if (segment !== "..") {
      const next = childOf(walk.path, segment);
      for (const twin of twins.of(next)) enter({ ...walk, path: twin, ahead, doubt: TWIN });
      enter({ ...walk, path: next, ahead });
    } else if (walk.path === ROOT) walks.push(...reentries(walk));
    else walks.push({ ...walk, path: parentOf(walk.path), ahead });
  }
  return places;
}

function prepend(path: string, rest: Ahead | undefined): Ahead | undefined {
  const segments = path.split("/").filter((segment) => segment !== "" && segment !== ".");
  return segments.reduceRight<Ahead | undefined>((tail, segment) => ({ segment, rest: tail }), rest);
}

/** `../../project/docs` is `docs` when the tree is checked out as `project`. */
function reentries(walk: Walk): Walk[] {
  const walks: Walk[] = [];
  for (let ahead = walk.ahead; ahead?.rest && walks.length <= MAX_STEPS; ahead = ahead.rest) {
    if (ahead.segment !== ".." && ahead.rest.segment !== "..")
      walks.push({ ...walk, path: ROOT, ahead: ahead.rest, doubt: REENTRY });
  }
  return walks;
}
