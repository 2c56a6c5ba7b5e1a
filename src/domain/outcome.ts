import { z } from "zod";

export const OUTCOMES = ["stands", "upheld", "dismissed", "refused", "not_reviewed"] as const;
export const outcomeSchema = z.enum(OUTCOMES);
export type Outcome = z.infer<typeof outcomeSchema>;

export const STANDING_CODES = [
  "installed",
  "no_file",
  "dependency",
  "history",
  "elsewhere",
  "install_unknown",
] as const;
export type StandingCode = (typeof STANDING_CODES)[number];

export const REFUSAL_CODES = [
  "installed",
  "unresolved_path",
  "install_unknown",
  "opaque_file",
  "live_secret",
  "not_a_placeholder",
  "reason_mismatch",
] as const;
export type RefusalCode = (typeof REFUSAL_CODES)[number];

export const NOT_REVIEWED_CODES = [
  "no_model",
  "model_unavailable",
  "model_invalid_answer",
  "budget_exhausted",
] as const;
export type NotReviewedCode = (typeof NOT_REVIEWED_CODES)[number];

export const outcomeCodeSchema = z.enum([...STANDING_CODES, ...REFUSAL_CODES, ...NOT_REVIEWED_CODES]);
export type OutcomeCode = z.infer<typeof outcomeCodeSchema>;

export const CODE_MEANINGS: Readonly<Record<OutcomeCode, string>> = {
  installed: "The file is installed.",
  no_file: "The finding concerns no file in the tree.",
  dependency: "The finding concerns a dependency of an installed package.",
  history: "The finding comes from version-control history.",
  elsewhere: "The file is outside the chosen installs, but another holds it and no reason to dismiss it fits.",
  unresolved_path: "The reported path does not name a file in the tree for certain.",
  install_unknown: "The checker could not prove that the file is left out of the install.",
  opaque_file: "The file is a binary or an archive, so nobody can read what it holds.",
  live_secret: "A scanner verified the secret, or it has a known provider's token format and is no placeholder.",
  not_a_placeholder: "The checker could not prove that the value is a placeholder.",
  reason_mismatch: "The reason does not fit what the file is or does.",
  no_model: "No model was asked.",
  model_unavailable: "The model could not be reached or loaded.",
  model_invalid_answer: "The model gave no usable answer.",
  budget_exhausted: "The run's budget was spent before this finding's turn.",
};
