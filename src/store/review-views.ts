import { z } from "zod";
import { assessmentSchema, findingSchema, remarkSchema } from "../domain/finding.js";
import { reasonSchema } from "../domain/reason.js";
import { severitySchema } from "../domain/severity.js";
import { subjectSchema } from "../domain/subject.js";
import { MAX_PAGE_SIZE } from "./paging.js";
import { type DecisionFilter, decisionSchema } from "./views.js";

const count = z.number().int();

export const REMARK_KINDS = ["reinstatement", "withdrawal", "assessment", "annotation"] as const;
export type RemarkKind = (typeof REMARK_KINDS)[number];

export const actSchema = remarkSchema.extend({
  kind: z.enum(REMARK_KINDS),
  verdict: assessmentSchema.shape.verdict.optional(),
  runId: z.string(),
  findings: z.array(z.string()).describe("The ids of the findings that it was made on."),
});
/** One record: what a person did to one or more findings of a run. */
export type Act = z.infer<typeof actSchema>;

export const listedActSchema = actSchema.extend({
  subject: subjectSchema.optional(),
  first: findingSchema
    .pick({ ruleId: true, path: true, line: true, files: true })
    .optional()
    .describe("The first of its findings. Missing once the run is pruned."),
});
export type ListedAct = z.infer<typeof listedActSchema>;

export interface RemarkFilter extends Pick<DecisionFilter, "artifact" | "from" | "to"> {
  readonly kind?: RemarkKind | undefined;
  /** A token's name. */
  readonly by?: string | undefined;
}

export const inboxItemSchema = z.object({
  runId: z.string(),
  createdAt: z.string(),
  subject: subjectSchema.optional(),
  appeals: count,
  criticals: count.describe("Critical findings that count, and that nobody has assessed."),
  findings: z.array(findingSchema).describe("The first ten, appeals first."),
});
export type InboxItem = z.infer<typeof inboxItemSchema>;

const text = z.string().max(1000).optional();
export const sampleRequestSchema = z.strictObject({
  size: count.min(1).max(MAX_PAGE_SIZE).default(20),
  filter: z
    .strictObject({
      reason: reasonSchema.optional(),
      rule: text,
      scanner: text,
      model: text,
      artifact: text,
      install: text,
      overall: z.boolean().optional(),
      from: text,
      to: text,
      severity: severitySchema.optional(),
      narrowed: z.boolean().optional().describe("Whether the dismissal holds only for some installs."),
    })
    .default({}),
  spread: z
    .array(z.enum(["rule", "artifact"]))
    .max(2)
    .default([])
    .describe("Draws equally from each rule, artifact or pair of them, and not equally from all dismissals."),
});
export type SampleRequest = z.infer<typeof sampleRequestSchema>;

export const markSchema = remarkSchema
  .pick({ by: true, at: true, note: true })
  .extend({ verdict: z.enum(["right", "wrong"]) });
export type Mark = z.infer<typeof markSchema>;

export const sampleSummarySchema = sampleRequestSchema
  .extend({
    id: z.string(),
    createdAt: z.string(),
    drawnBy: z.string(),
    population: count.describe("How many dismissals matched."),
    drawn: count,
    marked: count,
    wrong: count,
    rate: z.number().nullable().describe("The wrong share of the population, estimated from the marked items."),
    upperBound: z.number().describe("Of that share, one-sided at 95%. Unmarked items count as wrong."),
    drawnBound: z
      .number()
      .describe("The same bound on the wrong share when dismissals are weighted as the draw weights them."),
  })
  .strip();
export type SampleSummary = z.infer<typeof sampleSummarySchema>;

export const sampleItemSchema = decisionSchema.extend({
  item: count.describe("Its number in the sample, from 1."),
  mark: markSchema.optional(),
});
export type SampleItem = z.infer<typeof sampleItemSchema>;

/** `items` lacks those whose run was pruned. */
export type Sample = SampleSummary & { items: SampleItem[] };
