import { type Fields, fields, items, lineNumber, records, text, texts } from "../fields.js";
import { type Draft, inFile, isCommit, type Reader } from "../reader.js";

const isOld = (record: Fields): boolean => "offender" in record && "rule" in record;

export const gitleaks: Reader = {
  format: "gitleaks",
  recognises: (document) =>
    items(document).some((item) => ("RuleID" in fields(item) && "File" in fields(item)) || isOld(fields(item))),
  allows: (document) => Array.isArray(document) && document.length === 0,
  read: (document) => [
    { findings: records(document, "findings").map((record) => (isOld(record) ? readOld : readFinding)(record)) },
  ],
};

function readFinding(record: Fields): Draft {
  return {
    ruleId: text(record.RuleID),
    rawSeverity: undefined,
    message: text(record.Description) ?? "",
    snippet: text(record.Match),
    path: text(record.File),
    line: lineNumber(record.StartLine),
    locations: [record.File, record.SymlinkFile].flatMap((path) => inFile(path, record.StartLine, record.EndLine)),
    about: text(record.Commit) === undefined ? "content" : "history",
    secretRule: true,
    record,
  };
}

/** Up to version 7. */
function readOld(record: Fields): Draft {
  return {
    ruleId: text(record.rule),
    rawSeverity: undefined,
    message: text(record.rule) ?? "",
    snippet: text(record.line),
    path: text(record.file),
    line: lineNumber(record.lineNumber),
    locations: inFile(record.file, record.lineNumber),
    about: isCommit(record.commit) ? "history" : "content",
    secretRule: true,
    secrets: texts([record.offender]),
    record,
  };
}
