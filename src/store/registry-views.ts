import { z } from "zod";
import { findingSchema } from "../domain/finding.js";
import type { Outcome } from "../domain/outcome.js";
import { countsSchema } from "../domain/result.js";
import { type Badge, badgeSchema, scoreSchema } from "../domain/score.js";
import type { Severity } from "../domain/severity.js";
import { subjectSchema } from "../domain/subject.js";
import { afterReviewSchema, jobSchema, type Paging, runSummarySchema } from "./views.js";

export const listedRunSchema = runSummarySchema.extend({ afterReview: afterReviewSchema });
export type ListedRun = z.infer<typeof listedRunSchema>;

export const artifactSchema = listedRunSchema.omit({ id: true }).extend({
  name: z.string(),
  version: z.string().nullable(),
  badge: badgeSchema,
  runId: z.string(),
});
/** An artifact, with the fields of its current run. */
export type Artifact = z.infer<typeof artifactSchema>;

export interface ArtifactQuery extends Paging {
  /** A part of the name, the current version or the package URL. */
  readonly search?: string | undefined;
  readonly badge?: Badge | undefined;
  /** By name unless given. */
  readonly sort?: "name" | "recent" | undefined;
}

export const foundSchema = z.object({ runId: z.string(), subject: subjectSchema, finding: findingSchema });
export type Found = z.infer<typeof foundSchema>;

export interface FindingSearch extends Paging {
  readonly rule?: string | undefined;
  readonly severity?: Severity | undefined;
  readonly outcome?: Outcome | undefined;
}

const eventOf = <Type extends string, Data extends z.ZodRawShape>(type: Type, data: Data) =>
  z.object({ id: z.number().int(), type: z.literal(type), timestamp: z.string(), data: z.object(data) });
const ofRun = { id: z.string().describe("The run's."), subject: subjectSchema.optional() };
const ofAct = { ...ofRun, findings: z.array(z.string()), by: z.string() };

export const eventSchema = z.discriminatedUnion("type", [
  eventOf("run.completed", {
    ...ofRun,
    score: scoreSchema,
    counts: countsSchema,
    current: z.boolean().describe("Whether it became its artifact's current run."),
    record: z.string(),
  }),
  eventOf("job.failed", { id: z.string(), submittedBy: z.string(), error: jobSchema.shape.error.unwrap() }),
  eventOf("badge.changed", { ...ofRun, from: badgeSchema, to: badgeSchema }),
  eventOf("finding.reinstated", ofAct),
  eventOf("finding.withdrawn", ofAct),
  eventOf("finding.appealed", ofAct),
]);
export type FeedEvent = z.infer<typeof eventSchema>;
export const eventTypeSchema = z.enum(eventSchema.options.map(({ shape }) => shape.type.value));

export interface EventQuery extends Paging {
  /** The id of the last event that was handled. */
  readonly after?: number | undefined;
  readonly type?: FeedEvent["type"] | undefined;
}

export const webhookRequestSchema = z.strictObject({
  url: z
    .string()
    .max(2000)
    .regex(/^https?:\/\/[^\s/@?#\\]+(?:[/?]\S*)?$/, "must be an http(s) address with no user or password")
    .refine((url) => URL.canParse(url), "is no address"),
  types: z.array(eventTypeSchema).min(1).max(20).optional().describe("All of them, unless given."),
});
export type WebhookRequest = z.infer<typeof webhookRequestSchema>;

export const webhookSchema = z.object({
  id: z.string(),
  url: z.string(),
  types: z.array(eventTypeSchema).nullable().describe("Null for all."),
  createdAt: z.string(),
  createdBy: z.string(),
});
export type Webhook = z.infer<typeof webhookSchema>;

export const deliverySchema = z.object({
  id: z.string().describe("Sent as webhook-id, the same in every attempt."),
  event: z.number().int(),
  status: z.enum(["pending", "delivered", "failed"]),
  nextAttemptAt: z.string().nullable(),
  attempts: z
    .array(z.object({ at: z.string(), status: z.number().int().optional(), error: z.string().optional() }))
    .describe("The last 50, each with the receiver's status or why there was none."),
});
export type Delivery = z.infer<typeof deliverySchema>;

export const linkOptionsSchema = z.strictObject({
  install: z.array(z.string().min(1).max(1000)).max(100).optional().describe("Selectors. The panel is for these."),
  expiresIn: z.number().int().min(1).max(1e9).optional().describe("In seconds. Without it, the link does not expire."),
});
export type LinkOptions = z.infer<typeof linkOptionsSchema>;

export const linkSchema = linkOptionsSchema.pick({ install: true }).extend({
  id: z.string(),
  runId: z.string().optional(),
  artifact: z.string().optional(),
  createdAt: z.string(),
  createdBy: z.string(),
  expiresAt: z.string().nullable(),
  revokedAt: z.string().nullable(),
});
export type SharedLink = z.infer<typeof linkSchema>;

export const newLinkSchema = linkSchema.extend({
  url: z.string().describe("The panel. It holds the link's key, which is shown this once."),
  badgeUrl: z.string(),
});
export type NewLink = z.infer<typeof newLinkSchema>;
