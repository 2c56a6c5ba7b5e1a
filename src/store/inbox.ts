import { sql } from "kysely";
import type { Store } from "./store.js";
import type { Overview } from "./views.js";

export interface InboxRun {
  readonly seq: number;
  readonly id: string;
  readonly subjectKey: string | null;
  readonly name: string | undefined;
  /** The artifact's current run, when this is another. */
  readonly latest: number | null;
  /** False when it can have neither a critical nor an appeal, which spares reading it. */
  readonly mayHaveWork: boolean;
}

/** Newest first: each artifact's current run, and others on which an appeal was made. */
export async function inboxRuns({ db }: Store, upTo: number, limit: number): Promise<InboxRun[]> {
  const latest = sql<number | null>`(select seq from artifacts
    where artifacts.subject_key = runs.subject_key and artifacts.seq != runs.seq)`;
  const appealed = sql`exists (select 1 from remarks where run_seq = runs.seq and verdict = 'appealed')`;
  const inherits = sql`exists (select 1 from remarks where remarks.subject_key = runs.subject_key and verdict = 'appealed')`;
  const rows = await db
    .selectFrom("runs")
    .select(["seq", "id", "subject_key as subjectKey", "overview", latest.as("latest")])
    .select(sql<number>`case when ${appealed} or ${inherits} then 1 else 0 end`.as("appealed"))
    .where("seq", "<=", upTo)
    .where(sql<boolean>`(${latest} is null or ${appealed})`)
    .orderBy("seq", "desc")
    .limit(limit)
    .execute();
  return rows.map(({ overview, appealed: hasAppeal, ...run }) => {
    const { headline, subject }: Overview = JSON.parse(overview);
    return {
      ...run,
      name: subject?.name,
      mayHaveWork: hasAppeal === 1 || !headline || Object.values(headline.criticals).some(Boolean),
    };
  });
}
