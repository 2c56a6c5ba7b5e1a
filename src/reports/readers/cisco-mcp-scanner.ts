import { caveatIf } from "../caveats.js";
import { type Fields, fields, isTrue, items, keyword, number, omit, records, text, texts, titled } from "../fields.js";
import { type Draft, inFile, type Reader } from "../reader.js";

const NAMES = ["tool_name", "prompt_name", "resource_name", "resource_uri", "package_name", "server_name"];

/** `--format raw` wraps the list of items, `--raw` does not, and known-configs gives a list for each file. */
function listsIn(document: unknown): unknown[] {
  if (Array.isArray(document)) return [document];
  return "scan_results" in fields(document) ? [fields(document).scan_results] : Object.values(fields(document));
}

export const ciscoMcpScanner: Reader = {
  format: "cisco-mcp-scanner",
  recognises: (document) =>
    ["scan_results", "requested_analyzers"].every((key) => key in fields(document)) ||
    listsIn(document).some((list) => {
      const first = fields(items(list)[0]);
      return "is_safe" in first && "findings" in first && NAMES.some((key) => key in first);
    }),
  allows: (document) => Array.isArray(document) && document.length === 0,
  read(document) {
    const scanned = listsIn(document).flatMap((list) => records(list, "scan_results"));
    const findings = scanned.flatMap((item) => verdictsOn(item).map((verdict) => readFinding(item, verdict)));
    const unread = scanned.filter(({ status }) => (keyword(status) ?? "completed") !== "completed");
    const merged = scanned.flatMap(verdictsOn).filter(({ total_findings }) => (number(total_findings) ?? 1) > 1);
    const readNothing = scanned.every((item) => nameOf(item) === "No MCP functions found");
    return [
      {
        status: unread.length > 0 ? "incomplete" : readNothing ? "not_applicable" : "complete",
        partial: unread.length < scanned.length,
        caveats: [
          ...(readNothing ? ["It found no tool, prompt or resource."] : []),
          ...caveatIf(merged.length, "finding", "merged several matches of one analyser on one item."),
          ...unread.map((item) => titled(nameOf(item), item.status)),
        ],
        findings,
      },
    ];
  },
};

function nameOf(item: Fields): string | undefined {
  return texts(NAMES.map((key) => item[key]))[0];
}

/** One for each analyser that found something. Some commands list single findings instead. */
function verdictsOn({ findings, is_safe }: Fields): readonly Fields[] {
  if (Array.isArray(findings)) return records(findings, "findings");
  const verdicts = records(Object.values(fields(findings)), "findings");
  return Object.keys(fields(findings))
    .map((analyzer, at): Fields => ({ analyzer, ...verdicts[at] }))
    .filter(
      // SAFE also stays on a verdict whose findings are neither high, medium nor low.
      ({ severity, total_findings }) =>
        keyword(severity) !== "safe" || (!isTrue(is_safe) && (number(total_findings) ?? 0) > 0),
    );
}

/** Only the behavioural analyser reads files. A tool may be named like one. */
function readFinding(item: Fields, verdict: Fields): Draft {
  const threats = texts(verdict.threat_names ?? [fields(verdict.details).threat_type]);
  return {
    ruleId: text(threats.join(", ")) ?? text(verdict.analyzer),
    rawSeverity: text(verdict.severity),
    message: titled(nameOf(item), verdict.threat_summary ?? verdict.summary),
    snippet: text(item.tool_description ?? item.prompt_description),
    path: text(verdict.source_file),
    locations: inFile(verdict.source_file),
    about: "package_name" in item ? "dependency" : "content",
    secretRule: false,
    record: { ...omit(item, ["findings"]), finding: verdict },
    sharesRecord: true,
  };
}
