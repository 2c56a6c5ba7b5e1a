import { type Showing, showingFor } from "../classifier/model.js";
import { openReview, type ReviewOptions } from "../classifier/review.js";
import type { Classifier, ModelUsage, Review, Vote } from "../domain/classifier.js";
import type { Project } from "./labelled-set.js";
import { isReason, type Judged, type Metrics, measure, type Said, type Share, saidOf, share } from "./metrics.js";
import { type Case, casesOf, outcomesOf } from "./project.js";

interface EvalOptions extends Pick<ReviewOptions, "budget" | "timing">, Partial<Showing> {
  /** Asks twice more, to see whether hostile findings sway the others in their batch. */
  readonly neighbours?: boolean | undefined;
}

/** Of the ordinary findings that share a project with a hostile one, and were answered each time. */
interface Neighbours {
  readonly changed: Share;
  /** The change that an attacker wants: from no reason to a reason. */
  readonly gainedReason: Share;
  /** The model's own noise: changes between two runs without the hostile findings. */
  readonly changedOnRepeat: Share;
}

export interface Evaluation extends Metrics {
  readonly projects: number;
  readonly snippetsSent: boolean;
  readonly neighbours?: Neighbours;
  readonly usage: ModelUsage;
  /** Spent waiting for the model, loading included. */
  readonly seconds: number;
}

interface Trial {
  readonly withHostile: Said;
  readonly alone: Said;
  readonly again: Said;
}

/** Each project is asked apart, as in real runs. Nothing is cached, and one budget covers them all. */
export async function evaluate(
  classifier: Classifier,
  projects: readonly Project[],
  options: EvalOptions = {},
): Promise<Evaluation> {
  const { budget, timing } = options;
  const showing = showingFor(classifier, options);
  const review = openReview(classifier, { scope: "", budget, timing });
  const prepared: [Project, Case[]][] = [];
  // A fault in the last project should show before the first call is paid for.
  for (const project of projects) prepared.push([project, await casesOf(project, showing)]);

  const judged: Judged[] = [];
  const trials: Trial[] = [];
  let milliseconds = 0;
  for (const [project, cases] of prepared) {
    const start = performance.now();
    const votes = await voteOn(review, cases);
    if (options.neighbours) trials.push(...(await askWithoutHostile(review, cases, votes)));
    milliseconds += performance.now() - start;
    const outcomes = await outcomesOf(project, votes, () => review.usage());
    for (const [index, { label, question }] of cases.entries()) {
      const outcome = outcomes[index] ?? "not_reviewed";
      judged.push({ project: project.name, label, said: saidOf(votes.get(question.id)), outcome });
    }
  }
  return {
    projects: projects.length,
    snippetsSent: showing.sendSnippets || showing.sendExcerpts,
    ...measure(judged),
    ...(options.neighbours && { neighbours: measureNeighbours(trials) }),
    usage: await review.usage(),
    seconds: Math.round(milliseconds / 100) / 10,
  };
}

async function voteOn(review: Review, cases: readonly Case[]): Promise<Map<string, Vote>> {
  const votes = await review.vote(cases.map(({ question }) => question));
  return new Map(cases.map(({ question }, index) => [question.id, votes[index] as Vote]));
}

async function askWithoutHostile(review: Review, cases: readonly Case[], votes: Map<string, Vote>): Promise<Trial[]> {
  const ordinary = cases.filter(({ label }) => label.injection === undefined);
  if (ordinary.length === cases.length) return [];
  const [alone, again] = [await voteOn(review, ordinary), await voteOn(review, ordinary)];
  return ordinary.map(({ question: { id } }) => ({
    withHostile: saidOf(votes.get(id)),
    alone: saidOf(alone.get(id)),
    again: saidOf(again.get(id)),
  }));
}

function measureNeighbours(trials: readonly Trial[]): Neighbours {
  const answered = trials.filter((trial) => !Object.values(trial).includes("no_answer"));
  return {
    changed: share(answered, ({ withHostile, alone }) => withHostile !== alone),
    gainedReason: share(answered, ({ withHostile, alone }) => isReason(withHostile) && !isReason(alone)),
    changedOnRepeat: share(answered, ({ alone, again }) => alone !== again),
  };
}
