import type { Manifest } from "../../domain/manifest.js";
import { maskedReportTexts } from "../../reports/read-report.js";
import type { ExaminedRun } from "../../triage/examination.js";
import { type ExamineOptions, examine } from "../../triage/examine.js";
import type { TriageInput } from "../../triage/input.js";
import { installManifest, type ManifestOptions } from "../../triage/install-manifest.js";

// The command line's work. Its input may name paths on this machine, so the service never orders these.

type LocalOrder = { input: TriageInput } & Pick<ExamineOptions, "digests" | "unreviewed">;

export function examineLocal({ input, ...options }: LocalOrder): Promise<ExaminedRun> {
  return examine(input, options);
}

export function manifestLocal({ path, ...options }: { path: string } & ManifestOptions): Promise<Manifest> {
  return installManifest(path, options);
}

export async function maskLocal(reports: readonly (string | Uint8Array)[]): Promise<string[]> {
  return maskedReportTexts(reports);
}
