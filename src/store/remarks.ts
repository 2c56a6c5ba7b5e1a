import type { Finding, Remark } from "../domain/finding.js";
import { withChain } from "./chain.js";
import { fromColumn, toColumn } from "./columns.js";
import { decisionsOn, type Judgements } from "./finding-decisions.js";
import type { Store } from "./store.js";
import type { RemarkKind, Tables } from "./tables.js";

const REINSTATEMENTS: readonly Tables["remarks"]["kind"][] = ["reinstatement", "public_reinstatement"];

interface RunKey {
  readonly seq: number;
  readonly subjectKey: string | null;
}

/** The later acts that bear on one run, by fingerprint, oldest first. */
export type Overlay = Map<string, Acts>;
export type Acts = Pick<Finding, "reinstated" | "annotations">;

export async function recordRemark(
  store: Store,
  run: RunKey & { id: string },
  remark: { kind: RemarkKind; token: string; fingerprint: string; note: string; public: boolean },
): Promise<Remark> {
  const { token, fingerprint, note } = remark;
  const kind = remark.public ? (`public_${remark.kind}` as const) : remark.kind;
  const about = { run_seq: run.seq, run_id: run.id, subject_key: run.subjectKey, fingerprint: toColumn(fingerprint) };
  const { at } = await withChain(store, (_, append) =>
    append("remark", (stamp) => ({ remarks: [{ ...stamp, kind, token, ...about, note: toColumn(note) }] })),
  );
  return { by: token, at, note, ...(remark.public && { public: true }) };
}

/** An overlay for each run, by its `seq`. */
export async function readOverlays({ db }: Store, runs: readonly RunKey[]): Promise<Map<number, Overlay>> {
  if (runs.length === 0) return new Map();
  const subjects = [...new Set(runs.map((run) => run.subjectKey ?? ""))];
  const rows = await db
    .selectFrom("remarks")
    .selectAll()
    .where((eb) =>
      eb.or([
        eb(
          "run_seq",
          "in",
          runs.map((run) => run.seq),
        ),
        eb("subject_key", "in", subjects).and("kind", "in", REINSTATEMENTS),
      ]),
    )
    .orderBy("seq")
    .execute();
  return new Map(runs.map((run) => [run.seq, toOverlay(rows.filter((row) => bearsOn(row, run)))]));
}

export async function readOverlay(store: Store, run: RunKey): Promise<Overlay> {
  return (await readOverlays(store, [run])).get(run.seq) ?? new Map();
}

function bearsOn(row: Tables["remarks"], run: RunKey): boolean {
  if (row.run_seq === run.seq) return true;
  const sameArtifact = run.subjectKey !== null && row.subject_key === run.subjectKey;
  return REINSTATEMENTS.includes(row.kind) && sameArtifact && row.run_seq < run.seq;
}

function toOverlay(rows: readonly Tables["remarks"][]): Overlay {
  const overlay = new Map<string, Acts & { annotations: Remark[] }>();
  for (const row of rows) {
    const fingerprint = fromColumn(row.fingerprint);
    const acts = overlay.get(fingerprint) ?? { annotations: [] };
    const remark: Remark = { by: row.token, at: row.at, note: fromColumn(row.note) };
    if (row.kind.startsWith("public_")) remark.public = true;
    if (REINSTATEMENTS.includes(row.kind)) acts.reinstated ??= remark;
    else acts.annotations.push(remark);
    overlay.set(fingerprint, acts);
  }
  return overlay;
}

/** A reinstatement shows where the finding is dismissed, be it only for an install that is not being shown. */
export function layOver(finding: Finding, overlay: Overlay | undefined, judgements: Judgements = {}): Finding {
  const acts = overlay?.get(finding.fingerprint);
  if (!acts) return finding;
  const isDismissed = decisionsOn(judgements, finding).some(({ outcome }) => outcome === "dismissed");
  return {
    ...finding,
    ...(acts.reinstated && isDismissed && { reinstated: acts.reinstated }),
    ...(acts.annotations?.[0] && { annotations: acts.annotations }),
  };
}
