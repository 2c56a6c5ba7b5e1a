import type { Install, InstallStatus, Step } from "../../domain/manifest.js";
import type { Found } from "../routes/route.js";
import { remember } from "../tree/remember.js";
import { type Answer, evidenceReader, plainStep } from "../walk/evidence.js";
import type { Walk } from "../walk/walk.js";
import type { Plan } from "./plans.js";
import type { Surveyed } from "./survey-data.js";

const DOUBTS_SHOWN = 3;
const SETTLED: Step = { rule: "the published archive of this version does not hold it" };

export interface Summary extends Pick<Surveyed, "spans" | "rest"> {
  readonly facts: Pick<Install, "files" | "whole" | "doubts" | "settledByArchive" | "needsScan">;
}

/** Turns an install's marks into runs of files with one answer, and counts them. */
export function summarise(plan: Plan, walk: Walk, settled: ReadonlySet<number> = new Set()): Summary {
  const { marks, tree, analysis } = walk;
  const { evidence } = analysis;
  let outside = new Map<number, number>();
  if (!marks.isFull) walk.guard(() => (outside = outsideAnswers(plan, walk)));
  const author = { route: "published", target: plan.root };
  for (const index of settled) outside.set(index, evidence.answerOf("outside", author, evidence.stepOf(SETTLED)));

  const spans: number[] = [];
  const counts = new Map<number, number>();
  const indexes = Uint32Array.from([...marks.order, ...outside.keys()]).sort();
  for (const index of indexes) {
    const answer = marks.answerAt(index) ?? outside.get(index);
    if (answer === undefined || spans.at(-2) === index + 1) continue;
    counts.set(answer, (counts.get(answer) ?? 0) + 1);
    if (spans.at(-2) === index && spans.at(-1) === answer) spans[spans.length - 2] = index + 1;
    else spans.push(index, index + 1, answer);
  }
  const rest = marks.whole.installed ?? marks.whole.unknown;
  const listed = [...counts.values()].reduce((sum, count) => sum + count, 0);
  if (rest !== undefined) counts.set(rest, (counts.get(rest) ?? 0) + tree.paths.length - listed);

  const files = { installed: 0, outside: rest === undefined ? tree.paths.length - listed : 0, unknown: 0 };
  const statusOf = (answer: number): InstallStatus => (evidence.answers[answer] as Answer).status;
  for (const [answer, count] of counts) files[statusOf(answer)] += count;
  const evidenceOf = evidenceReader(evidence);
  const weightOf = ([answer, count]: [number, number]): number => (answer === walk.gaveUp ? Number.MAX_VALUE : count);
  if (walk.gaveUp !== undefined) counts.set(walk.gaveUp, counts.get(walk.gaveUp) ?? 0);
  const doubts = [...counts]
    .filter(([answer]) => statusOf(answer) === "unknown")
    .sort((a, b) => weightOf(b) - weightOf(a))
    .slice(0, DOUBTS_SHOWN)
    .map(([answer, count]) => ({ files: count, evidence: evidenceOf(answer) }));

  const whole = marks.whole.installed === undefined ? undefined : plainStep(evidenceOf(marks.whole.installed));
  return {
    facts: { files, ...(whole && { whole }), doubts },
    spans,
    ...(rest !== undefined && { rest }),
  };
}

/** The rule that leaves out each unmarked file of the install's own folder. */
function outsideAnswers({ own, route, root }: Plan, { marks, tree, analysis }: Walk): Map<number, number> {
  const { evidence } = analysis;
  const { pkg } = own.find((found) => !found.pkg.addsOnly) ?? (own[0] as Found);
  const known = new Map<Step, number>();
  const answers = new Map<number, number>();
  const [start, end] = tree.rangeUnder(root);
  for (let index = start; index < end; index++) {
    if (marks.answerAt(index) !== undefined) continue;
    const step = pkg.leavesOut(tree.paths[index] as string);
    const make = (): number => evidence.answerOf("outside", { route, target: root }, evidence.stepOf(step));
    answers.set(index, remember(known, step, make));
  }
  return answers;
}
