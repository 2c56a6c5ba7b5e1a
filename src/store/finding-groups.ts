import { sql } from "kysely";
import type { Finding } from "../domain/finding.js";
import { OUTCOMES } from "../domain/outcome.js";
import { SEVERITIES } from "../domain/severity.js";
import { inBatches } from "./batches.js";
import { toLabel } from "./columns.js";
import { pageSize, readCursor, toPage } from "./paging.js";
import type { FindingSearch } from "./registry-views.js";
import type { Db, Store } from "./store.js";
import type { Tables } from "./tables.js";
import type { Page } from "./views.js";

export type FindingGroup = Omit<Tables["finding_groups"], "seq">;
export type Grouped = Pick<Finding, "ruleId" | "severity" | "outcome">;

export function groupFindings(findings: readonly Grouped[]): FindingGroup[] {
  const groups = new Map<string, number[]>();
  for (const [position, { ruleId, severity, outcome }] of findings.entries()) {
    const key = `${severity} ${outcome} ${ruleId}`;
    if (!groups.get(key)?.push(position)) groups.set(key, [position]);
  }
  return [...groups.values()].map((positions, position) => {
    const { ruleId, severity, outcome } = findings[positions[0] as number] as Grouped;
    return { severity, outcome, position, rule: toLabel(ruleId), findings: JSON.stringify(positions) };
  });
}

export async function addGroups(trx: Db, seq: number, groups: readonly FindingGroup[]): Promise<void> {
  for await (const batch of inBatches(groups.map((group) => ({ ...group, seq })))) {
    await trx.insertInto("finding_groups").values(batch).execute();
  }
}

const anyOf = (values: readonly string[]): ReturnType<typeof sql> => sql.raw(`('${values.join("', '")}')`);
/** Naming every value of the key's first columns spares an index by run. */
const ANY_KIND = sql`severity in ${anyOf(SEVERITIES)} and outcome in ${anyOf(OUTCOMES)}`;

export async function removeGroups(trx: Db, seq: number): Promise<void> {
  await sql`delete from finding_groups where ${ANY_KIND} and seq = ${seq}`.execute(trx);
}

interface Hit {
  readonly seq: number;
  readonly position: number;
}

/** Where the matching findings of artifacts' current runs are, newest run first. */
export async function searchGroups({ db }: Store, query: FindingSearch): Promise<Page<Hit>> {
  const size = pageSize(query);
  const [seq = Number.MAX_SAFE_INTEGER, position = 0, skipped = 0] = readCursor(query, 3) ?? [];
  const ofRule = query.rule === undefined ? sql`` : sql`and rule = ${toLabel(query.rule)}`;
  const firstPage = sql`order by seq desc, position desc limit ${sql.lit(size + 1)}`;
  // One short range of an index for each severity and outcome, so that no mix of filters reads more as the table grows.
  const ranges = (query.severity ? [query.severity] : SEVERITIES).flatMap((severity) =>
    (query.outcome ? [query.outcome] : OUTCOMES).map(
      (outcome) => sql`select * from (select severity, outcome, seq, position from finding_groups
        where severity = ${severity} and outcome = ${outcome} ${ofRule}
        and (seq, position) <= (${seq}, ${position}) ${firstPage}) as one`,
    ),
  );
  const { rows } = await sql<Hit & { findings: string }>`select seq, position, findings
    from (${sql.join(ranges, sql` union all `)} ${firstPage}) as page
    join finding_groups using (severity, outcome, seq, position) ${firstPage}`.execute(db);

  const hits: (Hit & { cursor: number[] })[] = [];
  for (const row of rows) {
    if (hits.length > size) break;
    const from = row.seq === seq && row.position === position ? skipped : 0;
    const positions: number[] = JSON.parse(row.findings).slice(from, from + size + 1);
    hits.push(...positions.map((at, n) => ({ seq: row.seq, position: at, cursor: [row.seq, row.position, from + n] })));
  }
  return toPage(hits, size, ({ cursor }) => cursor);
}
