import { type Artifact, openTrees } from "../artifact/open.js";
import type { Manifest } from "../domain/manifest.js";
import { Answers } from "../manifest/answers.js";
import { chooseInstalls } from "../manifest/build-manifest.js";
import { loadPolicy } from "../policy/load-policy.js";
import type { PolicyInput } from "../policy/schema.js";
import { maskManifest } from "../reports/run-masker.js";
import { type InstallOptions, installOptionsSchema, parseInput, withSelectors } from "./input.js";
import { surveyFor } from "./reuse-manifest.js";

export interface ManifestOptions extends InstallOptions {
  /** Supplies the names of docs, example and test folders. */
  readonly policy?: string | PolicyInput;
}

/** The checker alone: whether each file of the artifact is installed, outside or unknown, and why. */
export async function installManifest(artifact: Artifact, options: ManifestOptions = {}): Promise<Manifest> {
  const given = withSelectors(parseInput(installOptionsSchema, { ...options, artifact }));
  const policy = loadPolicy(given.policy);
  const { tree, published } = await openTrees(artifact, given.published);
  const answers = new Answers(await surveyFor(tree, { policy, published, targets: given.targets }), tree.paths);
  return maskManifest(answers.manifest(chooseInstalls(answers, tree, given)));
}
