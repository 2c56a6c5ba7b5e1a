import type { Location } from "../../domain/report.js";
import { caveatIf } from "../caveats.js";
import {
  type Fields,
  fields,
  isFields,
  isTrue,
  items,
  keyword,
  lineNumber,
  number,
  records,
  text,
  texts,
  titled,
} from "../fields.js";
import { type Draft, type DraftScan, inFile, type Reader } from "../reader.js";
import { isHardcodedSecretCwe, namesSecretRule } from "../rule-kinds.js";

export const semgrep: Reader = {
  format: "semgrep",
  aliases: ["opengrep"],
  recognises(document) {
    const report = fields(document);
    // Older versions, and some modes, write no paths.
    const hasMatch = ["check_id", "path", "extra"].every((key) => key in fields(items(report.results)[0]));
    return hasMatch || ["results", "errors", "paths"].every((key) => key in report);
  },
  allows: (document) => {
    const { results } = fields(document);
    return Array.isArray(results) && results.every((result) => "check_id" in fields(result));
  },
  read(document) {
    const report = fields(document);
    const results = records(report.results, "results");
    const { status, partial, caveats = [] } = coverage(report);
    const silenced = results.filter((result) => isTrue(fields(result.extra).is_ignored)).length;
    const seconds = number(fields(fields(report.time).profiling_times).total_time);
    return [
      {
        version: text(report.version),
        status,
        partial,
        durationMs: seconds === undefined ? null : Math.round(seconds * 1000),
        caveats: [...caveatIf(silenced, "finding", "that a comment in the code silenced still counted."), ...caveats],
        findings: results.map(readFinding),
      },
    ];
  },
};

function readFinding(record: Fields): Draft {
  const extra = fields(record.extra);
  const ruleId = text(record.check_id);
  const rawSeverity = text(extra.severity);
  const line = lineNumber(fields(record.start).line);
  const locations = inFile(record.path, line, fields(record.end).line);
  addTrace(extra.dataflow_trace, locations);
  return {
    ruleId,
    rawSeverity,
    message: text(extra.message) ?? "",
    snippet: extra.lines === "requires login" ? undefined : text(extra.lines),
    path: text(record.path),
    line,
    locations,
    about: isFields(extra.sca_info) ? "dependency" : undefined,
    // The id starts with the folder that the rules were kept in, which says nothing about this one.
    secretRule:
      namesSecretRule(ruleId?.slice(ruleId.lastIndexOf(".") + 1) ?? "") ||
      texts([fields(extra.metadata).cwe].flat()).some(isHardcodedSecretCwe),
    verified: extra.validation_state === "CONFIRMED_VALID",
    record,
  };
}

/** A trace nests its places in tagged lists. */
function addTrace(trace: unknown, locations: Location[]): void {
  if (typeof trace !== "object" || trace === null) return;
  const { path, start, end } = fields(trace);
  if (path === undefined) for (const part of Object.values(trace)) addTrace(part, locations);
  else locations.push(...inFile(path, fields(start).line, fields(end).line));
}

function coverage(report: Fields): Omit<DraftScan, "findings"> {
  const errors = items(report.errors).map(fields);
  const failures = errors.filter((error) => keyword(error.level) !== "info");
  const caveats = [
    ...caveatIf(items(report.skipped_rules).length, "rule", "did not run."),
    // The rest of an error's message quotes the file.
    ...failures.map((error) => titled([error.type].flat()[0], error.path ?? error.rule_id ?? error.message)),
  ];
  const { scanned } = fields(report.paths);
  // A rule that does not parse stops the scan, and its files are listed as scanned all the same.
  const partial = items(scanned).length > 0 && failures.every((error) => keyword(error.level) === "warn");
  if (caveats.length > 0) return { status: "incomplete", partial, caveats };
  const readNothing = Array.isArray(scanned) && scanned.length === 0 && items(report.results).length === 0;
  return readNothing ? { status: "not_applicable", caveats: ["No file matched its rules' languages."] } : {};
}
