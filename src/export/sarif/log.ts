import type { Finding } from "../../domain/finding.js";
import type { Scanner, TriageResult } from "../../domain/result.js";
import { type Fields, fields } from "../../reports/fields.js";
import type { SarifEnvelope } from "../../reports/sarif/run.js";
import { toSafeJson } from "../plain-text.js";
import { newResult, newRun } from "./new-run.js";
import { repair } from "./repair.js";
import { withVerdict } from "./verdict.js";

export const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/** One run for each scanner. A run that came in as SARIF goes out as it came, with the verdicts added. */
export function renderSarif(result: TriageResult): string {
  const { scanners, findings, subject, counts, score, coverage, headline, installs, notices, review } = result;
  const byScanner = scanners.map((): Finding[] => []);
  for (const finding of findings) byScanner[finding.scan]?.push(finding);
  const logs = scanners.map((scanner) => envelopeOf(scanner)?.log ?? {}).filter((log) => Object.keys(log).length > 0);
  // Only one log's own fields can stay at the top, so those of the others are kept beside ours.
  const [{ properties, inlineExternalProperties, ...strays } = {}, ...others] = logs;
  const otherLogs = [strays, ...others].filter((log) => Object.keys(log).length > 0);
  const twokey = {
    subject,
    counts,
    score,
    coverage,
    headline,
    installs,
    notices,
    review,
    ...(otherLogs.length > 0 && { otherLogs }),
  };
  return toSafeJson({
    $schema: SCHEMA,
    version: "2.1.0",
    runs: scanners.map((scanner, index) => runOf(scanner, byScanner[index] ?? [], result)),
    inlineExternalProperties,
    properties: { ...fields(properties), twokey },
  });
}

function envelopeOf({ format, details }: Scanner): SarifEnvelope | undefined {
  return format === "sarif" ? (details?.sarif as SarifEnvelope | undefined) : undefined;
}

function runOf(scanner: Scanner, findings: readonly Finding[], result: TriageResult): Fields {
  const { source, status, caveats, score, details } = scanner;
  const envelope = envelopeOf(scanner);
  const run = envelope ? fields(repair(envelope.run)) : newRun(scanner, findings);
  const results = findings.map((finding) =>
    withVerdict(envelope ? keptResult(finding) : newResult(finding), finding, result),
  );
  // An empty list would say that the scanner looked and found nothing.
  const hasResults = envelope ? envelope.skipped !== undefined : status === "complete" || results.length > 0;
  const twokey = { source, status, caveats, score, details: envelope ? undefined : details };
  return {
    ...run,
    results: hasResults ? interleaved(results, envelope?.skipped ?? []) : undefined,
    properties: { ...fields(run.properties), twokey },
  };
}

function keptResult({ record, message, ruleId }: Finding): Fields {
  return { message: { text: message || ruleId }, ...fields(repair(record)) };
}

function interleaved(findings: readonly Fields[], skipped: NonNullable<SarifEnvelope["skipped"]>): unknown[] {
  const byIndex = new Map(skipped.map(({ index, result }) => [index, repair(result)]));
  let next = 0;
  return Array.from({ length: findings.length + skipped.length }, (_, index) => byIndex.get(index) ?? findings[next++]);
}
