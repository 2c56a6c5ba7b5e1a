import { CHECKER_VERSION } from "../../checker/checker.js";
import { TwokeyError } from "../../domain/errors.js";
import { resultSchema, type TriageResult } from "../../domain/result.js";
import { forTerminal } from "../../export/plain-text.js";
import { readEvidence } from "../../store/evidence.js";
import type { Store } from "../../store/store.js";
import type { ExaminedRun } from "../../triage/examination.js";
import { type SourceInput, sourcesOf, type TriageInput } from "../../triage/input.js";
import { type Difference, replay } from "../../triage/replay.js";
import { isolated } from "../isolated.js";
import type { ChoiceFlags } from "../options.js";
import { chosenView } from "../read-choice.js";
import { type ReportFlags, readReports } from "../read-files.js";
import { readResult } from "../read-result.js";
import type { WorkFlags } from "../service-options.js";
import { readSources } from "../triage-input.js";

export interface ReplayFlags extends ChoiceFlags, ReportFlags, Partial<WorkFlags> {
  readonly artifact?: string;
  readonly published?: string[];
  readonly sources?: string;
  readonly policy?: string;
}

async function givenInput(reports: readonly string[], flags: ReplayFlags): Promise<TriageInput> {
  const { artifact, published, sources, policy } = flags;
  // The result knows each report's format.
  const read = (await readReports(reports, flags)).map(({ name, content }) => ({ name, content }));
  if (sources === undefined) return { artifact, published, policy, reports: read };
  return {
    artifact,
    published,
    policy,
    reports: read.length > 0 ? read : undefined,
    sources: await readSources(sources, flags),
  };
}

export async function replayFile(file: string, reports: readonly string[], flags: ReplayFlags): Promise<boolean> {
  const result = await chosenView(await readResult(file, resultSchema), flags);
  return conclude(
    result,
    await replay(result, await givenInput(reports, flags), (input) => isolated(flags, "examineLocal", { input })),
  );
}

export async function replayRun(store: Store, id: string, flags: ReplayFlags): Promise<boolean> {
  const { result: whole, policy, reports, artifacts } = await readEvidence(store, id);
  const result = await chosenView(whole, flags);
  const differences: Difference[] = [];
  const sources: SourceInput[] = [];
  for (const given of sourcesOf(await givenInput([], flags))) {
    const stored = artifacts.find(({ source }) => source === given.name || artifacts.length === 1);
    if (stored === undefined) throw new TwokeyError("invalid_input", `the run has no source named ${given.name}`);
    const own = reports.filter(({ source }) => source === stored.source).map(({ content }) => ({ content }));
    sources.push({ ...given, name: stored.source, reports: own });
  }
  const examine = async (input: TriageInput): Promise<ExaminedRun> => {
    const examined = await isolated(flags, "examineLocal", { input, digests: true });
    for (const { source, digest: replayed } of examined.artifacts) {
      const stored = artifacts.find((each) => each.source === source)?.digest ?? "";
      if (stored !== replayed) differences.push({ id: `digest of ${source}`, stored, replayed });
    }
    return examined;
  };
  const ofOutcomes = await replay(result, { sources, policy }, examine);
  return conclude(result, [...differences, ...ofOutcomes]);
}

function conclude({ findings, review }: TriageResult, differences: readonly Difference[]): boolean {
  for (const { id, ruleId, path, stored, replayed } of differences) {
    console.log(forTerminal(`${[id, ruleId, path].filter(Boolean).join(" ")}: stored ${stored}, replayed ${replayed}`));
  }
  if (differences.length === 0) console.log(`The replay gives the same outcomes. Findings: ${findings.length}.`);
  else {
    console.log(`The replay DIFFERS. Differences: ${differences.length}.`);
    if (review.checkerVersion !== CHECKER_VERSION) {
      console.log(
        forTerminal(`The run's checker was version ${review.checkerVersion}, and this is ${CHECKER_VERSION}.`),
      );
    }
  }
  return differences.length === 0;
}
