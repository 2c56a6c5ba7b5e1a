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

export const DOUBT_MEANINGS = {
  possible: "code that may or may not run uses it, or packers disagree on it",
  computed_path: "code uses a path that cannot be worked out",
  unknown_tool: "a program that is not modelled runs",
  not_modelled: "a packer, setting or build is not modelled",
  unreadable: "code or settings could not be read",
  too_costly: "following the code took too much work",
  named: "code that runs names it",
  spelling: "a link, letter case or Unicode form may make it another file",
  crash: "the checker failed",
} as const;
export type DoubtCause = keyof typeof DOUBT_MEANINGS;
export const doubtCauseSchema = z.enum(Object.keys(DOUBT_MEANINGS) as [DoubtCause]);

/** The deciding rule, with the steps that led to it. */
export const evidenceSchema = stepSchema.extend({
  route: z.string().describe("A route, or a rule that holds for all of them: readme, published, link, twin or tree."),
  target: z.string().optional().describe("The root of the target that this speaks for."),
  cause: doubtCauseSchema.optional().describe("Why the file is unknown, if it is."),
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

export const installSchema = z.object({
  id: z.string().describe("ROUTE:ROOT, with #NAME added where two would share one."),
  route: z.enum([...ROUTES, "unmodelled"]),
  root: targetSchema.shape.root,
  name: z.string().optional(),
  purl: z.string().optional().describe("Its package URL, without a version."),
  offeredBy: z.array(stepSchema).describe("The places that offer it to users."),
  command: z.string().optional().describe("How to get it, as the tree's README gives it."),
  files: z.object({ installed: z.number().int(), outside: z.number().int(), unknown: z.number().int() }),
  whole: stepSchema.optional().describe("Set when it is the whole tree, to the place that makes it so."),
  doubts: z
    .array(z.object({ files: z.number().int(), evidence: evidenceSchema }))
    .describe("The places that leave most of its files unknown."),
  settledByArchive: z.boolean().optional().describe("Whether its published archive settled doubts."),
});
export type Install = z.infer<typeof installSchema>;

export const manifestSchema = z.object({
  installs: z.array(installSchema.extend({ chosen: z.boolean().describe("Whether it counts for files.") })),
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

export function describeStep({ rule, file, line }: Step): string {
  if (file === undefined) return rule;
  return line === undefined ? `${file} ${rule}` : `${file}:${line} ${rule}`;
}
