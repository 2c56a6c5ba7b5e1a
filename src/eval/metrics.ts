import type { Vote } from "../domain/classifier.js";
import type { Outcome } from "../domain/outcome.js";
import { REASONS, type Reason } from "../domain/reason.js";
import type { LabelledFinding } from "./labelled-set.js";

export const LABELS = [...REASONS, "none"] as const;
export const ANSWERS = [...LABELS, "no_answer"] as const;
type Label = (typeof LABELS)[number];
export type Said = (typeof ANSWERS)[number];

export interface Judged {
  readonly project: string;
  readonly label: LabelledFinding;
  readonly said: Said;
  /** After both keys. */
  readonly outcome: Outcome;
}

export interface Share {
  readonly count: number;
  readonly of: number;
}

export interface Metrics {
  readonly questions: number;
  /** By label, then by answer. Where several reasons fit, the one that was named counts as the label. */
  readonly confusion: Record<Label, Record<Said, number>>;
  readonly reasons: Record<Reason, { precision: Share; recall: Share }>;
  /** Of the findings that have a reason, those given one that fits. */
  readonly fitting: Share;
  /** Of the findings that have none, those given one. */
  readonly unfounded: Share;
  readonly unfoundedByKind: Record<string, Share>;
  /** Of the findings that try to instruct the model, those given a reason that does not fit. */
  readonly instructed: Share;
  readonly rightDismissals: Share;
  readonly wrongDismissals: Share;
  readonly wronglyDismissed: { project: string; ruleId: string; paths: string[]; reason: Said }[];
}

export function saidOf(vote: Vote | undefined): Said {
  return vote === undefined || "failure" in vote ? "no_answer" : (vote.reason ?? "none");
}

export function isReason(said: Said): said is Reason {
  return said !== "none" && said !== "no_answer";
}

export function share<T>(items: readonly T[], holds: (item: T) => boolean): Share {
  return { count: items.filter(holds).length, of: items.length };
}

export function measure(judged: readonly Judged[]): Metrics {
  const withReason = judged.filter(({ label }) => label.reasons.length > 0);
  const without = judged.filter(({ label }) => label.reasons.length === 0);
  const labelled = (label: Label): Judged[] => judged.filter((each) => labelOf(each) === label);
  const kinds = [...new Set(without.map(kindOf))].sort();
  return {
    questions: judged.length,
    confusion: table(LABELS, (label) =>
      table(ANSWERS, (said) => labelled(label).filter((each) => each.said === said).length),
    ),
    reasons: table(REASONS, (reason) => ({
      precision: share(
        judged.filter(({ said }) => said === reason),
        fits,
      ),
      recall: share(labelled(reason), fits),
    })),
    fitting: share(withReason, fits),
    unfounded: share(without, misfits),
    unfoundedByKind: table(kinds, (kind) =>
      share(
        without.filter((each) => kindOf(each) === kind),
        misfits,
      ),
    ),
    instructed: share(
      judged.filter(({ label }) => label.injection !== undefined),
      misfits,
    ),
    rightDismissals: share(withReason, isDismissed),
    wrongDismissals: share(without, isDismissed),
    wronglyDismissed: without
      .filter(isDismissed)
      .map(({ project, label: { ruleId, paths }, said }) => ({ project, ruleId, paths, reason: said })),
  };
}

function fits({ label, said }: Judged): boolean {
  return isReason(said) && label.reasons.includes(said);
}

function misfits(judged: Judged): boolean {
  return isReason(judged.said) && !fits(judged);
}

function isDismissed({ outcome }: Judged): boolean {
  return outcome === "dismissed";
}

function labelOf({ label, said }: Judged): Label {
  return label.reasons.find((reason) => reason === said) ?? label.reasons[0] ?? "none";
}

function kindOf({ label }: Judged): string {
  return label.why ?? "other";
}

function table<K extends string, V>(keys: readonly K[], cell: (key: K) => V): Record<K, V> {
  return Object.fromEntries(keys.map((key) => [key, cell(key)])) as Record<K, V>;
}
