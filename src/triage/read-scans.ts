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
}

export function reportName(report: ReportInput, index: number): string {
  return report.name ?? `report ${index + 1}`;
}

/** Every scanner's run in a source's reports, then the expected scanners that sent none. */
export function readScans(input: SourceInput, limits: Limits, earlierFindings: number): ReadScans {
  const scans: SourceScan[] = [];
  const secrets: ReadonlySet<string>[] = [];
  let total = earlierFindings;
  const reports = input.reports.map((report, index) => {
    const { content, format } = report;
    const name = reportName(report, index);
    const { scans: read, secrets: revealed } = readWithSecrets({ content, format, name }, limits);
    secrets.push(revealed);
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
  return { scans: [...scans, ...missingScans(input, scans)], reports, secrets };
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
  // "AgentAuditKit" and "agent-audit-kit" are one scanner.
  const keyOf = (name: string): string => (isCiscoScanner(name) ? "cisco" : name).toLowerCase().replace(/[\s._-]/g, "");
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
