import { z } from "zod";
import { badgeSchema } from "./score.js";

export const provenanceSchema = z
  .enum(["attested", "unattested"])
  .describe("The caller's word. Unattested means crawled, and is no mark against an artifact.");
export type Provenance = z.infer<typeof provenanceSchema>;

export const subjectSchema = z.strictObject({
  name: z.string().min(1).max(500),
  version: z.string().max(200).optional(),
  provenance: provenanceSchema.optional(),
  repository: z
    .string()
    .max(500)
    .regex(/^(git\+)?https?:\/\/[^\s/@?#\\]+\/[^\s?#]+$/, "must be an http(s) address with no user, query or fragment")
    .optional()
    .describe("The repository whose root is the artifact's. Pages link to its lines."),
  commit: z
    .string()
    .regex(/^[\da-fA-F]{7,64}$/, "must be a commit's hash")
    .optional(),
  purl: z
    .string()
    .max(1000)
    .regex(/^pkg:[^\s/]+\/\S+$/, "must be a package URL")
    .optional(),
});
export type Subject = z.infer<typeof subjectSchema>;

export const scanFactsSchema = z.strictObject({
  composite: z.number().optional(),
  badge: badgeSchema.optional(),
  status: z.enum(["complete", "halted", "rejected"]).optional(),
  expectedScanners: z.array(z.string().min(1).max(200)).max(1000).optional(),
});
export type ScanFacts = z.infer<typeof scanFactsSchema>;
