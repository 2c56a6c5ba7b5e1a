import { z } from "zod";
import { type Finding, findingSchema } from "../domain/finding.js";

const COMPARED = ["outcome", "code", "reason", "severity"] as const;

export const runDiffSchema = z.object({
  new: z.array(findingSchema),
  gone: z.array(findingSchema),
  changed: z.array(z.object({ before: findingSchema, after: findingSchema, fields: z.array(z.enum(COMPARED)) })),
  unchanged: z.number().int(),
});
export type RunDiff = z.infer<typeof runDiffSchema>;

interface Run {
  readonly findings: readonly Finding[];
}

/** Findings are matched by fingerprint, so one that only moved to another line is unchanged. */
export function diffRuns(before: Run, after: Run): RunDiff {
  const unmatched = new Map(before.findings.map((finding) => [finding.fingerprint, finding]));
  const diff: RunDiff = { new: [], gone: [], changed: [], unchanged: 0 };
  for (const finding of after.findings) {
    const earlier = unmatched.get(finding.fingerprint);
    unmatched.delete(finding.fingerprint);
    const fields = COMPARED.filter((field) => earlier?.[field] !== finding[field]);
    if (earlier === undefined) diff.new.push(finding);
    else if (fields.length > 0) diff.changed.push({ before: earlier, after: finding, fields });
    else diff.unchanged++;
  }
  return { ...diff, gone: [...unmatched.values()] };
}
