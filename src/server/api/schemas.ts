import { z } from "zod";
import { findingSchema, remarkSchema } from "../../domain/finding.js";
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from "../../store/paging.js";
import { jobSchema, runSchema } from "../../store/views.js";

// The ids name the components of the OpenAPI document.
export const FINDING = findingSchema.meta({ id: "Finding" });
export const RUN = runSchema.extend({ findings: z.array(FINDING) }).meta({ id: "Run" });
export const JOB = jobSchema.meta({ id: "Job" });
export const REMARK = remarkSchema.meta({ id: "Remark" });

export const FILE = { type: "string", format: "binary" } as const;

export const WHEN = z.string().optional().describe("A UTC day or an ISO time, included.");

export const INSTALL = z
  .array(z.string().min(1))
  .optional()
  .describe("As if these installs had been chosen: each an id, a route's name or a package URL.");

export const PAGING = {
  cursor: z.string().optional().describe("The `next` of the page before."),
  limit: z.coerce.number().int().min(1).max(MAX_PAGE_SIZE).default(DEFAULT_PAGE_SIZE),
};

export function pageOf(item: z.ZodType): z.ZodObject {
  return z.object({ items: z.array(item), next: z.string().nullable().describe("Null on the last page.") });
}

export function json(
  description: string,
  schema: z.ZodType,
): { description: string; content: Record<string, { schema: z.ZodType }> } {
  return { description, content: { "application/json": { schema } } };
}
