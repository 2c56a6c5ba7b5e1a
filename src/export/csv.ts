import type { Finding } from "../domain/finding.js";
import { dismissedFor } from "../domain/outcome-under.js";
import type { TriageResult } from "../domain/result.js";
import { spellOutHidden } from "./plain-text.js";
import { checkerSays } from "./wording.js";

export const CSV_MEDIA_TYPE = "text/csv; charset=utf-8";

type Cell = string | number | boolean | null | undefined;

/** Where a spreadsheet may start a cell: one that splits on semicolons or tabs does so inside our quotes too. */
const FORMULA = /(^|[;\t\r\n])(?=[ "\u00a0\u3000]{0,64}[=+\-@＝＋－＠]|[ "\u00a0\u3000]{65})/g;
const FILES_LISTED = 20;

const COLUMNS: Readonly<Record<string, (finding: Finding, result: TriageResult) => Cell>> = {
  id: ({ id }) => id,
  source: ({ source }) => source,
  scanner: ({ scanner }) => scanner,
  rule: ({ ruleId }) => ruleId,
  severity: ({ severity }) => severity,
  raw_severity: ({ rawSeverity }) => rawSeverity,
  outcome: ({ outcome }) => outcome,
  code: ({ code }) => code,
  reason: ({ reason }) => reason,
  narrowed: ({ narrowed }) => narrowed,
  path: ({ path }) => path,
  line: ({ line }) => line,
  files: ({ files }) => files.slice(0, FILES_LISTED).join("\n"),
  file_count: ({ files }) => files.length,
  message: ({ message }) => message,
  model_rationale: ({ classifier }) => classifier?.rationale,
  checker_status: ({ checker }) => checker.status,
  checker_evidence: checkerSays,
  reinstated_by: ({ reinstated }) => reinstated?.by,
  reinstated_at: ({ reinstated }) => reinstated?.at,
  reinstated_note: ({ reinstated }) => reinstated?.note,
  fingerprint: ({ fingerprint }) => fingerprint,
  dismissed_for: (finding, result) =>
    dismissedFor(result, finding)
      .map(({ id }) => id)
      .join("\n"),
  assessment: ({ assessment }) => assessment?.verdict,
  assessed_by: ({ assessment }) => assessment?.by,
  assessed_at: ({ assessment }) => assessment?.at,
  assessment_note: ({ assessment }) => assessment?.note,
};

export function renderCsv(result: TriageResult): string {
  const cells = Object.values(COLUMNS);
  return toCsv([Object.keys(COLUMNS), ...result.findings.map((finding) => cells.map((cell) => cell(finding, result)))]);
}

/** RFC 4180, with an apostrophe before whatever a spreadsheet would run as a formula. */
export function toCsv(rows: readonly (readonly Cell[])[]): string {
  return rows.map((row) => `${row.map(toCell).join(",")}\r\n`).join("");
}

function toCell(value: Cell): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = spellOutHidden(value.replaceAll("\r\n", "\n"), "\n\t").replace(FORMULA, "$1'");
  return /[",;\n\t]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
