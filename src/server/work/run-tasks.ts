import { gunzipSync, gzipSync } from "node:zlib";
import type { RuleGroup } from "../../domain/classifier.js";
import type { Limits } from "../../domain/limits.js";
import type { KeptManifest } from "../../store/manifests.js";
import {
  type PackedAttachments,
  type PackedConclusion,
  packAttachments,
  packConclusion,
} from "../../store/pack-run.js";
import { remainingGroups } from "../../triage/ask.js";
import { conclude, type Votes } from "../../triage/conclude.js";
import type { Examination, ExaminedRun } from "../../triage/examination.js";
import { examine } from "../../triage/examine.js";
import { sourcesOf } from "../../triage/input.js";
import type { ManifestStore, Survey } from "../../triage/reuse-manifest.js";
import { choosePolicy, type Policies } from "./intake-tasks.js";
import { readRequest } from "./read-request.js";
import type { Host } from "./tasks.js";

const CASES_A_PIECE = 200;

interface ExamineOrder {
  /** A job brings the one policy that was chosen when it was accepted. */
  readonly policies: Policies;
  readonly limits: Limits;
  readonly sendSnippets: boolean;
  readonly sendExcerpts?: boolean;
  readonly unreviewed: boolean;
}

export interface ExaminedUpload extends Pick<ExaminedRun, "questions" | "settings"> {
  readonly requestDigest: string;
  /** Names the artifact that the questions are about. */
  readonly scope: string;
  /** Serialised, since the process that holds it meanwhile has no need to look inside. */
  readonly examination: Uint8Array[];
  readonly attachments: PackedAttachments;
  readonly reusedManifests: number;
}

export async function examineUpload(order: ExamineOrder, host: Host): Promise<ExaminedUpload> {
  const { policies, limits, sendSnippets, sendExcerpts, unreviewed } = order;
  const { input, policy: policyName, digest } = await readRequest(await host.upload());
  const policy = choosePolicy(policies, policyName);
  const manifests = manifestsOf(host);
  const { examination, questions, settings, artifacts } = await examine(
    { ...input, policy, sendSnippets, sendExcerpts },
    { limits, unreviewed, manifests, digests: true, onUnpacked: (bytes) => host.unpacked(bytes) },
  );
  const reports = sourcesOf(input).flatMap((source, index) =>
    source.reports.map(({ content }, position) => ({
      source: source.name,
      name: examination.sources[index]?.settings.reports[position]?.name ?? "",
      bytes: content as Uint8Array,
    })),
  );
  const attachments = packAttachments({ policy, artifacts, reports });
  const kept = [...manifests.made].map(
    ([key, survey]): KeptManifest => ({ key, bytes: gzipSync(JSON.stringify(survey), { level: 1 }) }),
  );
  return {
    requestDigest: digest,
    scope: JSON.stringify([input.subject?.name, artifacts.map((each) => each.digest).join()]),
    questions,
    settings,
    examination: toPieces(examination),
    attachments: { ...attachments, manifests: kept },
    reusedManifests: manifests.reused,
  };
}

interface ConcludeOrder {
  readonly examination: Uint8Array[];
  readonly votes: Votes;
}

/** What the model is to sum up, for a run that has further questions to ask before it can be concluded. */
export async function remainingOf(order: ConcludeOrder): Promise<RuleGroup[]> {
  return remainingGroups(conclude(fromPieces(order.examination), order.votes).findings);
}

export async function concludeRun(
  order: ConcludeOrder,
): Promise<{ conclusion: PackedConclusion; remaining: RuleGroup[] }> {
  const concluded = conclude(fromPieces(order.examination), order.votes);
  return { conclusion: packConclusion(concluded), remaining: remainingGroups(concluded.findings) };
}

/** As JSON, which is quicker than a structured clone, and in pieces, since a string has a greatest length. */
function toPieces({ cases, ...head }: Examination): Uint8Array[] {
  const pieces: unknown[] = [head];
  for (let at = 0; at < cases.length; at += CASES_A_PIECE) pieces.push(cases.slice(at, at + CASES_A_PIECE));
  return pieces.map((piece) => Buffer.from(JSON.stringify(piece)));
}

function fromPieces(pieces: readonly Uint8Array[]): Examination {
  const text = ({ buffer, byteOffset, length }: Uint8Array): string =>
    Buffer.from(buffer, byteOffset, length).toString();
  const [head, ...cases] = pieces.map((piece) => JSON.parse(text(piece)));
  return { ...head, cases: cases.flat() };
}

function manifestsOf(host: Host): ManifestStore & { made: Map<string, Survey>; reused: number } {
  return {
    made: new Map(),
    reused: 0,
    async recall(key) {
      const bytes = await host.manifest(key);
      if (bytes === undefined) return undefined;
      this.reused++;
      return JSON.parse(gunzipSync(bytes).toString());
    },
    remember(key, survey) {
      this.made.set(key, survey);
    },
  };
}
