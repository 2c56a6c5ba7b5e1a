import { resolve } from "node:path";
import { formatPlan, openDryRun } from "../../classifier/dry-run.js";
import { openReview, type ReviewOptions } from "../../classifier/review.js";
import type { Review } from "../../domain/classifier.js";
import { TwokeyError } from "../../domain/errors.js";
import { EXPORTS } from "../../export/formats.js";
import { forTerminal } from "../../export/plain-text.js";
import { maskedReportText } from "../../reports/read-report.js";
import { type SourceInput, sourcesOf } from "../../triage/input.js";
import { reportName } from "../../triage/read-scans.js";
import { runTriage, type TriageRun } from "../../triage/run-triage.js";
import { reportModelFailures } from "../model-failures.js";
import { type ModelFlags, resolveModelOptions } from "../model-options.js";
import { type InputFlags, triageInputOf } from "../triage-input.js";
import { openOutput } from "../write-output.js";

export interface TriageFlags extends InputFlags, ModelFlags {
  readonly format: keyof typeof EXPORTS | "html";
  readonly output?: string;
  readonly panel?: string;
}

export async function triageAction(reportPaths: readonly string[], flags: TriageFlags): Promise<void> {
  const given = await triageInputOf(reportPaths, flags);
  const sources = sourcesOf(given);
  const inputFiles = [flags.policy, flags.sources, ...sources.flatMap(filesOf)].filter(
    (file) => typeof file === "string",
  );
  if (flags.panel !== undefined && resolve(flags.panel) === resolve(flags.output ?? "-")) {
    throw new TwokeyError("invalid_input", `${flags.panel}: the panel would go to the same place as the result`);
  }
  const write = openOutput(flags.output, inputFiles);
  const writePanel = flags.panel === undefined ? undefined : openOutput(flags.panel, inputFiles);
  const { classifier, sendSnippets, ...settings } = await resolveModelOptions(flags);
  const input = { ...given, sendSnippets };
  // Only a cache needs the artifact's digest, which costs a read of every file.
  const scoped = (open: (options: ReviewOptions) => Review): Review | ((scope: string) => Review) =>
    settings.cache ? (scope) => open({ ...settings, scope }) : open({ ...settings, scope: "" });

  if (flags.dryRun) {
    let dryRun: ReturnType<typeof openDryRun> | undefined;
    const review = scoped((options) => {
      dryRun = openDryRun(classifier, options);
      return dryRun;
    });
    await runTriage(input, { review });
    const plan = await dryRun?.plan();
    if (plan) write(flags.format === "json" ? `${JSON.stringify(plan, null, 2)}\n` : formatPlan(plan));
    return;
  }

  const run = await runTriage(input, { review: scoped((options) => openReview(classifier, options)) });
  const colour = flags.output === undefined && process.stdout.isTTY && process.stdout.hasColors();
  write(flags.format === "html" ? await panelOf(run, sources) : EXPORTS[flags.format].render(run.result, { colour }));
  if (writePanel) {
    writePanel(await panelOf(run, sources));
    console.error(`Panel: ${forTerminal(resolve(`${flags.panel}`))}`);
  }
  reportModelFailures(run.result.review);
}

function filesOf({ artifact, reports, published }: SourceInput): unknown[] {
  return [artifact, published, reports.map(({ name }) => name)].flat();
}

async function panelOf(run: TriageRun, sources: readonly SourceInput[]): Promise<string> {
  const { renderStandalonePanel } = await import("../../pages/standalone.js");
  return renderStandalonePanel({
    result: run.result,
    manifests: Object.fromEntries(run.sources.map(({ name, manifest }) => [name, manifest])),
    reports: sources.flatMap(({ name: source, reports }) =>
      reports.map((report, index) => ({
        source,
        name: reportName(report, index),
        text: maskedReportText(report.content),
      })),
    ),
  });
}
