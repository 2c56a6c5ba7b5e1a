import { z } from "zod";

/** Worst first. */
export const BADGES = ["flagged", "unrated", "caution", "clean"] as const;
export const badgeSchema = z.enum(BADGES);
export type Badge = z.infer<typeof badgeSchema>;

export const scoreSchema = z.object({
  composite: z.number().nullable().describe("From 0 (worst) to 100. Null when no scanner examined anything."),
  badge: badgeSchema,
  supplied: z.object({ composite: z.boolean(), badge: z.boolean() }).describe("Which came from the caller."),
});
export type Score = z.infer<typeof scoreSchema>;
