import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { isWithin } from "../artifact/paths.js";
import { TwokeyError } from "../domain/errors.js";
import type { Limits } from "../domain/limits.js";
import type { ReportedFinding, Scan } from "../domain/report.js";
import type { Scanner, Source } from "../domain/result.js";
import { isCiscoScanner } from "../reports/cisco-paths.js";
import { otherWritersOf } from "../reports/identify.js";
import { readWithSecrets } from "../reports/read-report.js";
import type { ReportInput, SourceInput } from "./input.js";

export type ReportSettings = Source["settings"]["reports"][number];

interface SourceScan {
  readonly scanner: Scanner;
  readonly scanRoot?: string;
  readonly findings: readonly ReportedFinding[];
}

export interface ReadScans {
  readonly scans: readonly SourceScan[];
  readonly reports: readonly ReportSettings[];
  /** What each report revealed. */
  readonly secrets: readonly ReadonlySet<string>[];
  /** Those that a scanner tried and found to work. */
  readonly working: ReadonlySet<string>;
}

export function reportName(report: ReportInput, index: number): string {
  return report.name ?? `report ${index + 1}`;
}

/** Every scanner's run in a source's reports, then the expected scanners that sent none. */
export function readScans(input: SourceInput, limits: Limits, earlierFindings: number): ReadScans {
  const scans: SourceScan[] = [];
  const secrets: ReadonlySet<string>[] = [];
  const working = new Set<string>();
  let total = earlierFindings;
  const reports = input.reports.map((report, index) => {
    const { content, format } = report;
    const name = reportName(report, index);
    const { scans: read, secrets: revealed, working: tried } = readWithSecrets({ content, format, name }, limits);
    secrets.push(revealed);
    for (const secret of tried) working.add(secret);
    const scanRoot = report.scanRoot ?? (input.scanRoot === undefined ? ownScanRoot(input, read) : undefined);
    for (const { scanner, findings } of read) {
      total += findings.length;
      if (total > limits.findings) {
        throw new TwokeyError("limit_exceeded", `${name}: brings the run to more than ${limits.findings} findings`);
      }
      const placed = { ...scanner, source: input.name, report: index, count: findings.length };
      scans.push({ scanner: placed, scanRoot: scanRoot ?? input.scanRoot, findings });
    }
    return { name, ...(format !== undefined && { format }), ...(scanRoot !== undefined && { scanRoot }) };
  });
  return { scans: [...withRepeatsMarked(scans), ...missingScans(input, scans)], reports, secrets, working };
}

/** "AgentAuditKit" and "agent-audit-kit" are one scanner. */
function keyOf(name: string): string {
  return (isCiscoScanner(name) ? "cisco" : name).toLowerCase().replace(/[\s._-]/g, "");
}

/** SARIF repeats a scan when the same scanner's own report has the same rules, each as often. */
function withRepeatsMarked(scans: readonly SourceScan[]): readonly SourceScan[] {
  const isSarif = ({ scanner }: SourceScan): boolean => scanner.format === "sarif";
  if (scans.every(isSarif) || !scans.some(isSarif)) return scans;
  // One scan may take several runs, such as one for each skill.
  const wholes = new Map<string, { first: SourceScan; rules: string[] }>();
  const idOf = ({ scanner }: SourceScan): string => `${scanner.report} ${scanner.format} ${keyOf(scanner.name)}`;
  for (const scan of scans) {
    const whole = wholes.get(idOf(scan)) ?? { first: scan, rules: [] };
    for (const { ruleId } of scan.findings) whole.rules.push(ruleId);
    wholes.set(idOf(scan), whole);
  }
  const signed = [...wholes.values()].map(({ first, rules }) => {
    const writers = [first.scanner.name, ...otherWritersOf(first.scanner.format)];
    return { first, signatures: writers.map((name) => JSON.stringify([keyOf(name), rules.sort()])) };
  });
  const originals = new Map(
    signed.flatMap(({ first, signatures }) => (isSarif(first) ? [] : signatures.map((each) => [each, first] as const))),
  );
  const repeated = new Map(
    signed
      .filter(({ first }) => isSarif(first))
      .map(({ first, signatures: [own = ""] }) => [idOf(first), originals.get(own)?.scanner.report]),
  );
  return scans.map((scan) => {
    const repeats = repeated.get(idOf(scan)) ?? undefined;
    return repeats === undefined ? scan : { ...scan, scanner: { ...scan.scanner, repeats } };
  });
}

/** Paths that begin with the artifact's own folder show that it was scanned where it lies. */
function ownScanRoot({ artifact }: SourceInput, scans: readonly Scan[]): string | undefined {
  if (typeof artifact !== "string") return undefined;
  const folder = resolve(artifact).replaceAll("\\", "/");
  const roots = [folder, pathToFileURL(folder).href];
  const isBelow = (path: string | undefined): boolean =>
    path !== undefined && roots.some((root) => isWithin(root, path.replaceAll("\\", "/")));
  const seenThere = ({ locations }: ReportedFinding): boolean =>
    locations.some(({ path, base }) => isBelow(path) || isBelow(base));
  return scans.some(({ findings }) => findings.some(seenThere)) ? folder : undefined;
}

function missingScans(input: SourceInput, reported: readonly SourceScan[]): SourceScan[] {
  const missing = new Map((input.scan?.expectedScanners ?? []).map((name) => [keyOf(name), name]));
  // Each report accounts for one expected name at most.
  for (const { scanner } of reported) {
    [scanner.name, ...otherWritersOf(scanner.format)].some((name) => missing.delete(keyOf(name)));
  }
  return [...missing.values()].map((name) => ({
    scanner: {
      name,
      version: null,
      format: null,
      status: "no_report",
      durationMs: null,
      caveats: ["It was expected, and no report from it was sent."],
      skipped: 0,
      source: input.name,
      report: null,
      count: 0,
    },
    findings: [],
  }));
}
