import { nameOf, parentOf } from "../../artifact/paths.js";
import type { FolderNames } from "../../domain/manifest.js";

export function isSideFolder(folders: FolderNames, name: string): boolean {
  return folders.docs.includes(name) || folders.examples.includes(name) || folders.tests.includes(name);
}

/** The name of the outermost docs, example or test folder that holds `path`. */
export function sideFolderAbove(folders: FolderNames, path: string): string | undefined {
  return parentOf(path)
    .split("/")
    .find((name) => isSideFolder(folders, name));
}

/** Why a package at `root` is no target, unless one depends on it. */
export function whyAside(folders: FolderNames, root: string, unpublishable: boolean): string | undefined {
  const above = sideFolderAbove(folders, root);
  if (above !== undefined) return `it lies below ${above}/ and no target depends on it`;
  if (!unpublishable || !isSideFolder(folders, nameOf(root))) return undefined;
  return `it is an unpublishable ${nameOf(root)}/ folder and no target depends on it`;
}
