import type { Why } from "../effects/effect.js";
import type { Ledger } from "../effects/ledger.js";
import { remember } from "../tree/remember.js";
import type { Original } from "../tree/tree.js";
import { viewOf } from "../tree/view.js";
import { Analysis } from "./analysis.js";
import { type Answer, evidenceReader } from "./evidence.js";
import { finishWalk } from "./finish.js";
import { Walk } from "./walk.js";

/** Repeats the marks of a walk over a view as effects on the real tree, with `first` at the head of each chain. */
export function carryMarks(view: Walk, ledger: Ledger, first: Why, rename: (at: string) => string): void {
  finishWalk(view);
  const { marks, tree, analysis } = view;
  const evidenceOf = evidenceReader(analysis.evidence);
  const whys = new Map<number, Why>();
  const whyOf = (answer: number): Why =>
    remember(whys, answer, () => {
      const { via = [], ...last } = evidenceOf(answer);
      return [...via, last].reduce<Why>(
        (from, { rule, file, line }) => ({ rule, file: file && rename(file), line, from }),
        first,
      );
    });

  const { cause } = view;
  // Any other failure can only have missed files of the view.
  if (cause === "crash") ledger.gaveUp(cause, whyOf(view.gaveUp as number));
  for (const index of marks.isFull ? tree.paths.keys() : marks.order) {
    const answer = marks.answerAt(index) as number;
    const { cause: doubt } = analysis.evidence.answers[answer] as Answer;
    (doubt ? ledger.doubtful(doubt) : ledger).installed(rename(tree.paths[index] as string), whyOf(answer));
  }
  ledger.tree.spend(view.steps);
}

/** A walk over other trees' files, such as a stage of an image. The task that starts it pays for it. */
export function walkOver(origins: ReadonlyMap<string, Original>, ledger: Ledger): Walk {
  return new Walk(new Analysis(viewOf(origins, ledger.tree), ledger.follower));
}
