import { messageOf } from "../../domain/errors.js";
import { CALLER, type Context, type Effect, type Follower, type Task } from "../effects/effect.js";
import { Ledger, Recording } from "../effects/ledger.js";
import { causeOf, type Measured } from "../tree/budget.js";
import type { Tree } from "../tree/tree.js";
import { EvidenceTable } from "./evidence.js";

export interface Worked extends Measured {
  readonly effects: readonly Effect[];
}

/** All the state of one look at a tree. A task's effects are worked out once, and serve every install. */
export class Analysis {
  readonly tree: Tree;
  readonly evidence = new EvidenceTable();
  readonly #follow: Follower;
  readonly #worked = new Map<string, Worked>();

  constructor(tree: Tree, follow: Follower) {
    this.tree = tree;
    this.#follow = follow;
  }

  /** A task that fails keeps its effects so far, and gives up on the rest. */
  effectsOf(task: Task, context: Context, key: string, limit: number): Worked {
    const known = this.#worked.get(key);
    if (known) return known;
    const recording = new Recording(this.#follow);
    const ledger = new Ledger(this.tree, context, recording);
    const measured = this.tree.meter.measure(() => this.#follow(task, ledger), limit);
    const { failure } = measured;
    if (failure)
      ledger.gaveUp(causeOf(failure.error), {
        rule: `could not be followed: ${messageOf(failure.error)}`,
        from: CALLER,
      });
    const worked = { ...measured, effects: recording.effects };
    // What a smaller budget cut short says nothing to an install with a larger one.
    if (!failure || limit >= this.tree.meter.limit) this.#worked.set(key, worked);
    return worked;
  }
}
