import { z } from "zod";
import type { Artifact } from "../artifact/open.js";
import type { Classifier } from "../domain/classifier.js";
import { describeIssues, TwokeyError } from "../domain/errors.js";
import { type RouteName, routeNameSchema } from "../domain/manifest.js";
import {
  type Provenance,
  provenanceSchema,
  type ScanFacts,
  type Subject,
  scanFactsSchema,
  subjectSchema,
} from "../domain/subject.js";
import type { PolicyInput } from "../policy/schema.js";
import { type ServerJson, selectorsOf } from "./server-json.js";

export interface ReportInput {
  readonly content: string | Uint8Array;
  /** Used in messages; usually the file's name. */
  readonly name?: string;
  /** Needed only where the content cannot tell, as with an empty list. */
  readonly format?: string;
  readonly scanRoot?: string;
}

export interface InstallOptions {
  /** The installs that count, each by its id, its route's name or a package URL. Without any, all count. */
  readonly installs?: readonly string[];
  /** The caller's own MCP registry record. Its packages are chosen too. */
  readonly serverJson?: ServerJson;
  /** Narrows the routes to those by which the caller really installs. */
  readonly routes?: readonly RouteName[];
  /** Narrows the targets to the packages with these roots. */
  readonly targets?: readonly string[];
  /** Published archives of the same source. Each speaks for its own install. */
  readonly published?: Artifact | readonly Artifact[];
}

export interface SourceInput extends InstallOptions {
  readonly name: string;
  readonly artifact: Artifact;
  readonly reports: readonly ReportInput[];
  /** Where the scanners saw the tree, such as "/repo". */
  readonly scanRoot?: string;
  readonly provenance?: Provenance;
  readonly scan?: ScanFacts;
}

/** Give `artifact` and `reports`, or `sources`. */
export interface TriageInput extends Partial<Omit<SourceInput, "name" | "provenance">> {
  readonly sources?: readonly SourceInput[];
  readonly subject?: Subject;
  /** A bundled policy's name, a path or a policy. */
  readonly policy?: string | PolicyInput;
  /** Without one, no model is asked or downloaded. */
  readonly classifier?: Classifier;
  /** Shows the classifier the scanners' snippets, with secrets masked. On by default only for the embedded model. */
  readonly sendSnippets?: boolean;
  /** Shows it each finding's masked line of the artifact, in the snippet. The embedded model gets it with the snippets. */
  readonly sendExcerpts?: boolean;
  /** The most that the classifier may be asked in this run. The worst findings come first. */
  readonly budget?: { readonly calls?: number; readonly tokens?: number };
  /** False leaves out the questions that only the verdicts of single installs need. */
  readonly perInstall?: boolean;
  /** Stops the asking. What has no answer yet is not reviewed. */
  readonly signal?: AbortSignal;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

// Checked by shape alone: copying a large inline tree is slow, and would lose a file named __proto__.
const artifact = z.custom<Artifact>(
  (value) =>
    isObject(value)
      ? "archive" in value
        ? value.archive instanceof Uint8Array
        : isObject(value.files)
      : typeof value === "string" && value !== "",
  "must be the path of a folder or archive, { files } or { archive }",
);
const published = z.union([artifact, z.array(artifact)], "must be an archive or a list of archives");

const report = z.strictObject({
  content: z.union([z.string(), z.instanceof(Uint8Array)], "must be the report's text or bytes"),
  name: z.string().optional(),
  format: z.string().optional(),
  scanRoot: z.string().optional(),
});

export const selectorsSchema = z
  .array(z.string().max(4096), "must be a list of selectors")
  .min(1, "must name an install")
  .max(1000);

export const installOptionsSchema = z.strictObject({
  artifact,
  installs: selectorsSchema.optional(),
  serverJson: z
    .custom<ServerJson>((value) => isObject(value) || typeof value === "string", "must be a registry record")
    .optional(),
  routes: z.array(routeNameSchema).min(1).optional(),
  targets: z.array(z.string()).min(1).optional(),
  published: published.optional(),
  policy: z.union([z.string(), z.custom<PolicyInput>(isObject)], "must be a name, a path or a policy").optional(),
});

const source = installOptionsSchema.omit({ policy: true }).extend({
  name: z.string().min(1).max(100),
  reports: z.array(report),
  scanRoot: z.string().optional(),
  provenance: provenanceSchema.optional(),
  scan: scanFactsSchema.optional(),
});

const allowance = z.number().int().min(0).optional();
const triageInputSchema = source
  .omit({ name: true, provenance: true })
  .partial()
  .extend({
    sources: z.array(source).min(1).optional(),
    subject: subjectSchema.optional(),
    policy: installOptionsSchema.shape.policy,
    classifier: z
      .custom<Classifier>(
        (value) => isObject(value) && typeof value.id === "string" && typeof value.classify === "function",
        "must have an id and a classify function",
      )
      .optional(),
    perInstall: z.boolean().optional(),
    sendSnippets: z.boolean().optional(),
    sendExcerpts: z.boolean().optional(),
    budget: z.strictObject({ calls: allowance, tokens: allowance }).optional(),
    signal: z.instanceof(AbortSignal).optional(),
  });

export function parseInput<T>(schema: z.ZodType<T>, input: unknown): T {
  const parsed = schema.safeParse(input);
  if (!parsed.success) throw new TwokeyError("invalid_input", describeIssues(parsed.error.issues));
  return parsed.data;
}

/** Puts the selectors that `serverJson` stands for in its place. */
export function withSelectors<Options extends InstallOptions>(options: Options): Options {
  const { installs = [], serverJson } = options;
  if (serverJson === undefined) return options;
  return { ...options, serverJson: undefined, installs: [...new Set([...installs, ...selectorsOf(serverJson)])] };
}

/** The name of the one source that `artifact` and `reports` make. */
export const ONLY_SOURCE = "artifact";

/** Checks the input. The scan root, the expected scanners and the provenance are defaults for every source. */
export function sourcesOf(input: TriageInput): SourceInput[] {
  const { artifact, reports, installs, serverJson, routes, targets, published, sources, scanRoot, scan, subject } =
    parseInput(triageInputSchema, input);
  const own = { artifact, reports, installs, serverJson, routes, targets, published };
  const misplaced = Object.entries(own).find(([, value]) => value !== undefined)?.[0];
  if (sources && misplaced) throw new TwokeyError("invalid_input", `${misplaced}: goes inside each of the sources`);
  const listed = sources ?? [parseInput(source, { ...own, name: ONLY_SOURCE, scan })];

  const names = new Set<string>();
  return listed.map((each) => {
    if (names.has(each.name)) throw new TwokeyError("invalid_input", `sources: two are named ${each.name}`);
    names.add(each.name);
    return {
      ...withSelectors(each),
      scanRoot: each.scanRoot ?? scanRoot,
      provenance: each.provenance ?? subject?.provenance,
      scan: { ...each.scan, expectedScanners: each.scan?.expectedScanners ?? scan?.expectedScanners },
    };
  });
}
