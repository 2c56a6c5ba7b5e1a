import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { FileTree } from "../artifact/file-tree.js";
import { openArtifact } from "../artifact/open.js";
import { isWithin } from "../artifact/paths.js";
import { Checker, type Concern, type Proof } from "../checker/checker.js";
import { TwokeyError } from "../domain/errors.js";
import type { Limits } from "../domain/limits.js";
import type { Manifest } from "../domain/manifest.js";
import type { ReportedFinding } from "../domain/report.js";
import type { Scanner } from "../domain/result.js";
import { buildManifest } from "../manifest/build-manifest.js";
import type { Policy } from "../policy/schema.js";
import { readReport } from "../reports/read-report.js";
import { concernFinder } from "./concern.js";
import type { ReportInput, SourceInput } from "./input.js";
import { openPublished } from "./install-manifest.js";

/** A finding with key 2's answer. */
export interface Examined {
  readonly reported: ReportedFinding;
  readonly scanner: Scanner;
  readonly scanRoot: string | undefined;
  readonly concern: Concern;
  readonly proof: Proof;
}

export interface ExaminedSource {
  readonly input: SourceInput;
  readonly tree: FileTree;
  readonly manifest: Manifest;
  readonly scanners: readonly Scanner[];
  readonly findings: readonly Examined[];
  /** The proof as it would be had the caller not narrowed routes or targets. */
  unnarrowed(finding: Examined): Proof;
}

/** All that needs no model. `earlierFindings` counts those of the run's other sources toward the limit. */
export async function examineSource(
  given: SourceInput,
  policy: Policy,
  limits: Limits,
  earlierFindings: number,
): Promise<ExaminedSource> {
  const scans = readScans(given, limits, earlierFindings);
  const input = { ...given, scanRoot: given.scanRoot ?? ownScanRoot(given, scans) };
  const tree = await openArtifact(input.artifact, limits);
  const whole = { folders: policy.folders, published: await openPublished(input.published, limits) };
  const manifest = buildManifest(tree, { ...whole, routes: input.routes, targets: input.targets });
  const checker = new Checker(tree, manifest, policy);
  let wholeChecker: Checker | undefined;

  const findings = scans.flatMap(({ scanner, scanRoot = input.scanRoot, findings }) => {
    const concernOf = concernFinder(tree, scanRoot);
    return findings.map((reported): Examined => {
      const concern = concernOf(reported.locations);
      return { reported, scanner, scanRoot, concern, proof: checker.prove(reported, concern) };
    });
  });
  const scanners = scans.map(({ scanner }) => scanner);
  return {
    input,
    tree,
    manifest,
    scanners: [...scanners, ...missingScanners(input, scanners)],
    findings,
    unnarrowed({ reported, concern, proof }) {
      if (input.routes === undefined && input.targets === undefined) return proof;
      wholeChecker ??= new Checker(tree, buildManifest(tree, whole), policy);
      return wholeChecker.prove(reported, concern);
    },
  };
}

export function reportName(report: ReportInput, index: number): string {
  return report.name ?? `report ${index + 1}`;
}

interface SourceScan {
  readonly scanner: Scanner;
  readonly scanRoot: string | undefined;
  readonly findings: readonly ReportedFinding[];
}

function readScans(input: SourceInput, limits: Limits, earlierFindings: number): SourceScan[] {
  let total = earlierFindings;
  return input.reports.flatMap((report, index) => {
    const name = reportName(report, index);
    return readReport({ content: report.content, format: report.format, name }, limits).map(({ scanner, findings }) => {
      total += findings.length;
      if (total > limits.findings) {
        throw new TwokeyError("limit_exceeded", `${name}: brings the run to more than ${limits.findings} findings`);
      }
      return {
        scanner: { ...scanner, source: input.name, report: index, count: findings.length },
        scanRoot: report.scanRoot,
        findings,
      };
    });
  });
}

/** Paths that begin with the artifact's own folder show that it was scanned where it lies. */
function ownScanRoot({ artifact }: SourceInput, scans: readonly SourceScan[]): string | undefined {
  if (typeof artifact !== "string") return undefined;
  const folder = resolve(artifact).replaceAll("\\", "/");
  const roots = [folder, pathToFileURL(folder).href];
  const isBelow = (path: string | undefined): boolean =>
    path !== undefined && roots.some((root) => isWithin(root, path.replaceAll("\\", "/")));
  const seenThere = ({ locations }: ReportedFinding): boolean =>
    locations.some(({ path, base }) => isBelow(path) || isBelow(base));
  return scans.some(({ findings }) => findings.some(seenThere)) ? folder : undefined;
}

function missingScanners(input: SourceInput, reported: readonly Scanner[]): Scanner[] {
  // "AgentAuditKit" and "agent-audit-kit" are one scanner.
  const keyOf = (name: string): string => name.toLowerCase().replace(/[\s._-]/g, "");
  const seen = new Set(reported.map(({ name }) => keyOf(name)));
  return (input.scan?.expectedScanners ?? []).flatMap((name): Scanner[] => {
    if (seen.has(keyOf(name))) return [];
    seen.add(keyOf(name));
    const caveats = ["It was expected, and no report from it was sent."];
    return [
      {
        name,
        version: null,
        format: null,
        status: "no_report",
        durationMs: null,
        caveats,
        skipped: 0,
        source: input.name,
        report: null,
        count: 0,
      },
    ];
  });
}
