import { type Artifact, openTrees } from "../artifact/open.js";
import type { Manifest } from "../domain/manifest.js";
import { buildManifest } from "../manifest/build-manifest.js";
import { loadPolicy } from "../policy/load-policy.js";
import type { PolicyInput } from "../policy/schema.js";
import { maskNames } from "../reports/run-masker.js";
import { type InstallOptions, installOptionsSchema, parseInput } from "./input.js";

export interface ManifestOptions extends InstallOptions {
  /** Supplies the names of docs, example and test folders. */
  readonly policy?: string | PolicyInput;
}

/** The checker alone: whether each file of the artifact is installed, outside or unknown, and why. */
export async function installManifest(artifact: Artifact, options: ManifestOptions = {}): Promise<Manifest> {
  const { routes, targets, published: archives, policy } = parseInput(installOptionsSchema, { ...options, artifact });
  const { folders } = loadPolicy(policy);
  const { tree, published } = await openTrees(artifact, archives);
  return maskNames(buildManifest(tree, { folders, routes, targets, published }));
}
