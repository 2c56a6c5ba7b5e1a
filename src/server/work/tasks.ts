import { digestTree } from "../../artifact/digest.js";
import type { Review } from "../../domain/classifier.js";
import { TwokeyError } from "../../domain/errors.js";
import type { Limits } from "../../domain/limits.js";
import type { Manifest } from "../../domain/manifest.js";
import type { Counts, TriageResult } from "../../domain/result.js";
import type { Policy } from "../../policy/schema.js";
import { unpack, unpackFindings } from "../../store/documents.js";
import type { Upload } from "../../store/jobs.js";
import { type PackedRun, packRun } from "../../store/pack-run.js";
import { layOver, type Overlay } from "../../store/remarks.js";
import type { Stamp } from "../../store/views.js";
import { diffRuns, type RunDiff } from "../../triage/diff.js";
import { sourcesOf } from "../../triage/input.js";
import type { Download, DownloadFormat } from "../service.js";
import { readRequest } from "./read-request.js";

/** The classifier stays on the main thread, where all runs share it. */
export interface Reviewer extends Review {
  /** Comes first, and names the artifact that the questions are about. */
  open(artifact: string): Promise<void>;
}

/** The installed policies, the default first. */
export type Policies = readonly [Policy, ...Policy[]];

interface TriageOrder {
  readonly upload: Upload;
  /** A job brings the one policy that was chosen when it was accepted. */
  readonly policies: Policies;
  readonly limits: Limits;
  readonly sendSnippets: boolean;
}

interface Inspected {
  readonly requestDigest: string;
  readonly policy: Policy;
}

export interface Triaged {
  readonly requestDigest: string;
  readonly packed: PackedRun;
  readonly json: Uint8Array;
  readonly counts: Counts;
}

/** A run as the store holds it, still compressed. */
export interface SealedRun {
  readonly stamp: Stamp;
  readonly head: Uint8Array[];
  readonly findings: Uint8Array[];
  readonly overlay: Overlay;
}

export interface SealedDocument {
  readonly source: string;
  readonly name: string;
  readonly parts: Uint8Array[];
}

/** The work that is too heavy for the event loop. Inputs and outputs are plain data, and a thread loads only what it uses. */
export const TASKS = {
  /** Refuses a malformed request, and tells what any other is. */
  async inspect({ upload, policies }: Pick<TriageOrder, "upload" | "policies">): Promise<Inspected> {
    const { digest, policy } = await readRequest(upload);
    return { requestDigest: digest, policy: choosePolicy(policies, policy) };
  },

  async triage({ upload, policies, limits, sendSnippets }: TriageOrder, reviewer: Reviewer): Promise<Triaged> {
    const { runTriage } = await import("../../triage/run-triage.js");
    const { input, policy: policyName, digest } = await readRequest(upload);
    const review = (digests: string): Review => {
      void reviewer.open(JSON.stringify([input.subject?.name, digests]));
      return reviewer;
    };
    const chosen = choosePolicy(policies, policyName);
    const { result, policy, sources } = await runTriage({ ...input, policy: chosen, sendSnippets }, { review, limits });
    const artifacts = sources.map(({ name, tree, manifest }) => ({ source: name, digest: digestTree(tree), manifest }));
    const reports = sourcesOf(input).flatMap((source, index) =>
      source.reports.map(({ content }, position) => ({
        source: source.name,
        name: result.sources[index]?.settings.reports[position]?.name ?? "",
        bytes: content as Uint8Array,
      })),
    );
    return { requestDigest: digest, ...packRun({ result, policy, artifacts, reports }), counts: result.counts };
  },

  async render({ run, format }: { run: SealedRun; format: Exclude<DownloadFormat, "html"> }): Promise<Download> {
    const { mediaType, extension, render } = (await import("../../export/formats.js")).EXPORTS[format];
    const result = unseal(run);
    const text = format === "json" ? JSON.stringify({ ...run.stamp, ...result }) : render(result);
    return { mediaType, extension, bytes: Buffer.from(text) };
  },

  async renderPanel(input: {
    run: SealedRun;
    manifests: SealedDocument[];
    reports: SealedDocument[];
  }): Promise<Download> {
    const { renderStandalonePanel } = await import("../../pages/standalone.js");
    const { maskedReportText } = await import("../../reports/read-report.js");
    const page = renderStandalonePanel({
      result: unseal(input.run),
      manifests: Object.fromEntries(
        input.manifests.map(({ source, parts }): [string, Manifest] => [source, JSON.parse(unpack(parts).toString())]),
      ),
      reports: input.reports.map(({ source, name, parts }) => ({
        source,
        name,
        text: maskedReportText(unpack(parts)),
      })),
    });
    return { mediaType: "text/html; charset=utf-8", extension: "html", bytes: Buffer.from(page) };
  },

  async maskReport(parts: Uint8Array[]): Promise<string> {
    return (await import("../../reports/read-report.js")).maskedReportText(unpack(parts));
  },

  async diff({ before, after }: { before: SealedRun; after: SealedRun }): Promise<RunDiff> {
    return diffRuns(unseal(before), unseal(after));
  },
};

function choosePolicy(policies: Policies, name = policies[0].name): Policy {
  const policy = policies.find((each) => each.name === name);
  if (policy) return policy;
  const installed = policies.map((each) => each.name).join(", ");
  throw new TwokeyError(
    "invalid_policy",
    `policy: ${JSON.stringify(name.slice(0, 100))} is not among those installed: ${installed}`,
  );
}

function unseal({ head, findings, overlay }: SealedRun): TriageResult {
  const all = findings.flatMap(unpackFindings).map((finding) => layOver(finding, overlay));
  return { ...JSON.parse(unpack(head).toString()), findings: all };
}

type Tasks = typeof TASKS;
export type TaskName = keyof Tasks;

/** Runs tasks somewhere: in threads for the service, on the spot for quick tests. */
export interface Runner {
  run<Name extends TaskName>(name: Name, ...input: Parameters<Tasks[Name]>): ReturnType<Tasks[Name]>;
  close(): Promise<void>;
}
