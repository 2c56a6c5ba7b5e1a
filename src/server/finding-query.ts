import { z } from "zod";
import { ASSESSMENTS, checkerAnswerSchema, type Finding } from "../domain/finding.js";
import { OUTCOMES, outcomeCodeSchema } from "../domain/outcome.js";
import { reasonSchema } from "../domain/reason.js";
import { severitySchema } from "../domain/severity.js";
import { applyFilter, type Filter } from "../pages/findings/filter.js";

const text = z.string().optional();

export const findingFilterSchema = z.strictObject({
  outcome: z.enum([...OUTCOMES, "left", "reinstated", "narrowed", "urgent"]).optional(),
  reason: reasonSchema.optional(),
  code: outcomeCodeSchema.optional(),
  severity: severitySchema.optional(),
  status: checkerAnswerSchema.shape.status.optional(),
  assessment: z.enum([...ASSESSMENTS, "none"]).optional(),
  reinstated: z.enum(["true", "false"]).optional(),
  scanner: text,
  scan: text.describe("A scanner's index in the run's scanners."),
  source: text,
  rule: text,
  path: text.describe("A file or folder, as resolved or as reported."),
  file: text.describe("Exactly this file, or (none)."),
  folder: text.describe("A file or folder of the tree."),
  q: text.describe("Words that must all be in the path, rule, scanner, message, snippet or rationale."),
});
export type FindingFilter = z.infer<typeof findingFilterSchema>;

/** An empty parameter means nothing. */
export function given(filter: Filter): Filter {
  return Object.fromEntries(Object.entries(filter).filter(([, value]) => value));
}

export function matcherOf(filter: Filter): (finding: Finding) => boolean {
  const tests = given(filter);
  return (finding) => applyFilter([finding], tests).length > 0;
}
