import { posix } from "node:path";
import { Unreadable } from "../../../tree/budget.js";
import type { JsonObject } from "../../../tree/jsonc.js";

/** The files that `bin` names, cleaned as the packers clean them. */
export function binPaths({ bin }: JsonObject): string[] {
  const targets: unknown[] = typeof bin === "object" && bin !== null ? Object.values(bin) : [bin];
  return targets.flatMap((target) => (typeof target === "string" && cleanPath(target)) || []);
}

/** A path that cannot leave the package, whatever its separators. */
export function cleanPath(path: string): string {
  return posix.join("/", path.replace(/[\\:]/g, "/")).slice(1);
}

/** Undefined when there is no `files` field. */
export function filesField({ files }: JsonObject): readonly string[] | undefined {
  if (!files) return undefined;
  if (Array.isArray(files) && files.every((entry) => typeof entry === "string")) return files;
  throw new Unreadable("the files field of package.json is not a list of strings");
}
