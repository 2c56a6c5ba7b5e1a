import { resolve } from "node:path";
import { formatPlan, openDryRun } from "../../classifier/dry-run.js";
import { openReview } from "../../classifier/review.js";
import { TwokeyError } from "../../domain/errors.js";
import type { TriageResult } from "../../domain/result.js";
import { EXPORTS } from "../../export/formats.js";
import { forTerminal } from "../../export/plain-text.js";
import { maskNames } from "../../redact/names.js";
import { finishRun } from "../../triage/conclude.js";
import type { ExaminedRun } from "../../triage/examination.js";
import { type ReportInput, type SourceInput, sourcesOf } from "../../triage/input.js";
import { reportName } from "../../triage/read-scans.js";
import { isolated } from "../isolated.js";
import { reportModelFailures } from "../model-failures.js";
import { type ModelFlags, resolveModelOptions } from "../model-options.js";
import { inputName } from "../read-files.js";
import type { WorkFlags } from "../service-options.js";
import { type InputFlags, triageInputOf } from "../triage-input.js";
import { openOutput } from "../write-output.js";

export interface Output {
  readonly format: keyof typeof EXPORTS | "html";
  readonly file: string | undefined;
}

export interface TriageFlags extends InputFlags, ModelFlags, WorkFlags {
  readonly format: Output["format"];
  readonly output?: string;
  readonly also?: readonly Output[];
  readonly repositoryPath?: string;
  readonly panel?: string;
}

export async function triageAction(reportPaths: readonly string[], flags: TriageFlags): Promise<void> {
  const given = await triageInputOf(reportPaths, flags);
  const sources = sourcesOf(given);
  const inputFiles = [flags.policy, flags.sources, flags.serverJson, ...sources.flatMap(filesOf)].filter(
    (file) => typeof file === "string",
  );
  const outputs = outputsOf(flags).map((output) => ({ ...output, write: openOutput(output.file, inputFiles) }));
  const { classifier, sendSnippets, sendExcerpts, ...settings } = await resolveModelOptions(flags);
  const examined = await isolated(flags, "examineLocal", {
    input: { ...given, sendSnippets, sendExcerpts },
    // Only a cache needs the artifact's digest, which costs a read of every file.
    digests: settings.cache !== undefined,
    unreviewed: classifier === undefined,
  }).catch((error: unknown) => {
    throw withFolderAdvice(error, given.reports ?? [], reportPaths);
  });
  const options = { ...settings, scope: examined.artifacts.map(({ digest }) => digest).join() };

  if (flags.dryRun) {
    const dryRun = openDryRun(classifier, options);
    await finishRun(examined, dryRun);
    const plan = await dryRun.plan();
    outputs[0]?.write(flags.format === "json" ? `${JSON.stringify(plan, null, 2)}\n` : formatPlan(plan));
    return;
  }

  const result = await finishRun(examined, openReview(classifier, options));
  for (const { format, file, write } of outputs) {
    const colour = file === undefined && process.stdout.isTTY && process.stdout.hasColors();
    if (format === "html") write(await panelOf(result, examined, sources, flags));
    else write(EXPORTS[format].render(result, { colour, repositoryPath: flags.repositoryPath }));
  }
  if (flags.panel !== undefined) console.error(`Panel: ${forTerminal(resolve(flags.panel))}`);
  reportModelFailures(result.review);
}

/** The result's own first. */
function outputsOf({ format, output, also = [], panel }: TriageFlags): Output[] {
  const outputs: Output[] = [{ format, file: output }, ...also];
  if (panel !== undefined) outputs.push({ format: "html", file: panel });
  const places = outputs.map(({ file }) => resolve(file ?? "-"));
  const twice = outputs.find((_, at) => places.indexOf(places[at] as string) < at);
  if (twice === undefined) return outputs;
  const what = twice.format === "html" ? "panel" : twice.format;
  throw new TwokeyError("invalid_input", `${twice.file}: the ${what} would go to the same place as another output`);
}

/** A file that came with a folder may not be meant as a report at all. */
function withFolderAdvice(error: unknown, reports: readonly ReportInput[], paths: readonly string[]): unknown {
  if (!(error instanceof TwokeyError) || !["unknown_format", "unreadable_report"].includes(error.code)) return error;
  const named = new Set(paths.map(inputName));
  if (!reports.some(({ name = "" }) => !named.has(name) && error.message.startsWith(`${name}: `))) return error;
  const advice = "If it is no report, leave it out with --exclude-report.";
  return new TwokeyError(error.code, `${error.message.replace(/\.$/, "")}. ${advice}`);
}

function filesOf({ artifact, reports, published }: SourceInput): unknown[] {
  return [artifact, published, reports.map(({ name }) => name)].flat();
}

async function panelOf(
  result: TriageResult,
  { artifacts }: ExaminedRun,
  sources: readonly SourceInput[],
  flags: WorkFlags,
): Promise<string> {
  const { renderStandalonePanel } = await import("../../pages/standalone.js");
  const reports = sources.flatMap(({ name: source, reports }) =>
    reports.map((report, index) => ({ source, name: maskNames(reportName(report, index)), content: report.content })),
  );
  const texts = await isolated(
    flags,
    "maskLocal",
    reports.map(({ content }) => content),
  );
  return renderStandalonePanel({
    result,
    manifests: Object.fromEntries(artifacts.map(({ source, manifest }) => [source, manifest])),
    reports: reports.map(({ source, name }, index) => ({ source, name, text: texts[index] ?? "" })),
  });
}
