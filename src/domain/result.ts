import { z } from "zod";
import { modelUsageSchema, summarySchema } from "./classifier.js";
import { findingSchema } from "./finding.js";
import { installSchema, leftOutSchema, routeNameSchema, targetSchema } from "./manifest.js";
import type { Outcome } from "./outcome.js";
import { proofTableSchema } from "./proof.js";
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
  repeats: count
    .optional()
    .describe("The position of a report that holds the same scan, and counts in coverage instead."),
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
      installs: z.array(z.string()).optional().describe("Selectors, with those that serverJson stood for."),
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
  excerptsSent: z.literal(true).optional().describe("The model was shown each finding's line of the artifact."),
  summary: summarySchema.nullable(),
});

const placesSchema = z.object({
  inside: count.describe("In an installed file, or about a dependency."),
  undecided: count.describe("In a file that may be installed, or at a path that names no file for certain."),
  outside: count.describe("In files that are proved outside, whether dismissed or not."),
  general: count.describe("About no file, or from version-control history."),
});
export type Places = z.infer<typeof placesSchema>;

const tallySchema = z.object({
  counts: countsSchema,
  findings: placesSchema.describe("All findings, by where they lie."),
  criticals: placesSchema.describe("Critical findings, by where they lie."),
  dismissible: count.describe("The findings for which the checker would accept some reason."),
});
export type InstallTally = z.infer<typeof tallySchema>;

export const installVerdictSchema = installSchema.extend({
  source: z.string(),
  chosen: z.boolean().describe("Whether it counts for the overall verdict."),
  ...tallySchema.shape,
});
/** An install, with the verdict on its source's findings had it alone been chosen. */
export type InstallVerdict = z.infer<typeof installVerdictSchema>;

export const headlineSchema = tallySchema.extend({
  why: z.string().nullable().describe("When little is dismissed: why, and what would change it."),
  suggested: z.object({ source: z.string(), id: z.string() }).nullable().describe("The install that why points to."),
});
export type Headline = z.infer<typeof headlineSchema>;

export const resultSchema = z.object({
  schemaVersion: z.literal(1),
  subject: subjectSchema.optional(),
  scan: scanFactsSchema.optional(),
  counts: countsSchema,
  score: scoreSchema,
  coverage: coverageSchema,
  headline: headlineSchema.optional().describe("The overall verdict. Results of release 0.1.0 lack it."),
  installs: z.array(installVerdictSchema).optional().describe("Results of release 0.1.0 lack it."),
  notices: z.array(noticeSchema),
  sources: z.array(sourceSchema),
  scanners: z.array(scannerSchema),
  proofs: proofTableSchema.optional(),
  review: reviewSchema,
  findings: z.array(findingSchema),
});
export type TriageResult = z.infer<typeof resultSchema>;
