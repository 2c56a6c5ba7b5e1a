import type { FileTree } from "../artifact/file-tree.js";
import type { Manifest } from "../domain/manifest.js";
import { Answers } from "./answers.js";
import { type Narrowing, narrowInstalls } from "./installs/narrowing.js";
import type { Survey } from "./installs/survey-data.js";
import { type SurveyOptions, surveyTree } from "./survey.js";

export interface ManifestOptions extends Narrowing, SurveyOptions {}

/** Says of every file whether it is installed, outside or unknown, in the order of `tree.paths`. */
export function buildManifest(tree: FileTree, options: ManifestOptions): Manifest {
  const survey = surveyTree(tree, options);
  return new Answers(survey, tree.paths).manifest(chooseInstalls(survey, tree, options));
}

/** A published archive is one package of one route, so there is nothing to narrow, but a misspelt route is an error. */
export function chooseInstalls({ installs }: Survey, tree: FileTree, { routes, targets }: Narrowing): number[] {
  const narrowed = narrowInstalls(installs, { routes, targets: tree.packaging ? [] : targets });
  return tree.packaging ? [0] : narrowed;
}
