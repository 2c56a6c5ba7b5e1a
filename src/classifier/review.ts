import type { Classifier, ModelUsage, Question, Review, RuleGroup, Summary, Vote } from "../domain/classifier.js";
import { worstFirst } from "../domain/severity.js";
import { type Pending, questionKey } from "./batches.js";
import { type AnswerCache, ScopedCache } from "./cache.js";
import { type Budget, Caller, type Timing } from "./caller.js";
import { estimateQuestion, estimateSummary } from "./estimate.js";
import type { ModelFault } from "./fault.js";
import { type Model, modelOf } from "./model.js";
import { Poll } from "./poll.js";
import { readSummary, readVerdict, safeText } from "./validate.js";

export interface ReviewOptions {
  /** Identifies the artifact. Answers cached under one scope are never given to another. */
  readonly scope: string;
  readonly budget?: Budget | undefined;
  readonly cache?: AnswerCache | undefined;
  readonly timing?: Partial<Timing> | undefined;
  readonly signal?: AbortSignal | undefined;
}

const FAILURE_LENGTH = 700;
const NO_MODEL: Vote = { failure: "no_model" };
const OVER_BUDGET: Vote = { failure: "budget_exhausted" };

export function openReview(classifier: Classifier | undefined, options: ReviewOptions): Review {
  if (classifier !== undefined) return new ModelReview(modelOf(classifier), options);
  return {
    vote: async (questions) => questions.map(() => NO_MODEL),
    summarise: async () => null,
    usage: async () => ({
      model: null,
      modelVersion: null,
      promptDigest: null,
      calls: 0,
      cached: 0,
      tokens: { input: 0, output: 0 },
      failures: [],
    }),
  };
}

class ModelReview implements Review {
  readonly #model: Model;
  readonly #caller: Caller;
  readonly #cache: ScopedCache;
  readonly #failures = new Map<string, ModelUsage["failures"][number]>();
  #cached = 0;
  #cachedVersion: string | null = null;

  constructor(model: Model, { scope, budget, cache, timing, signal }: ReviewOptions) {
    this.#model = model;
    this.#caller = new Caller(model, budget, timing, signal);
    this.#cache = new ScopedCache(cache, model, scope);
  }

  async vote(questions: Question[]): Promise<Vote[]> {
    const distinct = new Map<string, { question: Question; findings: number }>();
    const keys = questions.map((question) => {
      const key = questionKey(question);
      const seen = distinct.get(key);
      if (seen === undefined) distinct.set(key, { question, findings: 1 });
      else seen.findings++;
      return key;
    });
    const votes = await this.#recallVotes([...distinct.keys()]);
    const pending: Pending[] = [];
    for (const [key, { question }] of distinct) {
      if (!votes.has(key)) pending.push({ key, question, estimate: estimateQuestion(question) });
    }
    await new Poll(this.#model, this.#caller, {
      answered: (verdicts) => {
        for (const [key, verdict] of verdicts) votes.set(key, verdict);
        return this.#cache.remember(verdicts, this.#caller.version);
      },
      failed: (lost, fault) => {
        const vote: Vote = { failure: fault.remedy === "split" ? "model_invalid_answer" : "model_unavailable" };
        for (const { key } of lost) {
          votes.set(key, vote);
          this.#recordFailure(fault, distinct.get(key)?.findings ?? 0);
        }
      },
    }).run(pending.sort((a, b) => worstFirst(a.question, b.question)));
    return keys.map((key) => votes.get(key) ?? OVER_BUDGET);
  }

  async summarise(remaining: RuleGroup[]): Promise<Summary | null> {
    const { summarise } = this.#model;
    if (summarise === undefined || remaining.length === 0) return null;
    const groups = remaining.toSorted(worstFirst);
    const key = JSON.stringify({ groups });
    const recalled = await this.#recallSummary(key);
    if (recalled !== undefined) return recalled;

    const outcome = await this.#caller.request(estimateSummary(this.#model, groups), async (call) =>
      readSummary(await summarise(groups, call)),
    );
    if ("fault" in outcome) this.#recordFailure(outcome.fault, 0);
    if (!("value" in outcome)) return null;
    await this.#cache.remember([[key, outcome.value]], this.#caller.version);
    return outcome.value;
  }

  async usage(): Promise<ModelUsage> {
    return {
      model: this.#model.id,
      modelVersion: this.#caller.version ?? this.#cachedVersion,
      promptDigest: this.#model.promptDigest,
      calls: this.#caller.calls,
      cached: this.#cached,
      tokens: { ...this.#caller.tokens },
      failures: [...this.#failures.values()].map((failure) => ({ ...failure })),
    };
  }

  /** What comes out of a cache is validated like any other answer. */
  async #recallVotes(keys: string[]): Promise<Map<string, Vote>> {
    const votes = new Map<string, Vote>();
    for (const [key, { answer, version }] of await this.#cache.recall(keys)) {
      const verdict = readVerdict(answer);
      if (verdict === undefined) continue;
      votes.set(key, verdict);
      this.#cachedVersion ??= version;
    }
    this.#cached += votes.size;
    return votes;
  }

  async #recallSummary(key: string): Promise<Summary | undefined> {
    const entry = (await this.#cache.recall([key])).get(key);
    if (entry === undefined) return undefined;
    this.#cachedVersion ??= entry.version;
    try {
      return readSummary(entry.answer);
    } catch {
      return undefined;
    }
  }

  #recordFailure({ kind, message }: ModelFault, findings: number): void {
    const failure = this.#failures.get(kind) ?? { kind, message: safeText(message, FAILURE_LENGTH), findings: 0 };
    failure.findings += findings;
    this.#failures.set(kind, failure);
  }
}
