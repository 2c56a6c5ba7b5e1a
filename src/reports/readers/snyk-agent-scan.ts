import type { Location } from "../../domain/report.js";
import type { Severity } from "../../domain/severity.js";
import {
  type Fields,
  fields,
  isFields,
  isTrue,
  items,
  lineNumber,
  number,
  optionalRecords,
  records,
  text,
  titled,
} from "../fields.js";
import { type Draft, inFile, type Reader } from "../reader.js";

/** The least score of each of its levels. */
const LEVELS: readonly (readonly [number, Severity])[] = [
  [1000, "critical"],
  [600, "high"],
  [300, "medium"],
  [0, "low"],
];
/** How its own printer rates an issue that has no severity. Codes with an X are failures to scan. */
const BY_LETTER: Readonly<Record<string, Severity>> = { E: "high", W: "medium", X: "info" };

/** Up to 0.5 a report maps each scanned path to its issues. From 0.6 it lists scored risks. */
export const snykAgentScan: Reader = {
  format: "snyk-agent-scan",
  aliases: ["mcp-scan"],
  recognises: (document) =>
    "scan_path_responses" in fields(document) ||
    Object.values(fields(document)).some((entry) => ["path", "servers", "issues"].every((key) => key in fields(entry))),
  read(document) {
    const report = fields(document);
    const isScored = "scan_path_responses" in report;
    const paths = isScored
      ? records(report.scan_path_responses, "scan_path_responses")
      : records(Object.values(report), "paths");
    const parts = paths.flatMap((path) =>
      ["servers", "server_risks", "skill_risks"].flatMap((key) => optionalRecords(path[key], key)),
    );
    const findings = isScored
      ? parts.flatMap(readRisks)
      : paths.flatMap((path) => records(path.issues, "issues").map((issue) => readIssue(issue, path)));
    // A path that is merely absent is no failure, but a server that was found and not read is a gap.
    const failures = [
      ...[...paths.filter(({ error }) => isTrue(fields(error).is_failure ?? true)), ...parts]
        .filter(({ error }) => isFields(error))
        .map(({ name, path, error }) => titled(name ?? path, fields(error).message ?? "failed")),
      ...paths.filter(isUnanalysed).map(({ path }) => titled(path, "its tools were listed but not analysed")),
      ...findings.filter(({ ruleId }) => /^X\d/.test(ruleId ?? "")).map(({ message }) => message),
    ];
    const readNothing = parts.length === 0 && findings.length === 0;
    return [
      {
        status: failures.length > 0 ? "incomplete" : readNothing ? "not_applicable" : "complete",
        // An error on a path may be that of the analysis itself, which covers all that was found there.
        partial:
          paths.every((path) => !isFields(path.error) && !isUnanalysed(path)) &&
          parts.some(({ error }) => !isFields(error)),
        caveats: [...(readNothing ? ["It found no server or skill."] : []), ...failures],
        findings,
      },
    ];
  },
};

/** Up to 0.5, `inspect` writes what `scan` does, but only the analysis labels a server's tools. */
function isUnanalysed({ servers, issues, labels }: Fields): boolean {
  const hasTools = items(servers)
    .map(fields)
    .some(({ server, signature }) => fields(server).type !== "skill" && items(fields(signature).tools).length > 0);
  return hasTools && items(issues).length === 0 && Array.isArray(labels) && labels.length === 0;
}

function readIssue(record: Fields, { servers }: Fields): Draft {
  const ruleId = text(record.code);
  const rawSeverity = text(fields(record.extra_data).severity);
  const { name, server } = fields(items(servers)[number(items(record.reference)[0]) ?? -1]);
  // An issue of a skill concerns all of its folder, and one of a server no file.
  const folder = fields(server).type === "skill" ? text(fields(server).path) : undefined;
  return {
    ruleId,
    rawSeverity,
    severity: rawSeverity === undefined ? BY_LETTER[ruleId?.charAt(0) ?? ""] : undefined,
    message: titled(name, record.message),
    path: folder,
    locations: inFile(folder?.replace(/(?<=[\\/]|^)SKILL\.md$/i, ".")),
    secretRule: ruleId === "W008",
    record,
  };
}

function readRisks({ name, risk_indexes }: Fields): Draft[] {
  const present = Object.entries(fields(risk_indexes)).filter(([, risk]) => risk !== null);
  const risks = records(
    present.map(([, risk]) => risk),
    "risk_indexes",
  );
  return risks.map((record, at) => {
    const ruleId = present[at]?.[0];
    const locations = items(record.locations).flatMap((region): Location[] => {
      const [start, end] = [fields(fields(region).start), fields(fields(region).end)];
      // Its paths start at the skill's folder, which the report does not name.
      return inFile(start.path, start.line, end.line).map((location) => ({ ...location, kind: "suffix" }));
    });
    return {
      ruleId,
      rawSeverity: text(record.score),
      severity: LEVELS.find(([least]) => (number(record.score) ?? -1) >= least)?.[1],
      message: titled(name, record.evidence),
      path: locations[0]?.path,
      line: lineNumber(locations[0]?.line),
      locations,
      about: "content",
      secretRule: ruleId === "secret_detection",
      record,
    };
  });
}
