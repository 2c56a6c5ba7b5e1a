import type { FileTree } from "../artifact/file-tree.js";
import { openTrees, type Trees } from "../artifact/open.js";
import { Checker, type Concern, type Proof } from "../checker/checker.js";
import type { Limits } from "../domain/limits.js";
import type { Manifest } from "../domain/manifest.js";
import type { ReportedFinding } from "../domain/report.js";
import type { Scanner } from "../domain/result.js";
import { buildManifest } from "../manifest/build-manifest.js";
import type { Policy } from "../policy/schema.js";
import { concernFinder, type FileCounter, fileCounter } from "./concern.js";
import type { SourceInput } from "./input.js";
import { type ReadScans, type ReportSettings, readScans } from "./read-scans.js";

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
  /** The reports' names, formats and scan roots, whether given or found. */
  readonly reports: readonly ReportSettings[];
  /** The proof as it would be had the caller not narrowed routes or targets. */
  unnarrowed(finding: Examined): Proof;
}

/** All that needs no model. The sources share the limits. */
export async function examineSources(
  inputs: readonly SourceInput[],
  policy: Policy,
  limits: Limits,
): Promise<ExaminedSource[]> {
  const sources: ExaminedSource[] = [];
  const unpacked = { bytes: 0 };
  const countFiles = fileCounter(limits);
  for (const input of inputs) {
    const earlierFindings = sources.reduce((sum, { findings }) => sum + findings.length, 0);
    const read = readScans(input, limits, earlierFindings);
    sources.push(
      examine(input, read, await openTrees(input.artifact, input.published, limits, unpacked), policy, countFiles),
    );
  }
  return sources;
}

function examine(
  input: SourceInput,
  { scans, reports }: ReadScans,
  { tree, published }: Trees,
  policy: Policy,
  countFiles: FileCounter,
): ExaminedSource {
  const whole = { folders: policy.folders, published };
  const manifest = buildManifest(tree, { ...whole, routes: input.routes, targets: input.targets });
  const checker = new Checker(tree, manifest, policy);
  let wholeChecker: Checker | undefined;

  const findings = scans.flatMap(({ scanner, scanRoot, findings }) => {
    const concernOf = concernFinder(tree, scanRoot, countFiles);
    return findings.map((reported): Examined => {
      const concern = concernOf(reported.locations);
      return { reported, scanner, scanRoot, concern, proof: checker.prove(reported, concern) };
    });
  });
  return {
    input,
    tree,
    manifest,
    scanners: scans.map(({ scanner }) => scanner),
    reports,
    findings,
    unnarrowed({ reported, concern, proof }) {
      if (input.routes === undefined && input.targets === undefined) return proof;
      wholeChecker ??= new Checker(tree, buildManifest(tree, whole), policy);
      return wholeChecker.prove(reported, concern);
    },
  };
}
