import type { Location } from "../../domain/report.js";
import { type Fields, fields, items, keyword, lineNumber, records, text, texts, titled } from "../fields.js";
import { type Draft, inFile, isCommit, type Reader } from "../reader.js";
import { isHardcodedSecretCwe } from "../rule-kinds.js";

/** GitLab's security report, which its analysers for code, secrets, dependencies, images and sites all write. */
export const gitlab: Reader = {
  format: "gitlab",
  recognises(document) {
    const { version, vulnerabilities, scan, remediations } = fields(document);
    const isMarked = "scanner" in fields(scan) || remediations !== undefined;
    const first = fields(items(vulnerabilities)[0]);
    const hasFinding = Array.isArray(first.identifiers) && "location" in first;
    return hasFinding || (version !== undefined && vulnerabilities !== undefined && isMarked);
  },
  allows: (document) => JSON.stringify(fields(document).vulnerabilities) === "[]",
  read(document) {
    const report = fields(document);
    const scan = fields(report.scan);
    const { id, version } = fields(scan.scanner);
    const failures = [
      ...(keyword(scan.status) === "failure" ? ["It says that it failed."] : []),
      ...items(scan.messages).flatMap((entry) => (fields(entry).level === "fatal" ? texts([fields(entry).value]) : [])),
    ];
    return [
      {
        name: text(id) ?? "gitlab",
        version: text(version),
        status: failures.length > 0 ? "incomplete" : "complete",
        caveats: failures,
        findings: records(report.vulnerabilities, "vulnerabilities").map((record) => readFinding(record, scan)),
      },
    ];
  },
};

function readFinding(record: Fields, scan: Fields): Draft {
  const place = fields(record.location);
  const kind = keyword(scan.type ?? record.category);
  const identifiers = items(record.identifiers).map(fields);
  const { package: dependency, version } = fields(place.dependency);
  const name = text(fields(dependency).name);
  const inImage = "image" in place;
  const isDependency = !inImage && (kind === "dependency_scanning" || name !== undefined);
  const isSecret = kind === "secret_detection";
  const extract = text(record.raw_source_code_extract);
  const own = inImage ? [] : inFile(place.file, place.start_line, place.end_line);
  return {
    ruleId: text(identifiers[0]?.value ?? identifiers[0]?.name),
    rawSeverity: text(record.severity),
    message: titled(
      name && texts([name, version]).join(" "),
      titled(record.name ?? record.message ?? identifiers[0]?.name, record.description),
    ),
    snippet: extract,
    path: text(place.file),
    line: lineNumber(place.start_line),
    locations: own.length > 0 ? [...own, ...placesIn(record.details)] : [],
    about: isCommit(fields(place.commit).sha) ? "history" : isDependency ? "dependency" : undefined,
    secretRule: isSecret || identifiers.some(({ name }) => isHardcodedSecretCwe(text(name) ?? "")) || undefined,
    secrets: isSecret ? texts([extract]) : undefined,
    record,
  };
}

/** Details nest freely, and hold the steps of a code flow. */
function placesIn(details: unknown): Location[] {
  if (typeof details !== "object" || details === null) return [];
  const { file_name, line_start, line_end } = fields(details);
  return [...inFile(file_name, line_start, line_end), ...Object.values(details).flatMap(placesIn)];
}
