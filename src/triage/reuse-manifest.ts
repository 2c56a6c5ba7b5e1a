import { hash } from "node:crypto";
import { digestTree } from "../artifact/digest.js";
import { FileTree } from "../artifact/file-tree.js";
import { CHECKER_VERSION } from "../checker/checker.js";
import type { Manifest } from "../domain/manifest.js";
import { buildManifest, type ManifestOptions } from "../manifest/build-manifest.js";

/** Keeps manifests as the checker made them, with no name masked. */
export interface ManifestStore {
  recall(key: string): Promise<Manifest | undefined>;
  remember(key: string, manifest: Manifest): void;
}

/** The same bytes, options and checker always give the same manifest, so a stored one is as good as a new one. */
export async function manifestFor(tree: FileTree, options: ManifestOptions, store?: ManifestStore): Promise<Manifest> {
  if (store === undefined) return buildManifest(tree, options);
  const key = manifestKey(tree, options);
  const stored = await store.recall(key);
  if (stored) return stored;
  const manifest = buildManifest(tree, options);
  store.remember(key, manifest);
  return manifest;
}

/** Covers every option, whatever its name. Options must be JSON data or trees. */
function manifestKey(tree: FileTree, options: ManifestOptions): string {
  const inputs = JSON.stringify([CHECKER_VERSION, tree, options], (_, value) =>
    value instanceof FileTree ? identityOf(value) : value,
  );
  return hash("sha256", inputs);
}

/** The digest alone would confuse names that differ only in a lone surrogate, and says nothing of the packaging. */
function identityOf(tree: FileTree): string {
  const links = tree.symlinks.map((path) => tree.linkTarget(path));
  return hash("sha256", JSON.stringify([digestTree(tree), tree.packaging, tree.paths, links]));
}
