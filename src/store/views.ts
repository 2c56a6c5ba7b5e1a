import { z } from "zod";
import { findingSchema } from "../domain/finding.js";
import { scannerStatusSchema } from "../domain/report.js";
import { countsSchema, coverageSchema, installVerdictSchema, resultSchema } from "../domain/result.js";
import { badgeSchema, scoreSchema } from "../domain/score.js";
import { subjectSchema } from "../domain/subject.js";

const count = z.number().int();

export interface Page<Item> {
  items: Item[];
  /** The cursor of the next page, or null on the last. */
  next: string | null;
}

export interface Paging {
  readonly cursor?: string | undefined;
  /** 50 unless given. */
  readonly limit?: number | undefined;
}

const stampSchema = z.object({
  id: z.string(),
  createdAt: z.string(),
  submittedBy: z.string().describe("The token's name."),
  record: z.string().describe("Its link in the chain, as NUMBER:HASH. `twokey verify --head` takes it."),
});
/** What the store adds to a result. */
export type Stamp = z.infer<typeof stampSchema>;

export const afterReviewSchema = z
  .object({
    dismissed: count.describe("Dismissed and not reinstated."),
    reinstated: count.describe("Dismissed, and then reinstated."),
    assessed: count.describe("Assessed as real, a false positive or an accepted risk."),
    appealed: count,
    left: count.describe("Still to be looked at: what the filter outcome=left lists."),
  })
  .describe("Counts with the acts that this reader may see laid over them.");
export type AfterReview = z.infer<typeof afterReviewSchema>;

export const runSchema = stampSchema.extend({ ...resultSchema.shape, afterReview: afterReviewSchema });
/** A stored result, with people's acts laid over its findings. */
export type Run = z.infer<typeof runSchema>;

const overviewSchema = z.object({
  subject: subjectSchema.optional(),
  status: z.enum(["complete", "halted", "rejected"]).describe("The caller's word on the scan."),
  counts: countsSchema,
  score: scoreSchema,
  coverage: coverageSchema,
  scanners: z.array(
    z.object({
      name: z.string(),
      version: z.string().nullable(),
      source: z.string(),
      status: scannerStatusSchema,
      count,
    }),
  ),
  headline: resultSchema.shape.headline,
  installs: z
    .array(installVerdictSchema.pick({ id: true, source: true, purl: true, chosen: true, counts: true }))
    .optional(),
  artifacts: z.array(z.object({ source: z.string(), digest: z.string() })),
  model: z.string().nullable(),
  policy: z.string(),
});
export type Overview = z.infer<typeof overviewSchema>;

export const runSummarySchema = stampSchema.extend(overviewSchema.shape).extend({
  previous: z.object({ id: z.string(), badge: badgeSchema }).nullable().describe("The run before it in version order."),
  change: z.string().nullable().describe('Such as "Clean → Flagged". Null when the badge is the first or the same.'),
});
export type RunSummary = z.infer<typeof runSummarySchema>;

export interface RunQuery extends Paging {
  /** A subject's exact name, for its history in version order. */
  readonly artifact?: string | undefined;
  readonly version?: string | undefined;
  /** A part of a name or version, or the start of an id. */
  readonly search?: string | undefined;
}

export const reportInfoSchema = z.object({
  index: count.describe("Its position among all of the run's reports."),
  source: z.string(),
  name: z.string(),
  bytes: count,
  sha256: z.string(),
});
export type ReportInfo = z.infer<typeof reportInfoSchema>;

/** The outcomes in which the model named a reason. */
export type Verdict = "refused" | "dismissed";

export interface DecisionFilter {
  readonly outcome: Verdict;
  readonly code?: string | undefined;
  readonly reason?: string | undefined;
  readonly rule?: string | undefined;
  readonly scanner?: string | undefined;
  readonly model?: string | undefined;
  /** The subject's exact name. */
  readonly artifact?: string | undefined;
  /** An id, a route's name or a package URL. The outcome is the own verdict of such an install. */
  readonly install?: string | undefined;
  /** Whether the outcome is the overall verdict, or only some install's. */
  readonly overall?: boolean | undefined;
  /** A UTC day (2026-01-31) or an ISO time. Both ends are included. */
  readonly from?: string | undefined;
  readonly to?: string | undefined;
}

export const decisionSchema = z.object({
  runId: z.string(),
  createdAt: z.string(),
  subject: subjectSchema.optional(),
  model: z.string().nullable(),
  promptDigest: z.string().nullable(),
  overall: z.boolean().describe("Whether this is the finding's overall verdict."),
  installs: z.array(z.string()).describe("The ids of the installs whose own verdict this is."),
  shownFor: z
    .string()
    .optional()
    .describe("The install whose verdict `finding` has. Without one, the overall verdict."),
  finding: findingSchema,
});
/** A refusal or a dismissal, with both keys' answers in `finding.classifier` and `finding.checker`. */
export type Decision = z.infer<typeof decisionSchema>;

const tallySchema = z.array(z.object({ value: z.string(), count })).describe("The 100 commonest, commonest first.");
export const totalsSchema = z.object({
  total: count,
  byCode: tallySchema,
  byReason: tallySchema,
  byRule: tallySchema,
  byScanner: tallySchema,
  byModel: tallySchema,
});
export type Totals = z.infer<typeof totalsSchema>;

export const ratePointSchema = z.object({
  day: z.string().describe("In UTC."),
  model: z.string().nullable(),
  promptDigest: z.string().nullable(),
  refused: count,
  dismissed: count,
  rate: z.number().describe("Refused, as a share of the findings for which the model named a reason."),
});
export type RatePoint = z.infer<typeof ratePointSchema>;

export const keptVerificationSchema = z.object({
  at: z.string(),
  by: z.string(),
  head: z.string().describe("Everything up to this link was read."),
  records: count,
  faults: z.array(z.object({ text: z.string(), runId: z.string().optional() })).describe("Empty when all held."),
});
export type KeptVerification = z.infer<typeof keptVerificationSchema>;

export const chainStateSchema = z.object({
  head: z.string().describe("NUMBER:HASH"),
  records: count,
  lastAt: z.string().nullable(),
  prunedRuns: count,
  checked: count.describe("How many of the newest links were recomputed just now. `twokey verify` checks everything."),
  linksHold: z.boolean().describe("Whether those links hold. The records that they cover were not read."),
  lastVerification: keptVerificationSchema.nullable().describe("The service's last reading of every record."),
  intact: z.boolean().describe("False when either check found a fault."),
  formatVersion: count,
});
export type ChainState = z.infer<typeof chainStateSchema>;

export interface Verification {
  readonly head: string;
  readonly records: number;
  readonly prunedRuns: number;
  /** The latest cutoff that a prune has used, to hold against the retention that was promised. */
  readonly prunedBefore: string | null;
  /** Empty when all holds. */
  readonly faults: string[];
  /** For each fault that concerns a run, its id. */
  readonly runOf: ReadonlyMap<string, string>;
}

export const jobSchema = z.object({
  id: z.string().describe("Also the id of its run."),
  status: z.enum(["queued", "running", "done", "failed"]),
  submittedBy: z.string(),
  createdAt: z.string(),
  error: z.object({ status: count, code: z.string(), detail: z.string() }).optional().describe("Why it failed."),
});
export type Job = z.infer<typeof jobSchema>;

export interface JobFilter extends Pick<DecisionFilter, "from" | "to"> {
  /** Without one, every job that is not done. */
  readonly status?: Job["status"] | undefined;
  /** A token's name. */
  readonly submittedBy?: string | undefined;
}

export const SCOPES = ["submit", "read", "review", "admin"] as const;
export type Scope = (typeof SCOPES)[number];

/** Whoever holds a token. */
export interface Caller {
  readonly name: string;
  readonly scopes: readonly Scope[];
}
