import { type RawBuilder, type SelectQueryBuilder, sql } from "kysely";
import type { Remark } from "../domain/finding.js";
import type { Subject } from "../domain/subject.js";
import { inBatches } from "./batches.js";
import { readRunIndex, type Target } from "./carry-over.js";
import { withChain } from "./chain.js";
import { fromColumn, paddedKeys, subjectKey, toColumn } from "./columns.js";
import { timeBound } from "./decision-filter.js";
import { readFindingsAt } from "./documents.js";
import { addEvent } from "./events.js";
import { pageSize, readCursor, toPage } from "./paging.js";
import type { Act, ListedAct, RemarkFilter, RemarkKind } from "./review-views.js";
import type { Db, Store } from "./store.js";
import type { Tables } from "./tables.js";
import type { Overview, Page, Paging } from "./views.js";

export type RemarkRow = Tables["remarks"];

export interface RunKey {
  readonly seq: number;
  readonly subjectKey: string | null;
  readonly name: string | undefined;
}

export const kindOf = ({ kind }: RemarkRow): RemarkKind => kind.replace("public_", "") as RemarkKind;

export function targetsOf({ targets, fingerprint }: RemarkRow): Target[] {
  return targets ? JSON.parse(targets) : [{ fingerprint: fromColumn(fingerprint) }];
}

export function remarkOf({ token, at, note, kind }: RemarkRow): Remark {
  return { by: token, at, note: fromColumn(note), ...(kind.startsWith("public_") && { public: true }) };
}

function actOf(row: RemarkRow): Act {
  const findings = targetsOf(row).flatMap(({ id }) => id ?? []);
  return {
    ...remarkOf(row),
    kind: kindOf(row),
    ...(row.verdict && { verdict: row.verdict }),
    runId: row.run_id,
    findings,
  };
}

/** Whether a remark's run is this one, or comes before it in version order. One pruned before format 5 has no rank. */
export function precedes({ seq }: RunKey): RawBuilder<boolean> {
  return sql<boolean>`coalesce((select (theirs.rank, theirs.seq) <= (ours.rank, ours.seq)
    from run_order theirs, run_order ours where theirs.seq = run_seq and ours.seq = ${seq}), run_seq <= ${seq})`;
}

/**
 * A run's own remarks, and all but the notes of its artifact's earlier versions. A reinstatement also reaches whatever is
 * stored after its run, such as a backport, so the withdrawals that may end one are included too.
 */
export function bearingOn(db: Db, run: RunKey): SelectQueryBuilder<Tables, "remarks", object> {
  return db.selectFrom("remarks").where(sql<boolean>`(run_seq = ${run.seq} or (subject_key in (${sql.join(keysOf(run))})
    and kind not like '%annotation' and (${precedes(run)} or (run_seq < ${run.seq} and verdict is null))))`);
}

function keysOf({ subjectKey: key, name }: RunKey): string[] {
  return [key ?? "", ...(name === undefined ? [] : paddedKeys(name))];
}

/** The runs on which an act bears. Asking by artifact first rules out most of them together. */
export async function actedOn<Run extends RunKey>({ db }: Store, runs: readonly Run[]): Promise<Set<Run>> {
  const keys = runs.map(keysOf);
  const acted = new Set<string | null>([""]);
  for await (const batch of inBatches([...new Set(keys.flat())])) {
    const rows = await db
      .selectFrom("remarks")
      .select("subject_key")
      .distinct()
      .where("subject_key", "in", batch)
      .execute();
    for (const { subject_key } of rows) acted.add(subject_key);
  }
  const found = new Set<Run>();
  for (const [at, run] of runs.entries()) {
    if (keys[at]?.some((key) => acted.has(key)) && (await revisionOf(db, run)) > 0) found.add(run);
  }
  return found;
}

/** Grows whenever what is laid over the run changes. */
export async function revisionOf(db: Db, run: RunKey): Promise<number> {
  const newest = bearingOn(db, run).select((eb) => eb.fn.max<number | null>("seq").as("seq"));
  return (await newest.executeTakeFirstOrThrow()).seq ?? 0;
}

export async function lastActBy({ db }: Store, run: RunKey, token: string): Promise<Act | undefined> {
  const own = db.selectFrom("remarks").selectAll().where("run_seq", "=", run.seq);
  const row = await own.orderBy("seq", "desc").limit(1).executeTakeFirst();
  return row?.token === token ? actOf(row) : undefined;
}

const EVENT_OF: Partial<Record<string, `finding.${"reinstated" | "withdrawn" | "appealed"}`>> = {
  reinstatement: "finding.reinstated",
  withdrawal: "finding.withdrawn",
  appealed: "finding.appealed",
};

interface NewRemark extends Pick<Act, "kind" | "verdict" | "by" | "note"> {
  readonly public: boolean;
  readonly fingerprints: readonly string[];
}

/** One record, however many findings. Undefined, with nothing written, when another act has come since `revision`. */
export async function recordRemark(
  store: Store,
  run: RunKey & { id: string; subject: Subject | undefined },
  remark: NewRemark,
  revision: number,
): Promise<Act | undefined> {
  const { byFingerprint } = await readRunIndex(store, run.seq);
  const fields = {
    kind: remark.public ? (`public_${remark.kind}` as const) : remark.kind,
    token: remark.by,
    run_seq: run.seq,
    run_id: run.id,
    subject_key: run.subjectKey,
    fingerprint: toColumn(remark.fingerprints[0] ?? ""),
    note: toColumn(remark.note),
    verdict: remark.verdict ?? null,
    targets: JSON.stringify(
      remark.fingerprints.map((fingerprint) => byFingerprint.get(fingerprint) ?? { fingerprint }),
    ),
  };
  return withChain(store, async (trx, append) => {
    if ((await revisionOf(trx, run)) !== revision) return undefined;
    const { seq, at } = await append("remark", (stamp) => ({ remarks: [{ ...stamp, ...fields }] }));
    const act = actOf({ seq, at, ...fields });
    const type = EVENT_OF[act.verdict ?? act.kind];
    const data = { id: run.id, subject: run.subject, findings: act.findings, by: act.by };
    if (type) await addEvent(trx, at, { type, data });
    return act;
  });
}

/** Newest first, across artifacts. */
export async function listRemarks(store: Store, query: RemarkFilter & Paging): Promise<Page<ListedAct>> {
  const { kind, by, artifact, from, to } = query;
  const size = pageSize(query);
  const upTo = readCursor(query, 1)?.[0];
  let select = store.db
    .selectFrom("remarks")
    .leftJoin("runs", "runs.seq", "run_seq")
    .selectAll("remarks")
    .select("overview");
  if (kind) select = select.where("kind", "in", [kind, `public_${kind}`]);
  if (by) select = select.where("remarks.token", "=", toColumn(by));
  if (artifact) select = select.where("remarks.subject_key", "=", subjectKey(artifact));
  if (from) select = select.where("remarks.at", ">=", timeBound("from", from));
  if (to) select = select.where("remarks.at", "<=", timeBound("to", to));
  if (upTo !== undefined) select = select.where("remarks.seq", "<=", upTo);
  const rows = await select
    .orderBy("remarks.seq", "desc")
    .limit(size + 1)
    .execute();
  const page = toPage(rows, size, ({ seq }) => [seq]);

  const items: ListedAct[] = [];
  for (const row of page.items) {
    const act = actOf(row);
    if (row.targets === null) {
      const id = (await readRunIndex(store, row.run_seq)).byFingerprint.get(fromColumn(row.fingerprint))?.id;
      if (id) act.findings.push(id);
    }
    // Findings are numbered in order, from f1.
    const places = act.findings.slice(0, 1).map((id) => ({ seq: row.run_seq, position: Number(id.slice(1)) - 1 }));
    const [found] = await readFindingsAt(store, places);
    const { subject }: Partial<Overview> = JSON.parse(row.overview ?? "{}");
    const first = found && { ruleId: found.ruleId, path: found.path, line: found.line, files: found.files.slice(0, 1) };
    items.push({ ...act, subject, first });
  }
  return { items, next: page.next };
}
