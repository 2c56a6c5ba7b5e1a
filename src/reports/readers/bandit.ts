import { caveatIf } from "../caveats.js";
import { type Fields, fields, items, lineNumber, number, records, text, titled } from "../fields.js";
import { type Draft, inFile, type Reader } from "../reader.js";

const PASSWORD_TESTS = ["B105", "B106", "B107"];

export const bandit: Reader = {
  format: "bandit",
  recognises: (document) => ["generated_at", "metrics", "results"].every((key) => key in fields(document)),
  allows: (document) => {
    const { results } = fields(document);
    return Array.isArray(results) && results.every((result) => "test_id" in fields(result));
  },
  read(document) {
    const report = fields(document);
    const totals = fields(fields(report.metrics)._totals);
    const findings = records(report.results, "results").map(readFinding);
    const errors = items(report.errors).map(fields);
    const readNothing = number(totals.loc) === 0 && findings.length === 0;
    const silenced = (number(totals.nosec) ?? 0) + (number(totals.skipped_tests) ?? 0);
    return [
      {
        status: errors.length > 0 ? "incomplete" : readNothing ? "not_applicable" : "complete",
        partial: (number(totals.loc) ?? 0) > 0,
        caveats: [
          ...(readNothing ? ["It read no Python."] : []),
          ...caveatIf(silenced, "finding", "that a nosec comment silenced went unreported."),
          ...errors.map((error) => titled(error.filename, error.reason)),
        ],
        findings,
      },
    ];
  },
};

function readFinding(record: Fields): Draft {
  const ruleId = text(record.test_id);
  const line = lineNumber(record.line_number);
  const range = items(record.line_range);
  return {
    ruleId,
    rawSeverity: text(record.issue_severity),
    message: text(record.issue_text) ?? "",
    snippet: text(record.code),
    path: text(record.filename),
    line,
    // The match may be on any line of its statement.
    locations: inFile(record.filename, Math.min(line ?? 0, lineNumber(range[0]) ?? line ?? 0), range.at(-1)),
    secretRule: PASSWORD_TESTS.includes(ruleId ?? ""),
    record,
  };
}
