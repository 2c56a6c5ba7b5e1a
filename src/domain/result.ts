import { z } from "zod";
import { modelUsageSchema, summarySchema } from "./classifier.js";
import { findingSchema } from "./finding.js";
import { leftOutSchema, routeNameSchema, targetSchema } from "./manifest.js";
import type { Outcome } from "./outcome.js";
import { scannerRunSchema } from "./report.js";
import { scoreSchema } from "./score.js";
import { provenanceSchema, scanFactsSchema, subjectSchema } from "./subject.js";

const count = z.number().int();

export const countsSchema = z.object({
  total: count,
  stands: count,
  upheld: count,
  dismissed: count,
  refused: count,
  notReviewed: count,
});
export type Counts = z.infer<typeof countsSchema>;

export function countOutcomes(findings: readonly { outcome: Outcome }[]): Counts {
  const counts: Counts = { total: findings.length, stands: 0, upheld: 0, dismissed: 0, refused: 0, notReviewed: 0 };
  for (const { outcome } of findings) counts[outcome === "not_reviewed" ? "notReviewed" : outcome]++;
  return counts;
}

export const scannerSchema = scannerRunSchema.extend({
  source: z.string(),
  report: count.nullable().describe("Its report's position among the source's reports."),
  count,
});
export type Scanner = z.infer<typeof scannerSchema>;

export const coverageSchema = z
  .object({ examined: count, total: count })
  .describe("How many of the scanners examined the artifact to the end.");
export type Coverage = z.infer<typeof coverageSchema>;

export const sourceSchema = z.object({
  name: z.string(),
  provenance: provenanceSchema.optional(),
  counts: countsSchema,
  score: scoreSchema,
  coverage: coverageSchema,
  targets: z.array(targetSchema),
  leftOut: z.array(leftOutSchema),
  publishedOnly: z.array(z.string()),
  files: z.object({ installed: count, outside: count, unknown: count }),
  settings: z
    .object({
      scanRoot: z.string().optional(),
      routes: z.array(routeNameSchema).optional(),
      targets: z.array(z.string()).optional(),
      published: count,
      reports: z.array(z.object({ name: z.string(), format: z.string().optional(), scanRoot: z.string().optional() })),
    })
    .describe("What the caller chose, so that the run can be replayed."),
});
export type Source = z.infer<typeof sourceSchema>;

export const noticeSchema = z.object({
  code: z.string().describe("Such as published_only, scan_root, unreliable_paths or no_target."),
  source: z.string().optional(),
  message: z.string(),
});
export type Notice = z.infer<typeof noticeSchema>;

export const reviewSchema = modelUsageSchema.extend({
  policy: z.string(),
  policyDigest: z.string(),
  checkerVersion: z.string(),
  snippetsSent: z.boolean(),
  summary: summarySchema.nullable(),
});

export const resultSchema = z.object({
  schemaVersion: z.literal(1),
  subject: subjectSchema.optional(),
  scan: scanFactsSchema.optional(),
  counts: countsSchema,
  score: scoreSchema,
  coverage: coverageSchema,
  notices: z.array(noticeSchema),
  sources: z.array(sourceSchema),
  scanners: z.array(scannerSchema),
  review: reviewSchema,
  findings: z.array(findingSchema),
});
export type TriageResult = z.infer<typeof resultSchema>;
