import { z } from "zod";
import { checkerAnswerSchema, objectionSchema } from "./finding.js";
import { evidenceSchema, installStatusSchema, leftOutSchema } from "./manifest.js";
import { reasonSchema, roleSchema } from "./reason.js";

// Key 2's answers for every install. They name a file by its position among a finding's files, so that findings in
// different files share one.

const position = z.number().int().min(0);

const barSchema = objectionSchema.extend({
  file: position.optional().describe("The file that the detail speaks of. Its path goes before the detail."),
});
export type Bar = z.infer<typeof barSchema>;

const proofSchema = z.object({
  status: checkerAnswerSchema.shape.status,
  standing: barSchema.optional().describe("Set when nothing can dismiss the finding."),
  bars: z.array(barSchema).describe("What is in the way of a dismissal, whatever the reason."),
  misfits: z.partialRecord(reasonSchema, barSchema).describe("What else is in the way of a reason."),
  files: z.array(
    z.object({
      file: position,
      status: installStatusSchema,
      roles: z.array(roleSchema),
      evidence: position.optional().describe("A position in evidence."),
    }),
  ),
});
/** Key 2's answer for one finding under one install, to every vote that the classifier could give. */
export type Proof = z.infer<typeof proofSchema>;

const runsSchema = z
  .array(position)
  .describe("In pairs: a value, and the position among the source's installs before which it holds.");
export type Runs = readonly number[];

const contentsSchema = z.object({
  packages: z.array(
    leftOutSchema
      .omit({ why: true, byCaller: true })
      .extend({ isTarget: z.boolean(), dependencies: z.array(position), whyNot: z.string().optional() }),
  ),
  installs: z.array(z.object({ own: z.array(position), isUsual: z.boolean() })),
  files: z.array(
    z.object({ count: position, statuses: runsSchema.describe("Runs of 0 (outside), 1 (unknown) or 2 (installed).") }),
  ),
});
/** What a source's installs hold, from which its targets and its counts of files follow for any choice. */
export type Contents = z.infer<typeof contentsSchema>;

export const proofTableSchema = z
  .object({
    rows: z.array(runsSchema).describe("Runs of positions in answers."),
    answers: z.array(proofSchema),
    evidence: z.array(evidenceSchema),
    contents: z.array(contentsSchema).describe("One for each source."),
  })
  .describe("The checker's answer for each finding under each install. Read it with forInstalls.");
export type ProofTable = z.infer<typeof proofTableSchema>;

export const FILES_SHOWN = 5;

export function acceptsReason({ standing, bars, misfits }: Proof, reason: keyof Proof["misfits"]): boolean {
  return standing === undefined && bars.length === 0 && misfits[reason] === undefined;
}

export function acceptsAny(proof: Proof): boolean {
  return reasonSchema.options.some((reason) => acceptsReason(proof, reason));
}

/** Adds a value that holds for the installs up to `end`. */
export function extendRuns(runs: number[], value: number, end: number): void {
  if (runs.at(-2) === value) runs[runs.length - 1] = end;
  else runs.push(value, end);
}

/** The distinct values of these installs, which are given in rising order. */
export function valuesIn(runs: Runs, installs: readonly number[]): number[] {
  const values = new Set<number>();
  let at = 0;
  for (const install of installs) {
    while ((runs[at + 1] ?? Number.POSITIVE_INFINITY) <= install) at += 2;
    values.add(runs[at] as number);
  }
  return [...values];
}
