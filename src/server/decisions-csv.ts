import { setImmediate } from "node:timers/promises";
import { describeEvidence } from "../domain/manifest.js";
import { toCsv } from "../export/csv.js";
import { shownPlace } from "../pages/findings/groups.js";
import { MAX_PAGE_SIZE } from "../store/paging.js";
import type { Decision, Page, Paging } from "../store/views.js";

type Columns<Row> = Record<string, (row: Row) => string | number | boolean | null | undefined>;

const COLUMNS: Columns<Decision> = {
  run: ({ runId }) => runId,
  created_at: ({ createdAt }) => createdAt,
  artifact: ({ subject }) => subject?.name,
  version: ({ subject }) => subject?.version,
  finding: ({ finding }) => finding.id,
  scanner: ({ finding }) => finding.scanner,
  rule: ({ finding }) => finding.ruleId,
  severity: ({ finding }) => finding.severity,
  path: ({ finding }) => finding.path,
  line: ({ finding }) => finding.line,
  message: ({ finding }) => finding.message,
  outcome: ({ finding }) => finding.outcome,
  code: ({ finding }) => finding.code,
  model: ({ model }) => model,
  prompt_digest: ({ promptDigest }) => promptDigest,
  model_reason: ({ finding }) => finding.classifier?.reason,
  model_rationale: ({ finding }) => finding.classifier?.rationale,
  checker_status: ({ finding }) => finding.checker.status,
  checker_objection: ({ finding }) => (finding.outcome === "refused" ? finding.checker.objections[0]?.detail : ""),
  checker_evidence: ({ finding }) => finding.checker.files[0]?.evidence.map(describeEvidence).join("; "),
  reinstated_by: ({ finding }) => finding.reinstated?.by,
  notes: ({ finding }) =>
    [...(finding.reinstated ? [finding.reinstated] : []), ...(finding.annotations ?? [])]
      .filter(({ withheld }) => !withheld)
      .map(({ by, note }) => `${by}: ${note}`)
      .join("\n"),
  overall: ({ overall }) => overall,
  installs: ({ installs }) => installs.join("\n"),
  file: ({ finding }) => shownPlace(finding),
  assessment: ({ finding }) => finding.assessment?.verdict,
};

export function decisionsToCsv<Row extends Decision>(
  decisions: readonly Row[],
  withHeader: boolean,
  more?: Columns<Row>,
): string {
  const columns: Columns<Row> = { ...COLUMNS, ...more };
  const rows = decisions.map((decision) => Object.values(columns).map((cell) => cell(decision) ?? ""));
  return toCsv(withHeader ? [Object.keys(columns), ...rows] : rows);
}

/** The first page is read before the stream starts, so that a bad filter still gets its error. */
export async function streamDecisionsCsv(
  list: (paging: Paging) => Promise<Page<Decision>>,
): Promise<ReadableStream<Uint8Array>> {
  let page = await list({ limit: MAX_PAGE_SIZE });
  return new ReadableStream({
    start: (stream) => stream.enqueue(Buffer.from(decisionsToCsv(page.items, true))),
    async pull(stream) {
      if (page.next === null) return stream.close();
      await setImmediate();
      page = await list({ limit: MAX_PAGE_SIZE, cursor: page.next });
      stream.enqueue(Buffer.from(decisionsToCsv(page.items, false)));
    },
  });
}
