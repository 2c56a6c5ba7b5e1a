import type { Finding } from "../domain/finding.js";
import { voteOf } from "../domain/outcome-under.js";
import { Verdicts } from "../triage/verdicts.js";
import { fromColumn } from "./columns.js";
import { type Place, readFindingsAt, readHead } from "./documents.js";
import type { Judgements } from "./finding-decisions.js";
import { idsIn } from "./install-column.js";
import { layOver, type Overlay, readOverlay } from "./overlay.js";
import type { Store } from "./store.js";
import type { Tables } from "./tables.js";
import type { Decision, Overview } from "./views.js";

export interface DecisionPlace extends Place {
  readonly group: Pick<Tables["decisions"], "overall" | "installs">;
}

/** `places` come run by run. With a selector, each finding is as it is for an install that the selector takes. */
export async function readDecisions(
  store: Store,
  places: readonly DecisionPlace[],
  selector: string | undefined,
): Promise<Decision[]> {
  if (places.length === 0) return [];
  const rows = await store.db
    .selectFrom("runs")
    .select(["seq", "id", "at", "subject_key as subjectKey", "prompt_digest", "overview"])
    .where("seq", "in", [...new Set(places.map(({ seq }) => seq))])
    .execute();
  const runs = new Map(
    rows.map((row) => {
      const { subject, model }: Overview = JSON.parse(row.overview);
      const promptDigest = row.prompt_digest && fromColumn(row.prompt_digest);
      return [row.seq, { runId: row.id, createdAt: row.at, subject, model, promptDigest }];
    }),
  );
  const overlays = new Map<number, Overlay>();
  for (const row of rows)
    overlays.set(row.seq, await readOverlay(store, { ...row, name: runs.get(row.seq)?.subject?.name }));
  const findings = await readFindingsAt(store, places);

  const decisions: Decision[] = [];
  let last: { seq: number; head: Judgements | undefined } | undefined;
  for (const [index, { seq, group }] of places.entries()) {
    const [run, stored, overlay] = [runs.get(seq), findings[index], overlays.get(seq)];
    if (!run || !stored) continue;
    const overall = group.overall !== 0;
    const [shownFor] = selector || !overall ? idsIn(group.installs, selector) : [];
    if ((shownFor !== undefined || overlay?.has(stored.fingerprint)) && last?.seq !== seq) {
      last = { seq, head: await readHead(store, seq) };
    }
    const head = last?.seq === seq ? last.head : {};
    if (head === undefined) continue;
    const finding = layOver(shownFor === undefined ? stored : under(head, stored, shownFor), overlay, head);
    decisions.push({ ...run, overall, installs: idsIn(group.installs), ...(shownFor && { shownFor }), finding });
  }
  return decisions;
}

function under({ installs = [], proofs }: Judgements, finding: Finding, installId: string): Finding {
  const own = installs.filter(({ source }) => source === finding.source);
  const choice = own.map(({ id }) => ({ chosen: id === installId }));
  return { ...finding, ...(proofs && new Verdicts(proofs, choice).of(finding, voteOf(finding))) };
}
