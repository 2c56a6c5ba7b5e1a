import { caveatIf } from "../caveats.js";
import { type Fields, fields, items, lineNumber, number, optionalRecords, text, titled } from "../fields.js";
import { type Draft, inFile, type Reader } from "../reader.js";

export const gosec: Reader = {
  format: "gosec",
  recognises: (document) => "Issues" in fields(document) && "nosec" in fields(fields(document).Stats),
  read(document) {
    const report = fields(document);
    const { files, nosec } = fields(report.Stats);
    const findings = optionalRecords(report.Issues, "Issues").map(readFinding);
    const errors = Object.entries(fields(report["Golang errors"])).flatMap(([file, list]) =>
      items(list).map((entry) => titled(file, fields(entry).error)),
    );
    const readNothing = number(files) === 0 && findings.length === 0;
    return [
      {
        version: text(report.GosecVersion),
        status: errors.length > 0 ? "incomplete" : readNothing ? "not_applicable" : "complete",
        partial: (number(files) ?? 0) > 0,
        caveats: [
          ...(readNothing ? ["It read no Go."] : []),
          ...caveatIf(number(nosec) ?? 0, "nosec comment", "may have silenced findings."),
          ...errors,
        ],
        findings,
      },
    ];
  },
};

function readFinding(record: Fields): Draft {
  // A range is written "12-14".
  const [line, endLine] = text(record.line)?.split("-") ?? [];
  return {
    ruleId: text(record.rule_id),
    rawSeverity: text(record.severity),
    message: text(record.details) ?? "",
    snippet: text(record.code),
    path: text(record.file),
    line: lineNumber(line),
    // Its paths are absolute, or else start at whichever folder it was given.
    locations: inFile(record.file, line, endLine).map((location) => ({ ...location, kind: "suffix" })),
    secretRule: record.rule_id === "G101",
    record,
  };
}
