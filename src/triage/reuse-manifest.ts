import { hash } from "node:crypto";
import { digestTree } from "../artifact/digest.js";
import { FileTree } from "../artifact/file-tree.js";
import { CHECKER_VERSION } from "../checker/checker.js";
import { pathRulesOf } from "../checker/roles.js";
import type { Survey } from "../manifest/installs/survey-data.js";
import { type SurveyOptions, surveyTree } from "../manifest/survey.js";
import { digestPolicy } from "../policy/load-policy.js";
import type { Policy } from "../policy/schema.js";

export type { Survey };

/** Keeps surveys as the checker made them, with no name masked. One serves every choice of installs. */
export interface ManifestStore {
  recall(key: string): Promise<Survey | undefined>;
  remember(key: string, survey: Survey): void;
}

/** All that a survey depends on, beside the tree and the checker. */
interface SurveyInputs extends Pick<SurveyOptions, "published" | "targets"> {
  readonly policy: Policy;
}

/** The same bytes, inputs and checker always give the same survey, so a stored one is as good as a new one. */
export async function surveyFor(tree: FileTree, inputs: SurveyInputs, store?: ManifestStore): Promise<Survey> {
  const { policy, ...options } = inputs;
  const { rolesOf } = pathRulesOf(policy);
  const fromPolicy = { folders: policy.folders, hasRole: (path: string): boolean => rolesOf(path).length > 0 };
  const make = (): Survey => surveyTree(tree, { ...options, ...fromPolicy });
  if (store === undefined) return make();
  const key = surveyKey(tree, inputs);
  const stored = await store.recall(key);
  if (stored) return stored;
  const survey = make();
  store.remember(key, survey);
  return survey;
}

/** Covers every input, whatever its name. Inputs must be JSON data or trees. */
function surveyKey(tree: FileTree, { policy, ...options }: SurveyInputs): string {
  const inputs = JSON.stringify(["survey", CHECKER_VERSION, tree, digestPolicy(policy), options], (_, value) =>
    value instanceof FileTree ? identityOf(value) : value,
  );
  return hash("sha256", inputs);
}

/** The digest alone would confuse names that differ only in a lone surrogate, and says nothing of the packaging. */
function identityOf(tree: FileTree): string {
  const links = tree.symlinks.map((path) => tree.linkTarget(path));
  return hash("sha256", JSON.stringify([digestTree(tree), tree.packaging, tree.paths, links]));
}
