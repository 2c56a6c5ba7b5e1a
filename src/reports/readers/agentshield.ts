import { type Fields, fields, keyword, lineNumber, number, records, text, titled } from "../fields.js";
import { type Draft, inFile, type Reader } from "../reader.js";

export const agentshield: Reader = {
  format: "agentshield",
  recognises: (document) => "targetPath" in fields(document) && "numericScore" in fields(fields(document).score),
  read(document) {
    const report = fields(document);
    const findings = records(report.findings, "findings").map((record) => readFinding(record, text(report.targetPath)));
    // Reading no file still earns its best grade.
    const readNothing = number(fields(report.summary).filesScanned) === 0;
    return [
      {
        status: readNothing ? "not_applicable" : "complete",
        caveats: readNothing ? ["It found no agent configuration to read, so its grade says nothing."] : [],
        score: report.score,
        scoreValue: number(fields(report.score).numericScore),
        findings,
      },
    ];
  },
};

function readFinding(record: Fields, base: string | undefined): Draft {
  const path = text(record.file);
  return {
    ruleId: ruleOf(text(record.id), path),
    rawSeverity: text(record.severity),
    message: titled(record.title, record.description),
    snippet: text(record.evidence),
    path,
    line: lineNumber(record.line),
    locations: inFile(path, record.line, undefined, base),
    secretRule: keyword(record.category) === "secrets",
    record,
  };
}

/** An id is a rule's name with the file's path or an offset appended. */
function ruleOf(id: string | undefined, path: string | undefined): string | undefined {
  if (path !== undefined && id?.endsWith(`-${path}`)) return id.slice(0, -path.length - 1);
  return id?.replace(/-\d{1,12}$/, "");
}
