import { caveatIf } from "../caveats.js";
import { type Fields, fields, items, lineNumber, number, pick, records, text, titled } from "../fields.js";
import { type Draft, inFile, type Reader } from "../reader.js";

export const CRASH_RULE = "AAK-INTERNAL-SCANNER-FAIL";

export const agentAuditKit: Reader = {
  format: "agent-audit-kit",
  recognises: (document) => fields(document).tool === "AgentAuditKit",
  read(document) {
    const report = fields(document);
    const summary = fields(report.summary);
    const findings = records(report.findings, "findings").map(readFinding);
    const crashes = findings.filter(({ ruleId }) => ruleId === CRASH_RULE);
    // The summary is counted before the severity threshold. In versions without `complete`, that hides a crash too.
    const hidden = (number(summary.total) ?? 0) - findings.length;
    const mayHideCrash = summary.complete === undefined && hidden > 0 && (number(summary.info) ?? hidden) > 0;
    const failed = crashes.length > 0 || mayHideCrash || summary.complete === false;
    const readNothing = number(summary.filesScanned) === 0 && findings.length === 0;
    return [
      {
        version: text(report.version),
        status: failed ? "incomplete" : readNothing ? "not_applicable" : "complete",
        partial: (number(summary.filesScanned) ?? 0) > 0,
        durationMs: number(summary.scanDurationMs),
        caveats: [
          ...caveatIf(hidden, "finding", "fell below its threshold. Run it with --severity info."),
          ...(mayHideCrash ? ["This version reports a crash below that threshold."] : []),
          ...crashes.map(({ snippet, message }) => `Crashed: ${snippet ?? message}`),
        ],
        score: "score" in report ? pick(report, ["score", "grade", "scoreReliable"]) : undefined,
        scoreValue: number(report.score),
        findings,
      },
    ];
  },
};

function readFinding(record: Fields): Draft {
  const ruleId = text(record.ruleId);
  const own = record.filePath === "<scanner>" ? [] : inFile(record.filePath, record.lineNumber);
  const related = items(record.relatedLocations)
    .map(fields)
    .flatMap((place) => inFile(place.file_path, place.line_number));
  return {
    ruleId,
    rawSeverity: text(record.severity),
    message: titled(record.title, record.description),
    snippet: text(record.evidence),
    path: text(record.filePath),
    line: lineNumber(record.lineNumber),
    locations: own.length === 0 ? [] : [...own, ...related],
    record,
  };
}
