import type { FileTree } from "../artifact/file-tree.js";
import { TwokeyError } from "../domain/errors.js";
import type { Manifest } from "../domain/manifest.js";
import { Answers } from "./answers.js";
import { type Narrowing, narrowInstalls } from "./installs/narrowing.js";
import { listing, selectInstalls } from "./installs/selectors.js";
import { type SurveyOptions, surveyTree } from "./survey.js";

export interface ManifestOptions extends Narrowing, SurveyOptions {}

/** Says of every file whether it is installed, outside or unknown, in the order of `tree.paths`. */
export function buildManifest(tree: FileTree, options: ManifestOptions): Manifest {
  const answers = new Answers(surveyTree(tree, options), tree.paths);
  return answers.manifest(chooseInstalls(answers, tree, options));
}

/** Selectors, routes and targets each narrow what the others leave. */
export function chooseInstalls(answers: Answers, tree: FileTree, { installs, routes, targets }: Narrowing): number[] {
  const narrowed = narrowInstalls(answers.survey.installs, { routes, targets: tree.packaging ? [] : targets });
  // A published archive is one package of one route, so there is nothing to narrow, but a misspelt route is an error.
  const left = new Set(tree.packaging ? [0] : narrowed);
  if (!installs?.length) return [...left];
  const chosen = selectInstalls(answers.installs, installs).filter((install) => left.has(install));
  if (chosen.length > 0) return chosen;
  const message = `the routes or targets leave none of the chosen installs. ${listing(answers.installs)}`;
  throw new TwokeyError("invalid_input", message);
}
