import type { Review } from "../domain/classifier.js";
import { TwokeyError } from "../domain/errors.js";
import type { Finding } from "../domain/finding.js";
import { dismissedFor, voteOf } from "../domain/outcome-under.js";
import type { InstallTally, Source, TriageResult } from "../domain/result.js";
import { bundledPolicyNames, digestPolicy, loadPolicy } from "../policy/load-policy.js";
import { finishRun } from "./conclude.js";
import type { ExaminedRun } from "./examination.js";
import { examine } from "./examine.js";
import { ONLY_SOURCE, type SourceInput, sourcesOf, type TriageInput } from "./input.js";

export interface Difference {
  /** A finding's id, or what else differs: "badge", "composite", "counts", "headline", "policy" or an install. */
  readonly id: string;
  readonly ruleId?: string;
  readonly path?: string | null;
  readonly stored: string;
  readonly replayed: string;
}

/**
 * Decides again from the stored answers, with no model. `input` brings the artifact, the reports in their first order,
 * any published archives and a policy that is not bundled; the other settings come from the result.
 */
export async function replay(
  stored: TriageResult,
  input: TriageInput,
  examiner: (input: TriageInput) => Promise<ExaminedRun> = examine,
): Promise<Difference[]> {
  const { policy: policyName, policyDigest } = stored.review;
  if (input.policy === undefined && !bundledPolicyNames().includes(policyName)) {
    throw new TwokeyError(
      "invalid_policy",
      `the run used the policy ${policyName}, which is not bundled: give its file`,
    );
  }
  const policy = loadPolicy(input.policy ?? policyName);
  const given = sourcesOf(input);
  const sources = stored.sources.map((source) => withStoredSettings(source, given, stored));
  const result = await finishRun(await examiner({ sources, policy, scan: stored.scan }), storedReview(stored));

  const replayed = new Map(result.findings.map((finding) => [finding.id, finding]));
  const kept = new Map(stored.findings.map((finding) => [finding.id, finding]));
  const ofFindings = [...new Set([...kept.keys(), ...replayed.keys()])].map((id): Difference => {
    const { ruleId, path } = (kept.get(id) ?? replayed.get(id)) as Finding;
    const [before, after] = [kept.get(id), replayed.get(id)];
    const isSame = before?.ruleId === after?.ruleId && before?.path === after?.path;
    return { id, ruleId, path, stored: verdictOf(before, isSame), replayed: verdictOf(after, isSame) };
  });
  const counts = { id: "counts", stored: tallyOf(stored.counts), replayed: tallyOf(result.counts) };
  return [
    { id: "policy", stored: policyDigest, replayed: digestPolicy(policy) },
    { id: "badge", stored: stored.score.badge, replayed: result.score.badge },
    { id: "composite", stored: `${stored.score.composite}`, replayed: `${result.score.composite}` },
    counts,
    ...(stored.headline && counts.stored === counts.replayed
      ? [compared("headline", stored.headline, result.headline)]
      : []),
    ...ofFindings,
    ...(stored.installs ? ofInstalls(stored, result) : []),
  ].filter((each) => each.stored !== each.replayed);
}

/** Each install's counts, and the installs for which each finding is dismissed. */
function ofInstalls(stored: TriageResult, replayed: TriageResult): Difference[] {
  const talliesOf = ({ installs = [], sources }: TriageResult): Map<string, InstallTally> =>
    new Map(installs.map((each) => [sources.length > 1 ? `${each.id} of ${each.source}` : each.id, each]));
  const [before, after] = [talliesOf(stored), talliesOf(replayed)];
  const again = new Map(replayed.findings.map((finding) => [finding.id, finding]));
  const dismissals = (result: TriageResult, finding: Finding | undefined): string =>
    `dismissed for ${
      (finding &&
        dismissedFor(result, finding)
          .map(({ id }) => id)
          .join(", ")) ||
      "no install"
    }`;
  return [
    ...[...new Set([...before.keys(), ...after.keys()])].map((install) =>
      compared(`install ${install}`, before.get(install), after.get(install)),
    ),
    ...stored.findings.map((finding) => ({
      id: finding.id,
      ruleId: finding.ruleId,
      path: finding.path,
      stored: dismissals(stored, finding),
      replayed: dismissals(replayed, again.get(finding.id)),
    })),
  ];
}

/** Names only the first kind of figure that differs, since the others mostly follow from it. */
function compared(id: string, stored: InstallTally | undefined, replayed: InstallTally | undefined): Difference {
  const figuresOf = (tally: InstallTally | undefined): string[] =>
    tally
      ? [
          tallyOf(tally.counts),
          `findings ${tallyOf(tally.findings)}`,
          `criticals ${tallyOf(tally.criticals)}`,
          `${tally.dismissible} dismissible`,
        ]
      : ["missing"];
  const [before, after] = [figuresOf(stored), figuresOf(replayed)];
  const at = before.findIndex((figures, at) => figures !== after[at]);
  return { id, stored: before[at] ?? "", replayed: after[at] ?? "" };
}

function tallyOf(counts: Readonly<Record<string, number>>): string {
  return Object.entries(counts)
    .sort()
    .map(([outcome, count]) => `${count} ${outcome}`)
    .join(", ");
}

function verdictOf(finding: Finding | undefined, isSameFinding: boolean): string {
  if (finding === undefined) return "missing";
  const { outcome, code, reason, severity, ruleId, path } = finding;
  const verdict = `${[outcome, code, reason].filter(Boolean).join(":")} (${severity})`;
  return isSameFinding ? verdict : `${verdict} ${ruleId} at ${path}`;
}

function withStoredSettings(source: Source, given: readonly SourceInput[], stored: TriageResult): SourceInput {
  const { name, settings, score } = source;
  const input = given.find((each) => each.name === name || (stored.sources.length === 1 && each.name === ONLY_SOURCE));
  if (input === undefined)
    throw new TwokeyError("invalid_input", `the run has the source ${name}, which was not given`);
  const published = [input.published ?? []].flat().length;
  if (input.reports.length !== settings.reports.length || published !== settings.published) {
    throw new TwokeyError(
      "invalid_input",
      `${name}: the run had ${settings.reports.length} reports and ${settings.published} published archives, not ${input.reports.length} and ${published}`,
    );
  }
  const missing = stored.scanners.filter((scanner) => scanner.source === name && scanner.status === "no_report");
  return {
    ...input,
    name,
    scanRoot: settings.scanRoot,
    installs: settings.installs,
    routes: settings.routes,
    targets: settings.targets,
    reports: input.reports.map(({ content, name }, index) => ({ ...settings.reports[index], content, name })),
    scan: {
      expectedScanners: missing.map((scanner) => scanner.name),
      badge: score.supplied.badge ? score.badge : undefined,
      composite: (score.supplied.composite ? score.composite : undefined) ?? undefined,
    },
  };
}

function storedReview({ findings, review }: TriageResult): Review {
  const votes = new Map(findings.map((finding) => [finding.id, voteOf(finding)]));
  return {
    vote: async (questions) => questions.map(({ id }) => votes.get(id) ?? { failure: "no_model" }),
    summarise: async () => review.summary,
    usage: async () => review,
  };
}
