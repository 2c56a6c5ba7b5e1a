import type { ModelUsage, Review, Vote } from "../domain/classifier.js";
import type { Finding } from "../domain/finding.js";
import { countOutcomes, type InstallTally, type TriageResult } from "../domain/result.js";
import { remainingGroups } from "./ask.js";
import type { Asked, Examination, ExaminedRun, Settings } from "./examination.js";
import { headlineOf } from "./headline.js";
import { tallyInstalls } from "./tally-installs.js";
import { Verdicts } from "./verdicts.js";

/** By the finding's id. */
export type Votes = ReadonlyMap<string, Vote | undefined>;
export type Conclusion = Omit<TriageResult, "review">;

/** The second step of a run. Further questions come after the others, so that a budget reaches them last. */
export async function collectVotes(review: Review, questions: readonly Asked[]): Promise<Votes> {
  const first = await ask(
    review,
    questions.filter(({ further }) => !further),
  );
  return new Map([
    ...first,
    ...(await ask(
      review,
      questions.filter(({ further }) => further),
    )),
  ]);
}

async function ask(review: Review, questions: readonly Asked[]): Promise<Votes> {
  if (questions.length === 0) return new Map();
  const votes = await review.vote(questions.map(({ further: _, ...question }) => question));
  return new Map(questions.map(({ id }, index) => [id, votes[index]]));
}

/** The third: every finding gets its outcome, and every install its verdict. */
export function conclude(examination: Examination, votes: Votes): Conclusion {
  const { subject, scan, score, coverage, notices, scanners, proofs } = examination;
  const findings = findingsOf(examination, votes);
  const parts = examination.sources.map((source) => {
    const own = findings.filter((finding) => finding.source === source.name);
    const listed = examination.installs.filter((install) => install.source === source.name);
    const tallies = tallyInstalls(proofs, listed.length, own);
    return {
      source: { ...source, counts: countOutcomes(own) },
      installs: listed.map((install, at) => ({ ...install, ...(tallies[at] as InstallTally) })),
    };
  });
  const sources = parts.map(({ source }) => source);
  const installs = parts.flatMap((part) => part.installs);
  const headline = headlineOf(findings, installs, sources);
  return {
    schemaVersion: 1,
    ...(subject && { subject }),
    ...(scan && { scan }),
    counts: headline.counts,
    score,
    coverage,
    headline,
    installs,
    notices,
    sources,
    scanners,
    proofs,
    findings,
  };
}

function findingsOf({ cases, sources, installs, proofs }: Examination, votes: Votes): Finding[] {
  const verdicts = new Map(
    sources.map(({ name }) => [
      name,
      new Verdicts(
        proofs,
        installs.filter(({ source }) => source === name),
      ),
    ]),
  );
  return cases.map(({ finding, excerpt, record }) => {
    const verdict = (verdicts.get(finding.source) as Verdicts).of(finding, votes.get(finding.id));
    // Several times as quick as a spread that is followed by more fields.
    return Object.assign({}, finding, verdict, excerpt ? { excerpt, record } : { record });
  });
}

/** The last: the model sums up what remains. */
export async function closeReview(
  review: Review,
  remaining: Parameters<Review["summarise"]>[0],
  settings: Settings,
): Promise<TriageResult["review"]> {
  const summary = await review.summarise(remaining);
  return { ...(await review.usage()), ...settings, summary };
}

/** Every step after the first, in this process. Further questions come even after the summary, which they cannot change. */
export async function finishRun(
  { examination, questions, settings }: ExaminedRun,
  review: Review,
): Promise<TriageResult> {
  const votes = await ask(
    review,
    questions.filter(({ further }) => !further),
  );
  const overall = conclude(examination, votes);
  const closed = await closeReview(review, remainingGroups(overall.findings), settings);
  const further = await ask(
    review,
    questions.filter(({ further }) => further),
  );
  const usage = await review.usage();
  const failures = usage.failures.map((failure) => markedIfNew(failure, closed));
  const { findings, ...head } = further.size === 0 ? overall : conclude(examination, new Map([...votes, ...further]));
  return { ...head, review: { ...closed, ...usage, ...settings, failures }, findings };
}

function markedIfNew(failure: ModelUsage["failures"][number], earlier: ModelUsage): typeof failure {
  return earlier.failures.some(({ kind }) => kind === failure.kind) ? failure : { ...failure, further: true };
}
