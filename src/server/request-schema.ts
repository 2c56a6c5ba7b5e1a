import { z } from "zod";
import type { InlineFile } from "../artifact/inline.js";
import { routeNameSchema } from "../domain/manifest.js";
import { provenanceSchema, scanFactsSchema, subjectSchema } from "../domain/subject.js";
import { selectorsSchema } from "../triage/input.js";

// Narrower than the library's input on purpose: there, a string is a path on this machine.

const only = (key: string): object => ({
  type: "object",
  properties: { [key]: { type: "string" } },
  required: [key],
  additionalProperties: false,
});

// The entries are checked as the tree is opened. A record schema would copy them, and lose a file named __proto__.
const files = z
  .custom<Record<string, InlineFile>>(
    (value) => typeof value === "object" && value !== null && !Array.isArray(value),
    "must map each path to its content",
  )
  .meta({ type: "object", additionalProperties: { anyOf: [{ type: "string" }, only("base64"), only("symlink")] } });

const artifact = z.strictObject(
  { files },
  {
    error: ({ code }) =>
      code === "invalid_type"
        ? "must be the tree inline, as { files }. The service takes no path or URL; send an archive as multipart"
        : undefined,
  },
);

const report = z.strictObject({
  content: z.string().describe("The report's text."),
  name: z.string().max(1000).optional(),
  format: z.string().optional(),
  scanRoot: z.string().optional(),
});

const contents = {
  artifact: artifact.optional(),
  reports: z.array(report).optional(),
  scanRoot: z.string().optional(),
  installs: selectorsSchema
    .optional()
    .describe("The installs that count: each an id, a route's name or a package URL."),
  serverJson: z
    .union([z.looseObject({}), z.string()], "must be a registry record, or its text")
    .optional()
    .describe("The caller's own MCP registry record, or its text. Its packages are chosen too."),
  routes: z.array(routeNameSchema).min(1).optional(),
  targets: z.array(z.string()).min(1).optional(),
  scan: scanFactsSchema.optional(),
};

const source = z.strictObject({
  name: z.string().min(1).max(100),
  ...contents,
  provenance: provenanceSchema.optional(),
});

export const triageRequestSchema = z.strictObject({
  ...contents,
  sources: z.array(source).min(1).optional().describe("In place of artifact and reports."),
  perInstall: z
    .boolean()
    .optional()
    .describe("False leaves out the questions that only single installs' verdicts need."),
  subject: subjectSchema.optional(),
  policy: z.string("must be the name of an installed policy").optional().describe("The name of an installed policy."),
});
export type TriageRequest = z.infer<typeof triageRequestSchema>;
