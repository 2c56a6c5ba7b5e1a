import type { Remark } from "../domain/finding.js";
import { maskText } from "../redact/mask.js";
import type { Acts } from "../store/overlay.js";

/** Whoever is reading stored runs. */
export interface Reader {
  /** The token's name. All who have none count as one. */
  readonly name: string;
  /** Whether a token lets them read, and not just `--public`. */
  readonly seesNotes: boolean;
  readonly signal?: AbortSignal | undefined;
}

export const THE_PUBLIC: Reader = { name: "the public", seesNotes: false };

/** One act may lie over thousands of findings, which then share what is shown of it too. */
const masked = new WeakMap<Remark, Remark>();

/** A finding, or its later acts, as this reader may see them. Anyone may see that a finding was reinstated. */
export function shownTo<Acted extends Acts>({ seesNotes }: Reader, acted: Acted): Acted {
  const { reinstated, withdrawn, assessment, annotations = [], ...rest } = acted;
  const isVisible = (remark: Remark): boolean => seesNotes || remark.public === true;
  const show = (remark: Remark): Remark => {
    if (!isVisible(remark)) return { by: "a reviewer", at: remark.at, note: "", withheld: true };
    // Format version 1 stored notes as they were typed.
    if (!masked.has(remark)) masked.set(remark, { ...remark, note: maskText(remark.note) });
    return masked.get(remark) as Remark;
  };
  const notes = annotations.filter(isVisible).map(show);
  return {
    ...rest,
    ...(reinstated && { reinstated: show(reinstated) }),
    ...(withdrawn && isVisible(withdrawn) && { withdrawn }),
    ...(assessment && isVisible(assessment) && { assessment }),
    ...(notes.length > 0 && { annotations: notes }),
  } as Acted;
}
