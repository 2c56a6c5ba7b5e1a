import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { z } from "zod";
import { describeIssues, TwokeyError } from "../domain/errors.js";
import type { RouteName } from "../domain/manifest.js";
import type { Badge } from "../domain/score.js";
import type { Provenance } from "../domain/subject.js";
import { parseSettingsFile } from "../policy/parse-settings-file.js";
import type { SourceInput, TriageInput } from "../triage/input.js";
import type { InstallFlags } from "./options.js";
import { readChoice } from "./read-choice.js";
import { type ReportFlags, readInput, readReports } from "./read-files.js";

export interface InputFlags extends InstallFlags, ReportFlags {
  readonly artifact?: string;
  readonly sources?: string;
  readonly perInstall?: boolean;
  readonly scanRoot?: string;
  readonly name?: string;
  readonly artifactVersion?: string;
  readonly provenance?: Provenance;
  readonly expect?: string[];
  readonly composite?: number;
  readonly badge?: Badge;
}

// The fields that name files. The pipeline checks the others.
const sourcesFileSchema = z.array(
  z.looseObject({
    artifact: z.string(),
    reports: z.array(
      z.union([
        z.string(),
        z.strictObject({ path: z.string(), format: z.string().optional(), scanRoot: z.string().optional() }),
      ]),
    ),
    installs: z.array(z.string()).optional(),
    serverJson: z.string().optional(),
    published: z.union([z.string(), z.array(z.string())]).optional(),
  }),
);

/** Turns the command line into the library's input. */
export async function triageInputOf(reportPaths: readonly string[], flags: InputFlags): Promise<TriageInput> {
  const { artifact, sources, composite, badge, provenance } = flags;
  if (sources === undefined && artifact === undefined)
    throw new TwokeyError("invalid_input", "give --artifact, the folder or archive that was scanned");
  if (sources === undefined && reportPaths.length === 0)
    throw new TwokeyError("invalid_input", "give at least one report");
  const hasFacts = [composite, badge, flags.expect].some((fact) => fact !== undefined);
  return {
    artifact,
    reports: reportPaths.length > 0 ? await readReports(reportPaths, flags) : undefined,
    sources: sources === undefined ? undefined : await readSources(sources, flags),
    scanRoot: flags.scanRoot,
    installs: await readChoice(flags),
    perInstall: flags.perInstall,
    routes: flags.route as RouteName[] | undefined,
    targets: flags.target,
    published: flags.published,
    policy: flags.policy,
    subject: {
      name: flags.name ?? (basename(resolve(artifact ?? `${sources}`)) || "artifact"),
      version: flags.artifactVersion,
      provenance,
    },
    scan: hasFacts ? { composite, badge, expectedScanners: flags.expect } : undefined,
  };
}

/** Paths in the file are relative to it. */
export async function readSources(file: string, { excludeReport }: ReportFlags = {}): Promise<SourceInput[]> {
  const parsed = sourcesFileSchema.safeParse(parseSettingsFile(await readInput(file), file, "invalid_input"));
  if (!parsed.success) throw new TwokeyError("invalid_input", `${file}: ${describeIssues(parsed.error.issues)}`);
  const beside = (path: string): string => (isAbsolute(path) ? path : join(dirname(file), path));
  return Promise.all(
    parsed.data.map(async ({ artifact, reports, published, installs, serverJson, ...rest }) => {
      const read = reports.map(async (entry) => {
        const { path, ...settings } = typeof entry === "string" ? { path: entry } : entry;
        return (await readReports([beside(path)], { excludeReport })).map((report) => ({ ...report, ...settings }));
      });
      return {
        ...(rest as Pick<SourceInput, "name">),
        artifact: beside(artifact),
        installs: await readChoice({ install: installs, serverJson: serverJson && beside(serverJson) }),
        reports: (await Promise.all(read)).flat(),
        published: published === undefined ? undefined : [published].flat().map(beside),
      };
    }),
  );
}
