import { z } from "zod";

/** Worst first. An unknown severity might be anything, so it ranks above those that are known to be mild. */
export const SEVERITIES = ["critical", "high", "medium", "unknown", "low", "info"] as const;
export const severitySchema = z.enum(SEVERITIES);
export type Severity = z.infer<typeof severitySchema>;

export function worstFirst(a: { severity: Severity }, b: { severity: Severity }): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}
