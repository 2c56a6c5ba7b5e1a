import type { Classifier, Review } from "../domain/classifier.js";
import type { AnswerCache } from "./cache.js";
import { addTokens, estimateOverhead, estimateQuestion, estimateSummary, NO_TOKENS, type Tokens } from "./estimate.js";
import { type Model, modelOf, toClassifier } from "./model.js";
import { findingsBlock, groupsBlock, type Prompt } from "./prompt.js";
import { openReview, type ReviewOptions } from "./review.js";

interface PlannedCall extends Partial<Prompt> {
  readonly purpose: "classify" | "summarise";
  readonly user: string;
  readonly questions: number;
  readonly estimate: Tokens;
}

interface Plan {
  readonly model: string | null;
  /** Null when nothing leaves this process. */
  readonly address: string | null;
  /** Findings that could be dismissed. Equal ones make one question. */
  readonly findings: number;
  readonly cached: number;
  readonly overBudget: number;
  readonly estimate: Tokens;
  readonly calls: readonly PlannedCall[];
}

/** A real review of a stand-in that records each call and names no reason, so the plan cannot drift from a run. */
export function openDryRun(
  classifier: Classifier | undefined,
  options: ReviewOptions,
): Review & { plan(): Promise<Plan> } {
  const calls: PlannedCall[] = [];
  const model = classifier && modelOf(classifier);
  const cache = options.cache && readOnly(options.cache);
  const review = openReview(model && toClassifier(recording(model, calls)), { ...options, cache });
  let findings = 0;
  let overBudget = 0;
  return {
    async vote(questions) {
      const votes = await review.vote(questions);
      findings += votes.length;
      overBudget += votes.filter((vote) => "failure" in vote && vote.failure === "budget_exhausted").length;
      return votes;
    },
    summarise: (remaining) => review.summarise(remaining),
    usage: () => review.usage(),
    plan: async () => ({
      model: model?.id ?? null,
      address: model?.address ?? null,
      findings,
      cached: (await review.usage()).cached,
      overBudget,
      estimate: calls.reduce((sum, { estimate }) => addTokens(sum, estimate), NO_TOKENS),
      calls,
    }),
  };
}

export function formatPlan(plan: Plan): string {
  if (plan.model === null) return `Dry run: no model is set, so none of ${plan.findings} findings would be sent.\n`;
  const questions = plan.calls.reduce((sum, call) => sum + call.questions, 0);
  const lines = [
    ...plan.calls.flatMap(formatCall),
    `Dry run: nothing was sent. Model: ${plan.model} ${plan.address ? `at ${plan.address}` : "(in this process)"}`,
    `Findings to review: ${plan.findings}, of which ${plan.overBudget} are over the budget`,
    `Distinct questions: ${questions} to ask, ${plan.cached} in the cache`,
    `Calls: ${plan.calls.length}, with ${describeTokens(plan.estimate)}, before retries and a model's thinking`,
  ];
  return `${lines.join("\n")}\n`;
}

function formatCall(call: PlannedCall, index: number, calls: readonly PlannedCall[]): string[] {
  const what =
    call.purpose === "classify"
      ? `${call.questions} questions`
      : "the summary (a real run leaves out the findings that it dismisses)";
  const first = calls.findIndex(({ system }) => system === call.system);
  const system = first < index ? `As in call ${first + 1}.` : call.system?.trimEnd();
  return [
    `=== Call ${index + 1}: ${what}, ${describeTokens(call.estimate)}`,
    ...(call.system === undefined ? [] : [`--- system\n${system}`, `--- schema\n${JSON.stringify(call.schema)}`]),
    `--- user\n${call.user}\n`,
  ];
}

function describeTokens({ input, output }: Tokens): string {
  return `about ${input} tokens in and ${output} out`;
}

function readOnly(cache: AnswerCache): AnswerCache {
  return { getMany: (keys) => cache.getMany(keys), setMany: async () => {} };
}

function recording(model: Model, calls: PlannedCall[]): Model {
  const overhead = estimateOverhead(model);
  return {
    ...model,
    prepare: async () => {},
    async classify(questions) {
      const prompt = model.prompts?.classify(questions) ?? { user: findingsBlock(questions) };
      const estimate = questions.map(estimateQuestion).reduce(addTokens, overhead);
      calls.push({ purpose: "classify", questions: questions.length, estimate, ...prompt });
      return questions.map(({ id }) => ({ id, reason: null }));
    },
    summarise:
      model.summarise &&
      (async (groups) => {
        const prompt = model.prompts?.summarise(groups) ?? { user: groupsBlock(groups) };
        calls.push({ purpose: "summarise", questions: 0, estimate: estimateSummary(model, groups), ...prompt });
        return { text: "Dry run.", concern: "none" };
      }),
  };
}
