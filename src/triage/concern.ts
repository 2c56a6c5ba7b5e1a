import type { FileTree } from "../artifact/file-tree.js";
import { resolveLocation } from "../artifact/resolve-location.js";
import type { Concern } from "../checker/checker.js";
import type { Location } from "../domain/report.js";

/** Resolves the locations of one report's findings. Findings at the same place share one answer. */
export function concernFinder(
  tree: FileTree,
  scanRoot: string | undefined,
): (locations: readonly Location[]) => Concern {
  const known = new Map<string, Concern>();
  const resolve = (location: Location): Concern => {
    const key = `${location.kind}\0${location.base}\0${location.uri}\0${location.via}\0${location.path}`;
    let concern = known.get(key);
    if (concern === undefined) {
      const { files, resolved, member } = resolveLocation(tree, location, scanRoot);
      concern = { files, unresolved: resolved && files.length > 0 ? [] : [location.path], inArchive: member };
      known.set(key, concern);
    }
    return concern;
  };
  return (locations) => {
    const parts = [...new Set(locations.map(resolve))];
    if (parts.length === 1) return parts[0] as Concern;
    return {
      files: [...new Set(parts.flatMap(({ files }) => files))],
      unresolved: parts.flatMap(({ unresolved }) => unresolved),
      inArchive: parts.some(({ inArchive }) => inArchive),
    };
  };
}
