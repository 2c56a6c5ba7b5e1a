import type { Finding, Remark } from "../domain/finding.js";
import { readRunIndex } from "./carry-over.js";
import { decisionsOn, type Judgements } from "./finding-decisions.js";
import { bearingOn, kindOf, precedes, type RemarkRow, type RunKey, remarkOf, targetsOf } from "./remarks.js";
import type { Store } from "./store.js";

/** The later acts that bear on one run, by fingerprint. Findings that one act covers share its object. */
export type Overlay = Map<string, Acts>;
export type Acts = Pick<Finding, "reinstated" | "withdrawn" | "assessment" | "annotations">;

export async function readOverlay(store: Store, run: RunKey): Promise<Overlay> {
  const rows = await bearingOn(store.db, run).selectAll().select(precedes(run).as("precedes")).orderBy("seq").execute();
  const withdrawnAt = new Map<string, number>();
  for (const row of rows.filter((each) => kindOf(each) === "withdrawal")) {
    for (const { fingerprint } of targetsOf(row)) withdrawnAt.set(`${row.run_seq} ${fingerprint}`, row.seq);
  }
  const overlay: Overlay = new Map();
  for (const row of rows) {
    // A withdrawal on a later version ends only that version's own reinstatements.
    if (!row.precedes && kindOf(row) === "withdrawal") continue;
    const remark = remarkOf(row);
    const assessment = row.verdict ? { ...remark, verdict: row.verdict } : undefined;
    for (const fingerprint of await reachedBy(store, row, run, withdrawnAt)) {
      const acts = overlay.get(fingerprint) ?? {};
      overlay.set(fingerprint, assessment ? { ...acts, assessment } : withRemark(acts, row, remark));
    }
  }
  return overlay;
}

function withRemark({ reinstated, withdrawn, ...rest }: Acts, row: RemarkRow, remark: Remark): Acts {
  if (kindOf(row) === "reinstatement") return { ...rest, reinstated: reinstated ?? remark };
  if (kindOf(row) === "withdrawal") return { ...rest, withdrawn: remark };
  return { ...rest, reinstated, withdrawn, annotations: [...(rest.annotations ?? []), remark] };
}

/** In doubt, a later run's finding counts: a reinstatement covers all that it may mean, and other acts one at most. */
async function reachedBy(
  store: Store,
  row: RemarkRow,
  run: RunKey,
  withdrawnAt: ReadonlyMap<string, number>,
): Promise<string[]> {
  const targets = targetsOf(row);
  if (row.run_seq === run.seq) return targets.map(({ fingerprint }) => fingerprint);
  const index = await readRunIndex(store, run.seq);
  if (kindOf(row) !== "reinstatement") return targets.flatMap((target) => index.same(target) ?? []);
  const reached = new Set<readonly string[]>();
  for (const target of targets) {
    if ((withdrawnAt.get(`${row.run_seq} ${target.fingerprint}`) ?? 0) > row.seq) continue;
    reached.add(index.candidates(target) ?? index.unseenIn(await readRunIndex(store, row.run_seq), target));
  }
  return [...reached].flat();
}

/** A reinstatement shows where the finding is dismissed, be it only for an install that is not being shown. */
export function layOver(finding: Finding, overlay: Overlay | undefined, judgements: Judgements = {}): Finding {
  const acts = overlay?.get(finding.fingerprint);
  if (!acts) return finding;
  const { reinstated, withdrawn, assessment, annotations } = acts;
  const isDismissed = decisionsOn(judgements, finding).some(({ outcome }) => outcome === "dismissed");
  return {
    ...finding,
    ...(reinstated && isDismissed && { reinstated }),
    ...(withdrawn && isDismissed && { withdrawn }),
    ...(assessment && { assessment }),
    ...(annotations?.[0] && { annotations }),
  };
}
