import { posix } from "node:path";

/** Paths in a tree are relative, use "/", and have no dot segments. The tree itself is ".". */
export const ROOT = ".";

const TIDY = /^\.?[\w@+-][\w.@+-]*(?:\/\.?[\w@+-][\w.@+-]*)*$/;
const LONGEST_TIDY = 255;

/** True of most paths: short and relative, with no dot segment and no character that has a second meaning. */
export function isTidy(path: string): boolean {
  return path.length <= LONGEST_TIDY && TIDY.test(path);
}

export function parentOf(path: string): string {
  const slash = path.lastIndexOf("/");
  return slash < 0 ? ROOT : path.slice(0, slash);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function childOf(folder: string, name: string): string {
  return folder === ROOT ? name : `${folder}/${name}`;
}

/** Undefined when `relative` is absolute or climbs out of the tree. */
export function joinPath(folder: string, relative: string): string | undefined {
  if (relative.startsWith("/")) return undefined;
  const joined = posix.join(folder, relative);
  if (joined === ".." || joined.startsWith("../")) return undefined;
  return joined.endsWith("/") ? joined.slice(0, -1) : joined;
}

/** Whether `path` is `folder` or lies below it. */
export function isWithin(folder: string, path: string): boolean {
  if (folder === ROOT) return true;
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === "/");
}

/** `path` must be within `folder`. */
export function relativeTo(folder: string, path: string): string {
  if (folder === ROOT) return path;
  return path.slice(folder.length + 1) || ROOT;
}

/** The folders that hold `path`, nearest first, ending with the root. */
export function ancestorsOf(path: string): string[] {
  const folders: string[] = [];
  for (let folder = path; folder !== ROOT; ) {
    folder = parentOf(folder);
    folders.push(folder);
  }
  return folders;
}

/** In lower case, and empty when there is none. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") + 1 ? path.slice(dot + 1).toLowerCase() : "";
}
