import type { FileTree } from "../artifact/file-tree.js";
import { resolveLocation } from "../artifact/resolve-location.js";
import type { Concern } from "../checker/checker.js";
import { TwokeyError } from "../domain/errors.js";
import type { Limits } from "../domain/limits.js";
import type { Location } from "../domain/report.js";

const FILES_FOR_EACH_FINDING = 10;

/** Counts files against what a run may name, and throws past that. */
export type FileCounter = (files: number) => void;

/** A finding on a folder is checked against all its files and lists them, so a small report could ask for endless work. */
export function fileCounter(limits: Limits): FileCounter {
  const most = Math.max(limits.files, limits.findings) * FILES_FOR_EACH_FINDING;
  let counted = 0;
  return (files) => {
    counted += files;
    if (counted <= most) return;
    throw new TwokeyError(
      "limit_exceeded",
      `the findings name more than ${most} files in all, since they name folders`,
    );
  };
}

/** Resolves the locations of one report's findings. Findings at the same place share one answer. */
export function concernFinder(
  tree: FileTree,
  scanRoot: string | undefined,
  count: FileCounter,
): (locations: readonly Location[]) => Concern {
  const known = new Map<string, Concern>();
  const resolve = (location: Location): Concern => {
    const { kind, base, uri, via, path } = location;
    const isPlain = kind === "file" && base === undefined && !uri && !path.includes("\0");
    const key = isPlain ? path : `${kind}\0${base}\0${uri}\0${via}\0${path}`;
    let concern = known.get(key);
    if (concern === undefined) {
      const { files, resolved, member } = resolveLocation(tree, location, scanRoot);
      concern = { files, unresolved: resolved && files.length > 0 ? [] : [location.path], inArchive: member };
      known.set(key, concern);
    }
    count(concern.files.length);
    return concern;
  };
  return (locations) => {
    const parts = locations.length === 1 ? locations.map(resolve) : [...new Set(locations.map(resolve))];
    if (parts.length === 1) return parts[0] as Concern;
    return {
      files: [...new Set(parts.flatMap(({ files }) => files))],
      unresolved: parts.flatMap(({ unresolved }) => unresolved),
      inArchive: parts.some(({ inArchive }) => inArchive),
    };
  };
}
