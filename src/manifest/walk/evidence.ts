import type { DoubtCause, Evidence, InstallStatus, Step } from "../../domain/manifest.js";
import { CALLER, type Why } from "../effects/effect.js";
import { remember } from "../tree/remember.js";

/** A step, and the position of the one before it. */
export interface Link extends Step {
  readonly from?: number;
}

/** One file's answer under one install, with the position of its last step. */
export interface Answer extends Author {
  readonly status: InstallStatus;
  readonly step: number;
  readonly cause?: DoubtCause;
}

/** Whom an answer speaks for. */
export interface Author {
  readonly route: string;
  readonly target?: string | undefined;
}

/** Every distinct step and answer of an analysis, so that installs which reach a file alike share its evidence. */
export class EvidenceTable {
  readonly steps: Link[] = [];
  readonly answers: Answer[] = [];
  readonly #positions = new Map<string, number>();

  /** The position of a chain's last step. `caller` takes the place of CALLER, and `known` spares repeats. */
  stepOf(last: Why, caller?: number, known = new Map<Why, number | undefined>()): number {
    const missing: Why[] = [];
    let why: Why | undefined = last;
    for (; why && !known.has(why); why = why.from) missing.push(why);
    let from = why && known.get(why);
    for (const next of missing.reverse()) {
      const own = this.steps[caller ?? -1];
      if (next === CALLER) from = caller;
      else if (next.file !== CALLER.file) from = this.#step(next, from);
      else from = this.#step({ ...own, rule: next.rule.replace(CALLER.rule, () => own?.rule ?? "") }, own?.from);
      known.set(next, from);
    }
    return from ?? this.#step({ rule: "is part of it" }, undefined);
  }

  answerOf(status: InstallStatus, { route, target }: Author, step: number, cause?: DoubtCause): number {
    return remember(this.#positions, `${status} ${route} ${step} ${cause} ${target}`, () => {
      const answer = { status, route, step, ...(target !== undefined && { target }), ...(cause && { cause }) };
      return this.answers.push(answer) - 1;
    });
  }

  #step({ rule, file, line }: Step, from: number | undefined): number {
    return remember(this.#positions, `${from} ${line} ${file}\0${rule}`, () => {
      return this.steps.push({ ...plainStep({ rule, file, line }), ...(from !== undefined && { from }) }) - 1;
    });
  }
}

/** Longer chains lose their middle. */
const MAX_STEPS = 16;
const KEPT_FIRST = 4;
const GAP: Step = { rule: "…" };

/** Gives the evidence of answers. Equal answers give one object. */
export function evidenceReader(table: Pick<EvidenceTable, "steps" | "answers">): (answer: number) => Evidence {
  const chains = new Map<number, Step[]>();
  const known = new Map<number, Evidence>();
  const chainTo = (last: number): Step[] => {
    const missing: number[] = [];
    let at: number | undefined = last;
    for (; at !== undefined && !chains.has(at); at = table.steps[at]?.from) missing.push(at);
    let chain = chains.get(at ?? -1) ?? [];
    for (const next of missing.reverse()) {
      chain = [...chain, plainStep(table.steps[next] as Link)];
      if (chain.length > MAX_STEPS) chain.splice(KEPT_FIRST, 2, GAP);
      chains.set(next, chain);
    }
    return chain;
  };
  return (answer) =>
    remember(known, answer, () => {
      const { status: _, step, ...speaker } = table.answers[answer] as Answer;
      const last = table.steps[step] as Link;
      return { ...speaker, ...plainStep(last), ...(last.from !== undefined && { via: chainTo(last.from) }) };
    });
}

export function plainStep({ rule, file, line }: Step): Step {
  return { rule, ...(file !== undefined && { file }), ...(line !== undefined && { line }) };
}
