import type { Location } from "../domain/report.js";
import type { FileTree } from "./file-tree.js";
import { resolveLocation } from "./resolve-location.js";
import { asFolder, segmentsOf } from "./spellings.js";

const SAMPLED = 200;
const DEEPEST_ROOT = 30;

/** The scan root under which most of these paths would resolve. It is only ever suggested, never applied. */
export function suggestScanRoot(
  tree: FileTree,
  unresolved: readonly Location[],
  scanRoot?: string,
): { scanRoot: string; mended: number } | undefined {
  const current = scanRoot === undefined ? undefined : asFolder(scanRoot);
  const byPlace = new Map<string, { location: Location; count: number }>();
  for (const location of unresolved) {
    const place = [location.kind, location.base, location.path].join("\0");
    byPlace.set(place, { location, count: (byPlace.get(place)?.count ?? 0) + 1 });
  }
  const places = [...byPlace.values()];
  const mends = (location: Location, root: string): boolean => resolveLocation(tree, location, root).resolved;
  const votes = new Map<string, number>();
  const stride = Math.ceil(places.length / SAMPLED);
  for (const { location } of places.filter((_, index) => index % stride === 0)) {
    for (const root of prefixesOf(location)) {
      if (root !== current && mends(location, root)) votes.set(root, (votes.get(root) ?? 0) + 1);
    }
  }
  // The shorter of two equal roots leaves more of each path to match by more than chance.
  const [best] = [...votes].sort(([a, forA], [b, forB]) => forB - forA || a.length - b.length)[0] ?? [];
  if (best === undefined) return undefined;
  const mended = places.reduce((sum, { location, count }) => sum + (mends(location, best) ? count : 0), 0);
  return mended * 2 >= unresolved.length ? { scanRoot: best, mended } : undefined;
}

/** Each folder that the path leads through. Any path at all would be "mended" as its own root. */
function prefixesOf({ kind, base, path }: Location): string[] {
  if (kind === "go-package") return [];
  const full = asFolder(base === undefined ? path : `${base}/${path}`);
  const segments = segmentsOf(full).slice(0, -1).slice(0, DEEPEST_ROOT);
  const start = full.startsWith("/") ? "/" : "";
  return [start || ".", ...segments.map((_, index) => start + segments.slice(0, index + 1).join("/"))];
}
