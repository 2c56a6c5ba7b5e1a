import { z } from "zod";
import { evidenceSchema, installStatusSchema } from "./manifest.js";
import { NOT_REVIEWED_CODES, outcomeCodeSchema, outcomeSchema } from "./outcome.js";
import { reasonSchema, roleSchema } from "./reason.js";
import { severitySchema } from "./severity.js";

export const objectionSchema = z.object({ code: outcomeCodeSchema, detail: z.string() });
export type Objection = z.infer<typeof objectionSchema>;

export const checkedFileSchema = z.object({
  path: z.string(),
  status: installStatusSchema,
  roles: z.array(roleSchema),
  evidence: z.array(evidenceSchema),
});
export type CheckedFile = z.infer<typeof checkedFileSchema>;

export const checkerAnswerSchema = z.object({
  status: z.enum([...installStatusSchema.options, "unresolved", "no_file"]).describe("The worst among its files."),
  accepts: z.array(reasonSchema).describe("The reasons for which the checker would turn its key."),
  objections: z.array(objectionSchema).describe("Everything in the way of a dismissal, the deciding one first."),
  files: z.array(checkedFileSchema).describe("The deciding files; a few at most."),
});
export type CheckerAnswer = z.infer<typeof checkerAnswerSchema>;

export const MAX_NOTE_LENGTH = 4000;

/** A person's later act, laid over a stored finding. */
export const remarkSchema = z.object({
  by: z.string(),
  at: z.string(),
  note: z.string(),
  public: z.literal(true).optional().describe("Readers without a token see the note and who wrote it."),
  withheld: z.literal(true).optional().describe("The note and who wrote it are hidden from this reader."),
});
export type Remark = z.infer<typeof remarkSchema>;

export const ASSESSMENTS = ["real", "false_positive", "accepted_risk", "appealed"] as const;
export const assessmentSchema = remarkSchema.extend({ verdict: z.enum(ASSESSMENTS) });
export type Assessment = z.infer<typeof assessmentSchema>;

/** Ends a reported line whose rest is not in the excerpt. */
export const LINE_CUT = "…[cut]";

export const excerptSchema = z.object({
  startLine: z.number().int().describe("The number of the text's first line."),
  text: z.string(),
});
export type Excerpt = z.infer<typeof excerptSchema>;

export const findingSchema = z.object({
  id: z.string().describe("Unique in this result."),
  fingerprint: z.string().describe("The same across runs, also when lines shift. Unique in this result."),
  source: z.string(),
  scan: z.number().int().describe("Its scanner's index in scanners."),
  scanner: z.string(),
  ruleId: z.string(),
  severity: severitySchema,
  rawSeverity: z.string().nullable(),
  message: z.string(),
  snippet: z.string().optional(),
  path: z.string().nullable().describe("As reported."),
  line: z.number().int().optional(),
  files: z.array(z.string()).describe("As resolved."),
  outcome: outcomeSchema,
  code: outcomeCodeSchema.nullable(),
  reason: reasonSchema.nullable(),
  narrowed: z.boolean().describe("Dismissed only because the caller chose installs, routes or targets."),
  classifier: z
    .object({ reason: reasonSchema.nullable(), rationale: z.string().optional() })
    .nullable()
    .describe("Key 1's answer. Null when it was not asked or gave none."),
  unanswered: z
    .enum(NOT_REVIEWED_CODES)
    .optional()
    .describe("Why key 1 gave no answer about a finding that stands, and was put to it for another install."),
  checker: checkerAnswerSchema,
  proof: z.number().int().min(0).optional().describe("Its position in the result's proofs.rows."),
  excerpt: excerptSchema.optional().describe("The artifact's lines around `line`, shortened and with secrets masked."),
  record: z.unknown().describe("The scanner's own record, with secrets masked."),
  reinstated: remarkSchema.optional().describe("A reviewer took the dismissal back. The outcome stays as stored."),
  annotations: z.array(remarkSchema).optional(),
  withdrawn: remarkSchema.optional().describe("A reviewer took a reinstatement back."),
  assessment: assessmentSchema.optional().describe("A reviewer's latest word on it. The outcome stays as stored."),
});
export type Finding = z.infer<typeof findingSchema>;
