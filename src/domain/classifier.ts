import { z } from "zod";
import type { NotReviewedCode } from "./outcome.js";
import type { Reason } from "./reason.js";
import type { Severity } from "./severity.js";

/** All that a classifier may see of a finding. Secrets are already masked. */
export interface Question {
  readonly id: string;
  readonly scanner: string;
  readonly ruleId: string;
  readonly severity: Severity;
  readonly message: string;
  readonly paths: string[];
  readonly line?: number;
  readonly snippet?: string;
}

export interface Answer {
  readonly id: string;
  readonly reason: Reason | null;
  readonly rationale?: string;
}

/** Findings that were not dismissed, for one rule at one severity. */
export interface RuleGroup {
  readonly scanner: string;
  readonly ruleId: string;
  readonly severity: Severity;
  readonly count: number;
  readonly paths: string[];
}

export const CONCERNS = ["none", "low", "medium", "high", "critical"] as const;
export const summarySchema = z.object({
  text: z.string(),
  concern: z.enum(CONCERNS).describe("The review's own scale. It is not the badge."),
});
export type Summary = z.infer<typeof summarySchema>;

/** Key 1. Its answers are validated whoever gives them, and never dismiss a finding alone. */
export interface Classifier {
  readonly id: string;
  classify(questions: Question[], signal: AbortSignal): Promise<Answer[]>;
  summarise?(remaining: RuleGroup[], signal: AbortSignal): Promise<Summary>;
}

/** A validated answer, or why there is none. */
export type Vote =
  { readonly reason: Reason | null; readonly rationale?: string } | { readonly failure: NotReviewedCode };

export const modelUsageSchema = z.object({
  model: z.string().nullable().describe("The classifier's id, or null when none was asked."),
  modelVersion: z.string().nullable().describe("The version that the model reported."),
  promptDigest: z.string().nullable(),
  calls: z.number().int(),
  cached: z.number().int().describe("Questions answered from the cache."),
  tokens: z.object({ input: z.number().int(), output: z.number().int() }),
  failures: z.array(
    z.object({
      kind: z.string().describe("Such as bad_key, model_not_found, rate_limited, timeout or invalid_answer."),
      message: z.string(),
      findings: z.number().int().describe("How many findings it left without an answer."),
      further: z.literal(true).optional().describe("Only questions for other installs than the chosen ones met it."),
    }),
  ),
});
export type ModelUsage = z.infer<typeof modelUsageSchema>;

/** One run's dealings with a classifier. No method rejects for a model's fault, and all can cross a thread. */
export interface Review {
  /** One vote for each question, in the same order. */
  vote(questions: Question[]): Promise<Vote[]>;
  summarise(remaining: RuleGroup[]): Promise<Summary | null>;
  usage(): Promise<ModelUsage>;
}
