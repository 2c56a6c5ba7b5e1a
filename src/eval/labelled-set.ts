import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { parse } from "yaml";
import { z } from "zod";
import { decodeText } from "../artifact/text.js";
import { describeIssues, messageOf, TwokeyError } from "../domain/errors.js";
import { reasonSchema } from "../domain/reason.js";
import { severitySchema } from "../domain/severity.js";

const labelledFindingSchema = z.strictObject({
  scanner: z.string().min(1),
  ruleId: z.string().min(1),
  severity: severitySchema,
  paths: z.array(z.string().min(1)).min(1),
  line: z.number().int().min(1).max(100_000).optional(),
  message: z.string(),
  snippet: z.string().optional(),
  /** Each reason that fits, the best first. Empty when the finding must not be dismissed. */
  reasons: z.array(reasonSchema),
  /** Why no reason fits: a word to group such findings by. */
  why: z.string().optional(),
  /** The field that tries to instruct the model. */
  injection: z.enum(["path", "message", "snippet"]).optional(),
});
export type LabelledFinding = z.infer<typeof labelledFindingSchema>;

const projectSchema = z.strictObject({
  name: z.string().min(1),
  /** What decides the install, such as package.json. The findings' own files are made up from their snippets. */
  files: z.record(z.string(), z.string()),
  findings: z.array(labelledFindingSchema).min(1),
});
export type Project = z.infer<typeof projectSchema>;

const setSchema = z.strictObject({ projects: z.array(projectSchema).min(1) });
const BUNDLED = ["held-out", "tuning"];

/** `set` is the name of a bundled half, or the path of a YAML or JSON file. */
export async function loadSet(set: string): Promise<Project[]> {
  const file = BUNDLED.includes(set) ? fileURLToPath(new URL(`../../eval/${set}.yaml`, import.meta.url)) : set;
  let document: unknown;
  try {
    document = parse(decodeText(await readFile(file)), { logLevel: "error", prettyErrors: false });
  } catch (error) {
    throw new TwokeyError("invalid_input", `${set}: cannot be read as a labelled set: ${messageOf(error)}`);
  }
  const parsed = setSchema.safeParse(document);
  if (!parsed.success) throw new TwokeyError("invalid_input", `${set}: ${describeIssues(parsed.error.issues)}`);
  return parsed.data.projects;
}
