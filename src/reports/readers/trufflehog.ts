import { type Fields, fields, isTrue, items, lineNumber, Malformed, records, text, texts, titled } from "../fields.js";
import { type Draft, inFile, type Reader } from "../reader.js";

const isResult = (line: Fields): boolean => "SourceMetadata" in line && "DetectorName" in line;
/** From version 2, or `--json-legacy`. */
const isLegacy = (line: Fields): boolean => "stringsFound" in line && "commitHash" in line;
/** A clean scan writes no result, so only its log can show that it ran to the end. */
const isLog = (line: Fields): boolean => line.logger === "trufflehog" && "msg" in line;
const isLine = (line: Fields): boolean => isResult(line) || isLegacy(line) || isLog(line);

export const trufflehog: Reader = {
  format: "trufflehog",
  stream: true,
  // `jq -s` gathers the lines into one list.
  recognises: (document) => isLine(fields([document].flat()[0])),
  allows: (document) => Array.isArray(document) && document.length === 0,
  read(stream) {
    const lines = records(items(stream).flat(), "lines");
    const odd = lines.findIndex((line) => !isLine(line));
    if (odd >= 0) throw new Malformed(`line ${odd + 1} is not one of trufflehog's`);
    const log = lines.filter(isLog);
    const end = log.find(({ msg }) => msg === "finished scanning");
    const failures = [
      ...(log.length > 0 && !end ? ["Its log stops before the scan's end."] : []),
      ...log.filter(({ level }) => level === "error").map(({ msg, error }) => titled(msg, error)),
    ];
    const findings = lines
      .filter((line) => !isLog(line))
      .map((line) => (isLegacy(line) ? readLegacy : readResult)(line));
    const readNothing = end?.chunks === 0 && findings.length === 0;
    return [
      {
        version: text(end?.trufflehog_version),
        status: failures.length > 0 ? "incomplete" : readNothing ? "not_applicable" : "complete",
        partial: end !== undefined && !readNothing,
        caveats: [...(readNothing ? ["It read no file."] : []), ...failures],
        findings,
      },
    ];
  },
};

function readResult(record: Fields): Draft {
  const data = fields(fields(record.SourceMetadata).Data);
  const { file, line, commit } = fields(Object.values(data)[0]);
  const isHistory = text(commit) !== undefined;
  const verified = isTrue(record.Verified);
  const ruleId = text(record.DetectorName);
  return {
    ruleId,
    rawSeverity: undefined,
    message: `${verified ? "Verified" : "Unverified"} ${ruleId} secret`,
    snippet: text(record.Raw),
    path: text(file),
    line: lineNumber(line),
    // Other sources are images, buckets and services.
    locations: "Filesystem" in data || isHistory ? inFile(file, line) : [],
    about: isHistory ? "history" : "content",
    secretRule: true,
    verified,
    secrets: texts([record.Raw, record.RawV2, record.Redacted, ...Object.values(fields(record.SecretParts))]),
    record,
  };
}

function readLegacy(record: Fields): Draft {
  return {
    ruleId: text(record.reason),
    rawSeverity: undefined,
    message: text(record.reason) ?? "",
    path: text(record.path),
    locations: inFile(record.path),
    about: "history",
    secretRule: true,
    secrets: texts(record.stringsFound),
    record,
  };
}
