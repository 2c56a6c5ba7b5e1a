import { type Fields, fields, items, lineNumber, records, text } from "../fields.js";
import { type Draft, inFile, type Reader } from "../reader.js";

export const gitleaks: Reader = {
  format: "gitleaks",
  recognises: (document) => items(document).some((item) => "RuleID" in fields(item) && "File" in fields(item)),
  allows: (document) => Array.isArray(document) && document.length === 0,
  read: (document) => [{ findings: records(document, "findings").map(readFinding) }],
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
