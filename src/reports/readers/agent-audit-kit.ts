import { caveatIf } from "../caveats.js";
import { type Fields, fields, lineNumber, number, pick, records, text, titled } from "../fields.js";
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
    // The summary is counted before the severity threshold, which by default hides the crash finding.
    const hidden = (number(summary.total) ?? 0) - findings.length;
    const mayHideCrash = hidden > 0 && (number(summary.info) ?? hidden) > 0;
    const readNothing = number(summary.filesScanned) === 0 && findings.length === 0;
    return [
      {
        version: text(report.version),
        status: crashes.length > 0 || mayHideCrash ? "incomplete" : readNothing ? "not_applicable" : "complete",
        durationMs: number(summary.scanDurationMs),
        caveats: [
          ...caveatIf(
            hidden,
            "finding",
            "fell below its threshold, where a crash hides too. Run it with --severity info.",
          ),
          ...crashes.map(({ snippet, message }) => `Crashed: ${snippet ?? message}`),
        ],
        score: "score" in report ? pick(report, ["score", "grade"]) : undefined,
        scoreValue: number(report.score),
        findings,
      },
    ];
  },
};

function readFinding(record: Fields): Draft {
  const ruleId = text(record.ruleId);
  return {
    ruleId,
    rawSeverity: text(record.severity),
    message: titled(record.title, record.description),
    snippet: text(record.evidence),
    path: text(record.filePath),
    line: lineNumber(record.lineNumber),
    locations: ruleId === CRASH_RULE ? [] : inFile(record.filePath, record.lineNumber),
    record,
  };
}
