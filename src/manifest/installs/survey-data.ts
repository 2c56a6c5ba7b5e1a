import type { Install, LeftOut, Step } from "../../domain/manifest.js";
import type { Answer, Link } from "../walk/evidence.js";

/**
 * Every install's answer for every file, as plain data. Any choice of installs is answered from it alone,
 * with the paths of the tree that it was made from.
 */
export interface Survey {
  readonly installs: readonly Surveyed[];
  readonly packages: readonly SurveyedPackage[];
  readonly steps: Link[];
  readonly answers: Answer[];
  readonly publishedOnly: string[];
}

export interface Surveyed {
  readonly install: Install;
  /** False for one that is listed only because the caller names it as a target. */
  readonly isUsual: boolean;
  /** Positions in `packages`. */
  readonly own: readonly number[];
  /** In threes and in order: a half-open range of the tree's paths, and the position of their answer. */
  readonly spans: readonly number[];
  /** The answer for the files between the spans. Without one they are outside, as the install does not refer to them. */
  readonly rest?: number;
  /** The position of the install that holds its answers, when they were worked out together. */
  readonly sameAs?: number;
}

export interface SurveyedPackage extends Omit<LeftOut, "why" | "byCaller"> {
  readonly isTarget: boolean;
  readonly dependencies: readonly number[];
  /** Why it is no install of its own. */
  readonly whyNot?: string;
}

export const NO_TARGET: Step = { rule: "no package is a target, so nothing can be ruled out" };
