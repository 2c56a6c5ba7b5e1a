import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import type { Finding } from "../domain/finding.js";
import type { Manifest } from "../domain/manifest.js";
import type { TriageResult } from "../domain/result.js";
import { splitBytes } from "./batches.js";
import { subjectKey, toColumn, toLabel } from "./columns.js";
import type { DocumentKind, Tables } from "./tables.js";
import type { Overview } from "./views.js";

/** Part n of the findings document starts at finding n × 50, so that one finding can be read without the rest. */
export const FINDINGS_PER_PART = 50;

const [NEWLINE, COMMA, BRACKET] = [0x0a, 0x2c, 0x5d];

interface RunContents {
  readonly result: TriageResult;
  readonly policy: unknown;
  readonly artifacts: readonly { source: string; digest: string; manifest: Manifest }[];
  readonly reports: readonly { source: string; name: string; bytes: Uint8Array }[];
}

/** A run's rows, less what only the store knows. It is plain data, so it can cross a thread. */
export interface PackedRun {
  readonly run: Omit<Tables["runs"], "seq" | "id" | "at" | "token" | "request_digest">;
  readonly documents: Omit<Tables["documents"], "seq">[];
  readonly parts: Omit<Tables["parts"], "seq">[];
  readonly decisions: Omit<Tables["decisions"], "seq" | "at">[];
}

interface Document {
  readonly kind: DocumentKind;
  readonly source?: string;
  readonly name?: string;
  readonly pieces: readonly Uint8Array[];
}

/** Does all the serialising and compressing that storing a run needs. Also gives the result as JSON, made on the way. */
export function packRun(contents: RunContents): { packed: PackedRun; json: Uint8Array } {
  const { findings, ...head } = contents.result;
  const lines = findingPieces(findings);
  const json = (value: unknown): Uint8Array[] => splitBytes(Buffer.from(JSON.stringify(value)));
  const documents: Document[] = [
    { kind: "result", pieces: json(head) },
    { kind: "findings", pieces: lines },
    { kind: "policy", pieces: json(contents.policy) },
    ...contents.artifacts.map(
      ({ source, manifest }): Document => ({ kind: "manifest", source, pieces: json(manifest) }),
    ),
    ...contents.reports.map(
      ({ bytes, ...names }): Document => ({ kind: "report", ...names, pieces: splitBytes(bytes) }),
    ),
  ];
  const packed = {
    run: runRow(contents),
    documents: documents.map(documentRow),
    parts: documents.flatMap(({ pieces }, document) =>
      // The copy sheds zlib's larger buffer, all of which would cross the thread.
      pieces.map((piece, position) => ({ document, position, bytes: new Uint8Array(gzipSync(piece, { level: 1 })) })),
    ),
    decisions: decisionRows(findings, toLabel(head.review.model ?? "")),
  };
  return { packed, json: withFindings(head, lines) };
}

/** Turns the stored lines into an array, which spares writing each finding out a second time. */
function withFindings(head: object, pieces: readonly Uint8Array[]): Buffer {
  const start = Buffer.from(`${JSON.stringify(head).slice(0, -1)},"findings":[`);
  const json = Buffer.concat([start, ...pieces, Buffer.from(pieces.length > 0 ? "}" : "]}")]);
  for (let at = json.indexOf(NEWLINE); at >= 0; at = json.indexOf(NEWLINE, at)) {
    json[at] = at === json.length - 2 ? BRACKET : COMMA;
  }
  return json;
}

function findingPieces(findings: readonly Finding[]): Uint8Array[] {
  const pieces: Uint8Array[] = [];
  for (let start = 0; start < findings.length; start += FINDINGS_PER_PART) {
    const lines = findings.slice(start, start + FINDINGS_PER_PART).map((finding) => `${JSON.stringify(finding)}\n`);
    pieces.push(Buffer.from(lines.join("")));
  }
  return pieces;
}

function documentRow({ kind, source, name, pieces }: Document, position: number): PackedRun["documents"][number] {
  const digest = createHash("sha256");
  for (const piece of pieces) digest.update(piece);
  return {
    position,
    kind,
    source: source === undefined ? null : toColumn(source),
    name: name === undefined ? null : toColumn(name),
    size: pieces.reduce((size, piece) => size + piece.length, 0),
    sha256: digest.digest("hex"),
  };
}

function runRow({ result, artifacts }: RunContents): PackedRun["run"] {
  const { subject, counts, score, coverage, review } = result;
  const overview: Overview = {
    subject,
    status: result.scan?.status ?? "complete",
    counts,
    score,
    coverage,
    scanners: result.scanners.map(({ name, version, source, status, count }) => ({
      name,
      version,
      source,
      status,
      count,
    })),
    artifacts: artifacts.map(({ source, digest }) => ({ source, digest })),
    model: review.model,
    policy: review.policy,
  };
  return {
    subject_key: subject ? subjectKey(subject.name) : null,
    search: subject ? toColumn(`${subject.name} ${subject.version ?? ""}`.toLowerCase()) : "",
    badge: score.badge,
    model: review.model === null ? null : toLabel(review.model),
    prompt_digest: review.promptDigest === null ? null : toColumn(review.promptDigest),
    refused: counts.refused,
    dismissed: counts.dismissed,
    overview: JSON.stringify(overview),
  };
}

function decisionRows(findings: readonly Finding[], model: string): PackedRun["decisions"] {
  type Group = Pick<Tables["decisions"], "outcome" | "code" | "reason" | "rule" | "scanner">;
  const groups = new Map<string, { group: Group; positions: number[] }>();
  for (const [position, finding] of findings.entries()) {
    if (finding.outcome !== "refused" && finding.outcome !== "dismissed") continue;
    const group: Group = {
      outcome: finding.outcome,
      code: finding.code ?? "",
      reason: finding.classifier?.reason ?? "",
      rule: toLabel(finding.ruleId),
      scanner: toLabel(finding.scanner),
    };
    const key = Object.values(group).join("\n");
    const alike = groups.get(key);
    if (alike) alike.positions.push(position);
    else groups.set(key, { group, positions: [position] });
  }
  return [...groups.values()].map(({ group, positions }, position) => ({
    position,
    ...group,
    model,
    count: positions.length,
    findings: JSON.stringify(positions),
  }));
}
