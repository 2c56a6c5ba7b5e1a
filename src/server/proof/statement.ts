import { z } from "zod";
import { findingSchema } from "../../domain/finding.js";
import { installVerdictSchema, reviewSchema } from "../../domain/result.js";
import { decisionsOn } from "../../store/finding-decisions.js";
import { type Run, runSchema } from "../../store/views.js";

export const STATEMENT_TYPE = "https://in-toto.io/Statement/v1";
export const PREDICATE_TYPE = "urn:twokey:verdict:v1";

const dismissalSchema = findingSchema
  .pick({ id: true, fingerprint: true, source: true, scanner: true, ruleId: true, severity: true })
  .extend({
    ...findingSchema.pick({ files: true, line: true, narrowed: true, classifier: true, checker: true }).shape,
    reinstated: z.boolean(),
  });

const verdictSchema = runSchema
  .pick({ id: true, createdAt: true, record: true, subject: true, score: true, counts: true, coverage: true })
  .extend({
    installs: z.array(
      installVerdictSchema
        .pick({ id: true, source: true, purl: true, chosen: true, counts: true })
        .extend({ dismissed: z.array(z.string()), reinstated: z.array(z.string()) }),
    ),
    dismissals: z.array(dismissalSchema),
    review: reviewSchema.pick({
      checkerVersion: true,
      policy: true,
      policyDigest: true,
      model: true,
      modelVersion: true,
      promptDigest: true,
    }),
  });
export type SignedVerdict = z.infer<typeof verdictSchema>;

export const statementSchema = z.object({
  _type: z.literal(STATEMENT_TYPE),
  subject: z.array(z.object({ name: z.string(), digest: z.object({ twokeyTree: z.string() }) })),
  predicateType: z.literal(PREDICATE_TYPE),
  predicate: verdictSchema.extend({ head: z.string(), signedAt: z.string() }),
});
export type Statement = z.infer<typeof statementSchema>;

/** `dismissals` are those of the verdict shown. Each install names its own. No note or person is in it. */
export function verdictOf(run: Run): SignedVerdict {
  const lists = new Map(
    run.installs?.map((install) => [install, { dismissed: [] as string[], reinstated: [] as string[] }]),
  );
  for (const finding of run.findings) {
    for (const install of decisionsOn(run, finding).find(({ outcome }) => outcome === "dismissed")?.installs ?? []) {
      lists.get(install)?.[finding.reinstated ? "reinstated" : "dismissed"].push(finding.id);
    }
  }
  // Parsing keeps only the fields that the schema names.
  return verdictSchema.parse({
    ...run,
    installs: [...lists].map(([install, ids]) => ({ ...install, ...ids })),
    dismissals: run.findings
      .filter(({ outcome }) => outcome === "dismissed")
      .map((finding) => ({ ...finding, reinstated: finding.reinstated !== undefined })),
  });
}
