import type { Question, Review, Vote } from "../domain/classifier.js";
import type { Finding } from "../domain/finding.js";
import { countOutcomes, type TriageResult } from "../domain/result.js";
import { remainingGroups } from "./ask.js";
import { decide } from "./decide.js";
import { type Case, type Examination, type ExaminedRun, objectionsTo, type Settings } from "./examination.js";

/** By the finding's id. */
export type Votes = ReadonlyMap<string, Vote | undefined>;
export type Conclusion = Omit<TriageResult, "review">;

/** The second step of a run. */
export async function collectVotes(review: Review, questions: Question[]): Promise<Votes> {
  const votes = await review.vote(questions);
  return new Map(questions.map(({ id }, index) => [id, votes[index]]));
}

/** The third: every finding gets its outcome. */
export function conclude({ cases, subject, scan, ...examination }: Examination, votes: Votes): Conclusion {
  const findings = cases.map((each) => concludeCase(each, votes.get(each.finding.id)));
  return {
    schemaVersion: 1,
    ...(subject && { subject }),
    ...(scan && { scan }),
    counts: countOutcomes(findings),
    ...examination,
    sources: examination.sources.map((source) => ({
      ...source,
      counts: countOutcomes(findings.filter((finding) => finding.source === source.name)),
    })),
    findings,
  };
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

/** Every step after the first, in this process. */
export async function finishRun(examined: ExaminedRun, review: Review): Promise<TriageResult> {
  const { findings, ...head } = conclude(examined.examination, await collectVotes(review, examined.questions));
  return { ...head, review: await closeReview(review, remainingGroups(findings), examined.settings), findings };
}

function concludeCase({ finding, record, checker, ruling, unnarrowed }: Case, vote: Vote | undefined): Finding {
  const { outcome, code, reason } = decide(ruling, vote);
  const { status, accepts, files } = checker;
  // Several times as quick as a spread that is followed by more fields.
  return Object.assign({}, finding, {
    outcome,
    code,
    reason,
    narrowed: outcome === "dismissed" && decide(unnarrowed ?? ruling, vote).outcome !== "dismissed",
    classifier:
      vote === undefined || "failure" in vote
        ? null
        : { reason: vote.reason, ...(vote.rationale !== undefined && { rationale: vote.rationale }) },
    checker: { status, accepts, objections: objectionsTo(ruling, reason), files },
    record,
  });
}
