import pMap from "p-map";
import { type Pending, toBatches } from "./batches.js";
import type { Caller } from "./caller.js";
import { addTokens, estimateOverhead, type Tokens, totalTokens } from "./estimate.js";
import { ModelFault } from "./fault.js";
import type { Model } from "./model.js";
import { readAnswers, type Verdict } from "./validate.js";

interface Listener {
  answered(verdicts: [key: string, verdict: Verdict][]): Promise<void>;
  failed(lost: readonly Pending[], fault: ModelFault): void;
}

/** A model that has failed on this many findings, one at a time, and answered none, will not answer the rest. */
const HOPELESS_AFTER = 16;
/** Batches run side by side only when the budget covers them this many times over. */
const BUDGET_MARGIN = 3;
/** A server that was too slow for a batch is asked this much less at a time. */
const SHRINK = 4;

/** Puts questions to a model in batches. Those that the listener never hears of did not fit the budget. */
export class Poll {
  readonly #model: Model;
  readonly #caller: Caller;
  readonly #listener: Listener;
  readonly #overhead: Tokens;
  #anyAnswered = false;
  #failedAlone = 0;
  #overBudget = false;
  /** The most questions that the server has not shown to be too many. */
  #largest = Infinity;

  constructor(model: Model, caller: Caller, listener: Listener) {
    this.#model = model;
    this.#caller = caller;
    this.#listener = listener;
    this.#overhead = estimateOverhead(model);
  }

  /** Expects the worst findings first. */
  async run(pending: readonly Pending[]): Promise<void> {
    const batches = toBatches(pending, this.#model);
    const tokens = batches.reduce((sum, batch) => sum + totalTokens(this.#estimate(batch)), 0);
    // On a tight budget, milder batches must not spend what a worse one needs for its retries and splits.
    const ample = this.#caller.affords(tokens * BUDGET_MARGIN, batches.length * BUDGET_MARGIN);
    await pMap(batches, (batch) => this.#askAffordable(batch), { concurrency: ample ? this.#model.concurrency : 1 });
  }

  async #askAffordable(batch: readonly Pending[]): Promise<void> {
    if (this.#overBudget) return;
    if (batch.length > this.#largest) {
      const size = this.#largest;
      for (let at = 0; at < batch.length; at += size) await this.#askAffordable(batch.slice(at, at + size));
      return;
    }
    let tokens = totalTokens(this.#overhead);
    const firstTooDear = batch.findIndex(({ estimate }) => {
      tokens += totalTokens(estimate);
      return !this.#caller.affords(tokens);
    });
    if (firstTooDear === -1) return this.#ask(batch);
    if (firstTooDear > 0) await this.#ask(batch.slice(0, firstTooDear));
    this.#overBudget = true;
  }

  async #ask(batch: readonly Pending[]): Promise<void> {
    const questions = batch.map(({ question }) => question);
    const outcome = await this.#caller.request(
      this.#estimate(batch),
      async (call) => readAnswers(await this.#model.classify(questions, call), questions),
      this.#canShrink(batch),
    );
    if ("value" in outcome) await this.#accept(batch, outcome.value);
    else if ("fault" in outcome) await this.#recover(batch, outcome.fault);
    else this.#overBudget = true;
  }

  async #accept(batch: readonly Pending[], verdicts: Map<string, Verdict>): Promise<void> {
    const answered: [string, Verdict][] = [];
    const skipped: Pending[] = [];
    for (const item of batch) {
      const verdict = verdicts.get(item.question.id);
      if (verdict === undefined) skipped.push(item);
      else answered.push([item.key, verdict]);
    }
    this.#anyAnswered ||= answered.length > 0;
    await this.#listener.answered(answered);
    if (skipped.length > 0) {
      const message = "The model skipped a finding, named an unknown reason, or gave two answers that disagree.";
      this.#listener.failed(skipped, new ModelFault("invalid_answer", message));
    }
  }

  async #recover(batch: readonly Pending[], fault: ModelFault): Promise<void> {
    if (this.#canShrink(batch) && (fault.kind === "timeout" || fault.kind === "prompt_cut")) {
      this.#largest = Math.min(this.#largest, Math.ceil(batch.length / (fault.kind === "timeout" ? SHRINK : 2)));
      return this.#askAffordable(batch);
    }
    if (fault.remedy !== "split" || this.#isHopeless()) return this.#listener.failed(batch, fault);
    if (batch.length === 1) {
      this.#failedAlone++;
      if (this.#isHopeless()) this.#caller.stop(fault);
      return this.#listener.failed(batch, fault);
    }
    const middle = Math.ceil(batch.length / 2);
    await this.#askAffordable(batch.slice(0, middle));
    await this.#askAffordable(batch.slice(middle));
  }

  #canShrink(batch: readonly Pending[]): boolean {
    return batch.length > 1 && this.#model.address !== undefined;
  }

  #isHopeless(): boolean {
    return !this.#anyAnswered && this.#failedAlone >= HOPELESS_AFTER;
  }

  #estimate(batch: readonly Pending[]): Tokens {
    return batch.reduce((sum, { estimate }) => addTokens(sum, estimate), this.#overhead);
  }
}
