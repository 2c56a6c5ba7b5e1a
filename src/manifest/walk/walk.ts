import { messageOf } from "../../domain/errors.js";
import type { DoubtCause } from "../../domain/manifest.js";
import { Copies, type Copy } from "../effects/copies.js";
import { CALLER, type Context, type CopyRole, type Effect, type Fact, type Task, type Why } from "../effects/effect.js";
import { keyOfTask, type Ledger } from "../effects/ledger.js";
import { WEB_SOURCE } from "../effects/site.js";
import { AWAY } from "../effects/text.js";
import { causeOf, type Measured, TooCostly } from "../tree/budget.js";
import { remember } from "../tree/remember.js";
import type { Tree } from "../tree/tree.js";
import type { Analysis } from "./analysis.js";
import type { Author } from "./evidence.js";
import { Marks } from "./marks.js";
import { WantedPlaces } from "./wanted-places.js";

/** A task as one install came to it. */
interface Visit {
  readonly task: Task;
  readonly context: Context;
  readonly key: string;
  readonly author: Author;
  /** The position of the step that started it. */
  readonly caller: number | undefined;
  readonly doubt: DoubtCause | undefined;
}

/** Where a fact was noted. */
export type Origin = Pick<Visit, "author" | "caller" | "context">;

/** In look-ups. */
const VISIT_COST = 15;
const EFFECT_COST = 2;
/** Once no file can be outside, reading code can only turn unknown into installed, which is worth this much. */
const STEPS_WHEN_FULL = 200_000;
/** The programs that people run are read closely for this long, then briefly, and at last not at all. */
const STEPS_IN_USE = { closely: 250_000, briefly: 1_500_000 };

/**
 * The work list of one install. It starts tasks, takes in their effects and starts the tasks that those name.
 *
 * Why a file that it leaves unmarked is outside: every task that the install reaches was worked out to its end, and
 * each notes all that its code may take. A task that could not be, or a budget that ran out, marks every file.
 */
export class Walk {
  readonly tree: Tree;
  readonly analysis: Analysis;
  readonly marks: Marks;
  readonly facts = new Map<Fact, Origin[]>();
  /** The answer with which it gave up, if it did. */
  gaveUp: number | undefined;
  steps = 0;
  readonly #limit: number;
  readonly #isThorough: boolean;
  #isOverBudget = false;
  #stepsInUse = 0;
  #fullAt: number | undefined;
  /** Queues and not recursion, so that a long chain of references cannot overflow the stack. */
  readonly #sure: Visit[] = [];
  readonly #doubtful: Visit[] = [];
  /** Whether each task was visited without doubt. */
  readonly #visited = new Map<string, boolean>();
  readonly #paid = new Set<Measured>();
  readonly #copies: Copies;
  readonly #wanted = new WantedPlaces();

  /** `isThorough` is for a caller that treats unknown files otherwise than installed ones. */
  constructor(analysis: Analysis, limit = analysis.tree.meter.limit, isThorough = false) {
    this.#isThorough = isThorough;
    this.analysis = analysis;
    this.tree = analysis.tree;
    this.marks = new Marks(this.tree.paths.length);
    this.#copies = new Copies(this.tree);
    this.#limit = limit;
  }

  /** Why it gave up, if it did. */
  get cause(): DoubtCause | undefined {
    return this.analysis.evidence.answers[this.gaveUp ?? -1]?.cause;
  }

  /** Whether no further work can change its answer, or be paid for. */
  get isSpent(): boolean {
    return this.marks.whole.installed !== undefined || this.#isOverBudget;
  }

  /** Does the work that `key` names, and all that follows from it. `from` is the answer that led to it, if any. */
  run(author: Author, root: string, key: string, work: (ledger: Ledger, why: Why) => void, from?: number): void {
    const { step, cause } = this.analysis.evidence.answers[from ?? -1] ?? {};
    const task = { kind: "shared", key, cwd: root, work } as const;
    this.#enqueue(task, { author, context: { root, phase: "install" }, caller: step }, cause);
    while (this.#sure.length + this.#doubtful.length > 0) {
      for (const visit of (this.#sure.length > 0 ? this.#sure : this.#doubtful).splice(0)) this.#visit(visit);
    }
  }

  /** Does work of its own, outside any task. Should that fail, it gives up. */
  guard(work: () => void): void {
    const { failure, steps } = this.tree.meter.measure(work, this.#limit);
    this.steps += steps;
    if (!failure) return;
    const why = { rule: `could not be followed: ${messageOf(failure.error)}` };
    this.#giveUp(causeOf(failure.error), { route: "tree" }, this.analysis.evidence.stepOf(why));
  }

  #enqueue(task: Task, { author, context, caller }: Origin, doubt?: DoubtCause, key = keyOfTask(task, context)): void {
    if (this.#visited.get(key) || (doubt && this.#visited.has(key))) return;
    this.#visited.set(key, doubt === undefined);
    (doubt ? this.#doubtful : this.#sure).push({ task, context, key, author, caller, doubt });
  }

  #visit(visit: Visit): void {
    if (this.isSpent || (this.marks.isFull && this.#isNeedless(visit))) return;

    const isInUse = visit.task.kind === "load" && visit.context.phase !== "install";
    const isBrief = isInUse && this.#stepsInUse > STEPS_IN_USE.closely;
    const [task, key] = isBrief ? [{ ...visit.task, isBrief }, `${visit.key}\0brief`] : [visit.task, visit.key];
    const worked = this.analysis.effectsOf(task, visit.context, key, this.#limit);
    const paidBefore = this.steps;
    this.#pay(worked);
    if (isInUse) this.#stepsInUse += this.steps - paidBefore;
    const known = new Map<Why, number | undefined>();
    const { evidence } = this.analysis;
    const { steps, failure } = this.tree.meter.measure(() => {
      this.tree.spend(VISIT_COST + EFFECT_COST * worked.effects.length);
      for (const effect of worked.effects)
        this.#apply(effect, visit, () => evidence.stepOf(effect.why, visit.caller, known));
    }, this.#limit);
    this.steps += steps;
    if (!failure && this.steps <= this.#limit && this.#stepsInUse <= STEPS_IN_USE.briefly) return;
    this.#isOverBudget = true;
    const error = failure?.error ?? new TooCostly();
    const why = { rule: `could not be followed: ${messageOf(error)}`, from: CALLER };
    this.#giveUp(causeOf(error), visit.author, evidence.stepOf(why, visit.caller));
  }

  /** It pays for cached work too, so that its answer does not depend on the installs before it. */
  #pay(work: Measured): void {
    if (this.#paid.size === this.#paid.add(work).size) return;
    this.steps += work.steps;
    for (const part of work.used) this.#pay(part);
  }

  #isNeedless({ doubt, task }: Visit): boolean {
    this.#fullAt ??= this.steps;
    const isWorthIt = this.#isThorough || task.kind === "shared" || this.steps - this.#fullAt <= STEPS_WHEN_FULL;
    return doubt !== undefined || !isWorthIt;
  }

  #apply(effect: Effect, visit: Visit, step: () => number): void {
    const { author, doubt: inherited } = visit;
    const doubt =
      effect.doubt === undefined || effect.doubt === "possible" ? (inherited ?? effect.doubt) : effect.doubt;
    if (effect.kind === "gaveUp") this.#giveUp(effect.doubt, author, step());
    else if (effect.kind === "take") {
      const status = doubt ? "unknown" : "installed";
      const answer = (): number => this.analysis.evidence.answerOf(status, author, step(), doubt);
      this.tree.spend(this.marks.mark(effect.start, effect.end, status, answer));
    } else if (effect.kind === "start") {
      if (this.#visited.get(effect.key) || (doubt && this.#visited.has(effect.key))) return;
      const caller = effect.why === CALLER ? visit.caller : step();
      this.#enqueue(effect.task, { author, context: effect.context, caller }, doubt, effect.key);
    } else if (effect.kind === "wants") this.#wanted.add(effect.place);
    else {
      const origin = { author, context: effect.context, caller: step() };
      if (effect.kind === "fact") remember(this.facts, effect.fact, () => []).push(origin);
      else if (effect.kind === "ifWanted")
        this.#wanted.when(effect.place, () => this.#enqueue(effect.task, origin, "possible"));
      else if (effect.kind === "copy") this.#copies.add(effect, this.#copyUser(origin, "source", effect.cwd));
      else this.#copies.whenAt(effect.place, this.#copyUser(origin, effect.role, effect.cwd));
    }
  }

  #copyUser(origin: Origin, role: CopyRole, cwd: string): (copy: Copy) => void {
    return ({ source, place }) => {
      const isCompiled = WEB_SOURCE.test(place) && !place.startsWith(AWAY);
      if (role !== "source" || isCompiled)
        this.#enqueue({ kind: "copy", source, place, role, cwd }, origin, "possible");
    };
  }

  /** A crash is reported before any other cause, so that none goes unnoticed. */
  #giveUp(cause: DoubtCause, author: Author, step: number): void {
    if (this.gaveUp !== undefined && cause !== "crash") return;
    this.gaveUp = this.analysis.evidence.answerOf("unknown", author, step, cause);
    this.marks.doubtAll(this.gaveUp);
  }
}
