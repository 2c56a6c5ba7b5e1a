import { z } from "zod";

export const ROUTES = ["npm", "python", "cargo", "go", "skill", "plugin", "mcpb", "launch", "docker"] as const;
export const routeNameSchema = z.enum(ROUTES);
export type RouteName = z.infer<typeof routeNameSchema>;

export const installStatusSchema = z.enum(["installed", "outside", "unknown"]);
export type InstallStatus = z.infer<typeof installStatusSchema>;

export const stepSchema = z.object({
  rule: z.string().describe("What this place does, such as postinstall, require or files."),
  file: z.string().optional(),
  line: z.number().int().optional(),
});
export type Step = z.infer<typeof stepSchema>;

/** The deciding rule, with the steps that led to it. */
export const evidenceSchema = stepSchema.extend({
  route: z.string().describe("A route, or a rule that holds for all of them: readme, published, link, twin or tree."),
  target: z.string().optional().describe("The root of the target that this speaks for."),
  via: z.array(stepSchema).optional().describe("Earlier steps, the manifest's first."),
});
export type Evidence = z.infer<typeof evidenceSchema>;

export const manifestFileSchema = z.object({
  path: z.string(),
  status: installStatusSchema,
  evidence: z.array(evidenceSchema),
  onlyRoute: routeNameSchema.optional().describe("Set when this route alone makes the file installed."),
});
export type ManifestFile = z.infer<typeof manifestFileSchema>;

export const targetSchema = z.object({
  route: routeNameSchema,
  root: z.string().describe('Relative to the tree; "." is the tree itself.'),
  name: z.string().optional(),
});
export type Target = z.infer<typeof targetSchema>;

export const leftOutSchema = targetSchema.extend({
  route: z.enum([...ROUTES, "unmodelled"]),
  why: z.string(),
  byCaller: z.boolean().describe("Whether it would have counted had the caller not narrowed routes or targets."),
});
export type LeftOut = z.infer<typeof leftOutSchema>;

export const manifestSchema = z.object({
  targets: z.array(targetSchema),
  leftOut: z.array(leftOutSchema),
  publishedOnly: z.array(z.string()).describe("Files that a published archive holds and the source lacks."),
  files: z.array(manifestFileSchema),
});
export type Manifest = z.infer<typeof manifestSchema>;

/** Folder names that keep the packages below them from being targets. */
export interface FolderNames {
  readonly docs: readonly string[];
  readonly examples: readonly string[];
  readonly tests: readonly string[];
}

/** "package.json:12 postinstall → test/setup.js:3 require" */
export function describeEvidence(evidence: Evidence): string {
  return [...(evidence.via ?? []), evidence].map(describeStep).join(" → ");
}

function describeStep({ rule, file, line }: Step): string {
  if (file === undefined) return rule;
  return line === undefined ? `${file} ${rule}` : `${file}:${line} ${rule}`;
}
