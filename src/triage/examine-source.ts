import type { FileTree } from "../artifact/file-tree.js";
import { openTrees } from "../artifact/open.js";
import { Checker, type Concern, type Proofs } from "../checker/checker.js";
import type { Limits } from "../domain/limits.js";
import type { Manifest } from "../domain/manifest.js";
import type { ReportedFinding } from "../domain/report.js";
import type { Scanner } from "../domain/result.js";
import { Answers } from "../manifest/answers.js";
import { chooseInstalls } from "../manifest/build-manifest.js";
import type { Policy } from "../policy/schema.js";
import { concernFinder, fileCounter } from "./concern.js";
import type { SourceInput } from "./input.js";
import { type ReadScans, readScans } from "./read-scans.js";
import { type ManifestStore, surveyFor } from "./reuse-manifest.js";

/** A finding with key 2's answer. */
export interface Examined {
  readonly reported: ReportedFinding;
  readonly scanner: Scanner;
  readonly scanRoot: string | undefined;
  readonly concern: Concern;
  readonly proofs: Proofs;
}

export interface ExaminedSource extends Pick<ReadScans, "reports" | "secrets"> {
  readonly input: SourceInput;
  readonly tree: FileTree;
  readonly manifest: Manifest;
  readonly scanners: readonly Scanner[];
  readonly findings: readonly Examined[];
  readonly answers: Answers;
  /** Positions among the installs. */
  readonly chosen: readonly number[];
}

export interface SourceOptions {
  readonly limits: Limits;
  readonly manifests?: ManifestStore | undefined;
  /** Told what the run's archives have unpacked to so far. */
  readonly onUnpacked?: ((bytes: number) => Promise<void>) | undefined;
}

/** Reads each source and puts its findings to the checker. The sources share the limits. */
export async function examineSources(
  inputs: readonly SourceInput[],
  policy: Policy,
  { limits, manifests, onUnpacked }: SourceOptions,
): Promise<ExaminedSource[]> {
  const sources: ExaminedSource[] = [];
  const unpacked = { bytes: 0 };
  const countFiles = fileCounter(limits);
  for (const input of inputs) {
    const earlierFindings = sources.reduce((sum, { findings }) => sum + findings.length, 0);
    const { scans, reports, secrets, working } = readScans(input, limits, earlierFindings);
    const { tree, published } = await openTrees(input.artifact, input.published, limits, unpacked);
    if (unpacked.bytes > 0) await onUnpacked?.(unpacked.bytes);

    const survey = await surveyFor(tree, { policy, published, targets: input.targets }, manifests);
    const answers = new Answers(survey, tree.paths);
    const chosen = chooseInstalls(answers, tree, input);
    const manifest = answers.manifest(chosen);
    const checker = new Checker(tree, answers, policy, chosen.length === 0);
    const placed = scans.flatMap(({ scanner, scanRoot, findings }) => {
      const concernOf = concernFinder(tree, scanRoot, countFiles);
      return findings.map((reported) => ({ reported, scanner, scanRoot, concern: concernOf(reported.locations) }));
    });
    const live = filesWithLiveSecrets(placed, tree, [...working]);
    const findings = placed.map(({ reported, scanner, scanRoot, concern }): Examined => {
      const isLive = live.size > 0 && concern.files.some((file) => live.has(file));
      const proofs = checker.prove(isLive ? { ...reported, verified: true } : reported, concern);
      return { reported, scanner, scanRoot, concern, proofs };
    });
    const scanners = scans.map(({ scanner }) => scanner);
    sources.push({ input, tree, manifest, scanners, reports, secrets, findings, answers, chosen });
  }
  return sources;
}

/**
 * Another scanner may report a verified secret under any rule. The verifier may have seen it at another path, in a
 * past commit or in an image, so the files are searched for it too.
 */
function filesWithLiveSecrets(
  findings: readonly Pick<Examined, "reported" | "concern">[],
  tree: FileTree,
  working: readonly string[],
): Set<string> {
  const live = new Set(findings.flatMap(({ reported, concern }) => (reported.verified ? concern.files : [])));
  if (working.length === 0) return live;
  for (const file of new Set(findings.flatMap(({ concern }) => concern.files))) {
    const text = tree.text(file) ?? "";
    if (working.some((secret) => text.includes(secret))) live.add(file);
  }
  return live;
}
