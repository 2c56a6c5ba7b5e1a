import { type Fields, fields, keyword, lineNumber, number, omit, records, text, texts, titled } from "../fields.js";
import { type Draft, type DraftScan, inFile, type Reader } from "../reader.js";

/** It stops reporting a rule in source files here, without saying so. */
const FINDINGS_PER_RULE = 10;

export const mcptrustchecker: Reader = {
  format: "mcptrustchecker",
  recognises: (document) => fields(fields([document].flat()[0]).tool).name === "mcptrustchecker",
  read: (document) => records([document].flat(), "servers").map(readServer),
};

function readServer(report: Fields): DraftScan {
  const coverage = fields(report.coverage);
  const origin = text(fields(fields(report.target).source).origin);
  const base = origin !== undefined && /^(?:[./\\]|[A-Za-z]:)/.test(origin) ? origin : undefined;
  const findings = records(report.findings, "findings").map((record) => readFinding(record, base));
  return {
    version: text(fields(report.tool).version),
    status: keyword(coverage.level) === "empty" ? "not_applicable" : "complete",
    statedCaveats: texts(coverage.caveats),
    caveats: cappedRules(findings),
    score: report.score,
    scoreValue: number(fields(report.score).score),
    // Toxic flows restate findings, so they are kept here and not counted again.
    details: omit(report, ["findings", "score"]),
    findings,
  };
}

/** `location` names a tool, a flow or a package, even where it reads like a path. Files are only in `data`. */
function readFinding(record: Fields, base: string | undefined): Draft {
  const data = fields(record.data);
  const locations = [
    ...inFile(data.file, data.line, undefined, base),
    ...inFile(data.commandFile, undefined, undefined, base),
    ...inFile(data.evalFile, undefined, undefined, base),
  ];
  return {
    ruleId: text(record.ruleId),
    rawSeverity: text(record.severity),
    message: titled(record.title, record.description),
    snippet: text(record.evidence),
    path: locations[0]?.path,
    line: lineNumber(data.line),
    locations,
    record,
  };
}

function cappedRules(findings: readonly Draft[]): string[] {
  const counts = new Map<string | undefined, number>();
  for (const { ruleId, path } of findings) if (path !== undefined) counts.set(ruleId, (counts.get(ruleId) ?? 0) + 1);
  return [...counts]
    .filter(([, count]) => count >= FINDINGS_PER_RULE)
    .map(
      ([ruleId]) => `${ruleId} reached the scanner's cap of ${FINDINGS_PER_RULE} findings, so it may match more files.`,
    );
}
