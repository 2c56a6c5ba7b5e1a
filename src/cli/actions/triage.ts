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
import { type SourceInput, sourcesOf } from "../../triage/input.js";
import { reportName } from "../../triage/read-scans.js";
import { isolated } from "../isolated.js";
import { reportModelFailures } from "../model-failures.js";
import { type ModelFlags, resolveModelOptions } from "../model-options.js";
import type { WorkFlags } from "../service-options.js";
import { type InputFlags, triageInputOf } from "../triage-input.js";
import { openOutput } from "../write-output.js";

export interface TriageFlags extends InputFlags, ModelFlags, WorkFlags {
  readonly format: keyof typeof EXPORTS | "html";
  readonly output?: string;
  readonly panel?: string;
}

export async function triageAction(reportPaths: readonly string[], flags: TriageFlags): Promise<void> {
  const given = await triageInputOf(reportPaths, flags);
  const sources = sourcesOf(given);
  const inputFiles = [flags.policy, flags.sources, flags.serverJson, ...sources.flatMap(filesOf)].filter(
    (file) => typeof file === "string",
  );
  if (flags.panel !== undefined && resolve(flags.panel) === resolve(flags.output ?? "-")) {
    throw new TwokeyError("invalid_input", `${flags.panel}: the panel would go to the same place as the result`);
  }
  const write = openOutput(flags.output, inputFiles);
  const writePanel = flags.panel === undefined ? undefined : openOutput(flags.panel, inputFiles);
  const { classifier, sendSnippets, sendExcerpts, ...settings } = await resolveModelOptions(flags);
  const examined = await isolated(flags, "examineLocal", {
    input: { ...given, sendSnippets, sendExcerpts },
    // Only a cache needs the artifact's digest, which costs a read of every file.
    digests: settings.cache !== undefined,
    unreviewed: classifier === undefined,
  });
  const options = { ...settings, scope: examined.artifacts.map(({ digest }) => digest).join() };

  if (flags.dryRun) {
    const dryRun = openDryRun(classifier, options);
    await finishRun(examined, dryRun);
    const plan = await dryRun.plan();
    write(flags.format === "json" ? `${JSON.stringify(plan, null, 2)}\n` : formatPlan(plan));
    return;
  }

  const result = await finishRun(examined, openReview(classifier, options));
  const colour = flags.output === undefined && process.stdout.isTTY && process.stdout.hasColors();
  const panel = (): Promise<string> => panelOf(result, examined, sources, flags);
  write(flags.format === "html" ? await panel() : EXPORTS[flags.format].render(result, { colour }));
  if (writePanel) {
    writePanel(await panel());
    console.error(`Panel: ${forTerminal(resolve(`${flags.panel}`))}`);
  }
  reportModelFailures(result.review);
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
