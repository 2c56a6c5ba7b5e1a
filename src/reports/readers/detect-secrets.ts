import { type Fields, fields, isTrue, keyed, lineNumber, records, text } from "../fields.js";
import { type Draft, inFile, type Reader } from "../reader.js";

export const detectSecrets: Reader = {
  format: "detect-secrets",
  recognises: (document) => ["plugins_used", "results"].every((key) => key in fields(document)),
  read(document) {
    const report = fields(document);
    const findings = keyed(report.results, "results").flatMap(([file, secrets]) =>
      records(secrets, "a file's results").map((record) => readFinding(record, file)),
    );
    return [{ version: text(report.version), findings }];
  },
};

/** One that an audit marked as no secret still counts, since the baseline may be the artifact's own. */
function readFinding(record: Fields, file: string): Draft {
  return {
    ruleId: text(record.type),
    rawSeverity: undefined,
    message: text(record.type) ?? "",
    path: file,
    line: lineNumber(record.line_number),
    locations: inFile(file, record.line_number),
    secretRule: true,
    verified: isTrue(record.is_verified),
    record,
  };
}
