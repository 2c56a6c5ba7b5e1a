import { createHash } from "node:crypto";
import { promisify } from "node:util";
import { gzip, gzipSync } from "node:zlib";
import type { Finding } from "../domain/finding.js";
import type { Manifest } from "../domain/manifest.js";
import type { TriageResult } from "../domain/result.js";
import { splitBytes } from "./batches.js";
import { subjectKey, toColumn, toLabel } from "./columns.js";
import { type PackedDecisions, packDecisions } from "./decision-rows.js";
import { type FindingGroup, groupFindings } from "./finding-groups.js";
import type { KeptManifest } from "./manifests.js";
import type { DocumentKind, Tables } from "./tables.js";
import type { Overview } from "./views.js";

/** Part n of the findings document starts at finding n × 50, so that one finding can be read without the rest. */
export const FINDINGS_PER_PART = 50;

const FAST = { level: 1 };
const [NEWLINE, COMMA] = [0x0a, 0x2c];

type Review = TriageResult["review"];
type Artifacts = Overview["artifacts"];

/** What a run is stored with, beside its result. */
interface Attachments {
  readonly policy: unknown;
  readonly artifacts: readonly { source: string; digest: string; manifest: Manifest }[];
  readonly reports: readonly { source: string; name: string; bytes: Uint8Array }[];
}

/** A run's rows, less what only the store knows. */
export interface PackedRun {
  readonly run: Omit<Tables["runs"], "seq" | "id" | "at" | "token" | "request_digest">;
  readonly documents: Omit<Tables["documents"], "seq">[];
  readonly parts: Omit<Tables["parts"], "seq">[];
  readonly decisions: Omit<Tables["decisions"], "seq" | "at">[];
  /** For the catalogue and the feed. */
  readonly outline: PackedConclusion["outline"];
  readonly groups: FindingGroup[];
  /** For later runs to reuse. They are no part of the record. */
  readonly manifests: readonly KeptManifest[];
}

interface PackedDocument {
  readonly row: Omit<Tables["documents"], "seq" | "position">;
  readonly parts: Uint8Array[];
}

export interface PackedAttachments {
  readonly artifacts: Artifacts;
  readonly documents: PackedDocument[];
  readonly manifests: readonly KeptManifest[];
}

export interface PackedConclusion {
  readonly decisions: PackedDecisions;
  readonly groups: FindingGroup[];
  readonly outline: Omit<Overview, "artifacts" | "model" | "policy">;
  /** The result as JSON, without its review and findings. */
  readonly head: Uint8Array;
  readonly findings: PackedDocument;
  /** The findings as the inside of a JSON array. */
  readonly list: Uint8Array;
}

// A run is packed in three goes, as its parts become known. All is plain data, and only the last go is cheap enough
// for a process that answers requests.

export function packAttachments({ policy, artifacts, reports }: Attachments): PackedAttachments {
  const json = (value: unknown): Uint8Array[] => splitBytes(Buffer.from(JSON.stringify(value)));
  const documents = [
    packDocument({ kind: "policy" }, json(policy)),
    ...artifacts.map(({ source, manifest }) => packDocument({ kind: "manifest", source }, json(manifest))),
    ...reports.map(({ bytes, ...names }) => packDocument({ kind: "report", ...names }, splitBytes(bytes))),
  ];
  return { artifacts: artifacts.map(({ source, digest }) => ({ source, digest })), documents, manifests: [] };
}

export function packConclusion({ findings, ...head }: Omit<TriageResult, "review">): PackedConclusion {
  const lines = findingPieces(findings);
  // The stored lines make the list too, which spares writing each finding out a second time.
  const list = Buffer.concat(lines).subarray(0, -1);
  for (let at = list.indexOf(NEWLINE); at >= 0; at = list.indexOf(NEWLINE, at)) list[at] = COMMA;
  return {
    outline: outlineOf(head),
    head: Buffer.from(JSON.stringify(head)),
    findings: packDocument({ kind: "findings" }, lines),
    list,
    decisions: packDecisions(head, findings),
    groups: head.subject ? groupFindings(findings) : [],
  };
}

/** Also gives the result's fields as pieces of JSON, without the braces around them. */
export async function packRun(
  attachments: PackedAttachments,
  conclusion: PackedConclusion,
  review: Review,
): Promise<{ packed: PackedRun; fields: Uint8Array[] }> {
  const head = Buffer.concat([conclusion.head.subarray(0, -1), Buffer.from(`,"review":${JSON.stringify(review)}}`)]);
  const pieces = splitBytes(head);
  const parts = await Promise.all(pieces.map((piece) => promisify(gzip)(piece, FAST)));
  const documents = [
    { row: documentRow({ kind: "result" }, pieces), parts },
    conclusion.findings,
    ...attachments.documents,
  ];
  const model = toLabel(review.model ?? "");
  const packed = {
    run: runRow(
      { ...conclusion.outline, artifacts: attachments.artifacts, model: review.model, policy: review.policy },
      review,
      conclusion.decisions.tally,
    ),
    documents: documents.map(({ row }, position) => ({ position, ...row })),
    parts: documents.flatMap((each, document) => each.parts.map((bytes, position) => ({ document, position, bytes }))),
    decisions: conclusion.decisions.rows.map((row) => ({ ...row, model })),
    outline: conclusion.outline,
    groups: conclusion.groups,
    manifests: attachments.manifests,
  };
  return { packed, fields: [head.subarray(1, -1), Buffer.from(',"findings":['), conclusion.list, Buffer.from("]")] };
}

interface Naming {
  readonly kind: DocumentKind;
  readonly source?: string;
  readonly name?: string;
}

function packDocument(naming: Naming, pieces: readonly Uint8Array[]): PackedDocument {
  return { row: documentRow(naming, pieces), parts: pieces.map((piece) => gzipSync(piece, FAST)) };
}

function findingPieces(findings: readonly Finding[]): Uint8Array[] {
  const pieces: Uint8Array[] = [];
  for (let start = 0; start < findings.length; start += FINDINGS_PER_PART) {
    const lines = findings.slice(start, start + FINDINGS_PER_PART).map((finding) => `${JSON.stringify(finding)}\n`);
    pieces.push(Buffer.from(lines.join("")));
  }
  return pieces;
}

function documentRow({ kind, source, name }: Naming, pieces: readonly Uint8Array[]): PackedDocument["row"] {
  const digest = createHash("sha256");
  for (const piece of pieces) digest.update(piece);
  return {
    kind,
    source: source === undefined ? null : toColumn(source),
    name: name === undefined ? null : toColumn(name),
    size: pieces.reduce((size, piece) => size + piece.length, 0),
    sha256: digest.digest("hex"),
  };
}

function outlineOf(head: Omit<TriageResult, "review" | "findings">): PackedConclusion["outline"] {
  const { subject, counts, score, coverage, headline } = head;
  const scanners = head.scanners.map(({ name, version, source, status, count }) => ({
    name,
    version,
    source,
    status,
    count,
  }));
  const installs = head.installs?.map(({ id, source, purl, chosen, counts }) => ({ id, source, purl, chosen, counts }));
  return { subject, status: head.scan?.status ?? "complete", counts, score, coverage, scanners, headline, installs };
}

function runRow(overview: Overview, review: Review, tally: PackedDecisions["tally"]): PackedRun["run"] {
  const { subject, score } = overview;
  return {
    subject_key: subject ? subjectKey(subject.name) : null,
    search: subject ? toColumn(`${subject.name} ${subject.version ?? ""}`.toLowerCase()) : "",
    badge: score.badge,
    model: review.model === null ? null : toLabel(review.model),
    prompt_digest: review.promptDigest === null ? null : toColumn(review.promptDigest),
    ...tally,
    overview: JSON.stringify(overview),
  };
}
