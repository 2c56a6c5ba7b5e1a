import { setImmediate } from "node:timers/promises";
import type { Badge } from "../domain/score.js";
import type { Subject } from "../domain/subject.js";
import { withChain } from "./chain.js";
import { subjectKey, toColumn } from "./columns.js";
import { FINDINGS_DOCUMENT, readParts, unpackFindings } from "./documents.js";
import { addEvent } from "./events.js";
import { addGroups, type FindingGroup, type Grouped, groupFindings, removeGroups } from "./finding-groups.js";
import type { Db, Store } from "./store.js";
import type { Tables } from "./tables.js";
import { versionRank } from "./version-rank.js";
import type { Overview } from "./views.js";

// Keeps run_order, artifacts and finding_groups, which follow from the record. Every write holds the chain.

interface NamedRun {
  readonly seq: number;
  readonly subject: Subject;
  readonly badge: Badge;
}

const RUNS_AT_ONCE = 500;

/**
 * Gives the newest run its place among its artifact's. One whose version cannot be ordered follows all that came before.
 * Without `groups`, its findings are left for `catchUp`. `replaced` is the badge that the artifact had until now.
 */
export async function placeRun(
  trx: Db,
  run: NamedRun,
  groups?: readonly FindingGroup[],
): Promise<{ current: boolean; replaced?: Badge | undefined }> {
  const { seq, subject } = run;
  const subject_key = subjectKey(subject.name);
  const before = await trx
    .selectFrom("artifacts")
    .select(["seq", "rank", "badge"])
    .where("subject_key", "=", subject_key)
    .executeTakeFirst();
  const rank = versionRank(subject) ?? before?.rank ?? "";
  const version = subject.version === undefined ? null : toColumn(subject.version);
  await trx.insertInto("run_order").values({ seq, subject_key, rank, version }).execute();
  if (before && rank < before.rank) return { current: false };

  const row = currentOf(run, rank, groups !== undefined);
  if (before) {
    await trx.updateTable("artifacts").set(row).where("subject_key", "=", subject_key).execute();
    await removeGroups(trx, before.seq);
  } else {
    // PostgreSQL caps an index entry, and the key keeps names apart that start alike.
    const sort_name = `${toColumn(subject.name.toLowerCase()).slice(0, 100)} ${subject_key.slice(0, 16)}`;
    await trx
      .insertInto("artifacts")
      .values({ subject_key, sort_name, ...row })
      .execute();
  }
  await addGroups(trx, seq, groups ?? []);
  return { current: true, replaced: before?.badge };
}

type Current = Omit<Tables["artifacts"], "subject_key" | "sort_name">;

function currentOf({ seq, subject, badge }: NamedRun, rank: string, indexed: boolean): Current {
  const words = [subject.name, subject.version, subject.purl].filter(Boolean).join(" ");
  return { seq, rank, badge, search: toColumn(words.toLowerCase()).slice(0, 700), indexed: Number(indexed) };
}

function namedRun({ seq, overview }: { seq: number; overview: string }): NamedRun {
  const { subject, score }: Overview = JSON.parse(overview);
  return { seq, subject: subject as Subject, badge: score.badge };
}

/** For runs that were just pruned. Their ranks stay, since acts on them still bear on later versions. */
export async function dropFromCatalogue(trx: Db, seqs: readonly number[], at: string): Promise<void> {
  await trx.updateTable("run_order").set({ version: null }).where("seq", "in", seqs).execute();
  for (const gone of await trx.selectFrom("artifacts").selectAll().where("seq", "in", seqs).execute()) {
    await removeGroups(trx, gone.seq);
    const next = await trx
      .selectFrom("run_order")
      .innerJoin("runs", "runs.seq", "run_order.seq")
      .select(["runs.seq", "id", "overview", "rank"])
      .where("run_order.subject_key", "=", gone.subject_key)
      .orderBy("rank", "desc")
      .orderBy("run_order.seq", "desc")
      .limit(1)
      .executeTakeFirst();
    if (next === undefined) {
      await trx.deleteFrom("artifacts").where("subject_key", "=", gone.subject_key).execute();
      continue;
    }
    const run = namedRun(next);
    const row = currentOf(run, next.rank, false);
    await trx.updateTable("artifacts").set(row).where("subject_key", "=", gone.subject_key).execute();
    const data = { id: next.id, subject: run.subject, from: gone.badge, to: run.badge };
    if (data.from !== data.to) await addEvent(trx, at, { type: "badge.changed", data });
  }
}

/** Takes in the runs that an earlier format stored, and indexes the findings that wait. It can be stopped at any point. */
export async function catchUp(store: Store): Promise<void> {
  while ((await unplaced(store.db, 1)).length > 0) {
    await withChain(store, async (trx) => {
      for (const run of await unplaced(trx, RUNS_AT_ONCE)) await placeRun(trx, namedRun(run));
    });
  }
  const waiting = await store.db.selectFrom("artifacts").select("seq").where("indexed", "=", 0).execute();
  for (const { seq } of waiting) {
    const findings: Grouped[] = [];
    for (const part of await readParts(store, seq, FINDINGS_DOCUMENT)) {
      findings.push(...unpackFindings(part).map(({ ruleId, severity, outcome }) => ({ ruleId, severity, outcome })));
      await setImmediate();
    }
    await withChain(store, async (trx) => {
      const mark = trx.updateTable("artifacts").set({ indexed: 1 }).where("seq", "=", seq).where("indexed", "=", 0);
      if ((await mark.executeTakeFirst()).numUpdatedRows > 0) await addGroups(trx, seq, groupFindings(findings));
    });
  }
}

function unplaced(db: Db, limit: number): Promise<{ seq: number; overview: string }[]> {
  const last = db.selectFrom("run_order").select((eb) => eb.fn.coalesce(eb.fn.max("seq"), eb.lit(0)).as("seq"));
  const later = db.selectFrom("runs").select(["seq", "overview"]).where("seq", ">", last);
  return later.where("subject_key", "is not", null).orderBy("seq").limit(limit).execute();
}
