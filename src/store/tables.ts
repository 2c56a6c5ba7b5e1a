import type { Generated } from "kysely";
import type { Assessment } from "../domain/finding.js";
import type { Badge } from "../domain/score.js";
import type { Delivery, FeedEvent } from "./registry-views.js";
import type { Mark, RemarkKind } from "./review-views.js";
import type { Job, Verdict } from "./views.js";

export type RecordKind = "run" | "remark" | "token" | "revocation" | "prune" | "sample" | "mark";
export type DocumentKind = "result" | "findings" | "policy" | "manifest" | "report";

/** `seq` is the number of the link that covers the row. Users' text is written through columns.ts. */
export interface Tables {
  chain: { seq: number; kind: RecordKind; at: string; digest: string; hash: string };
  runs: {
    seq: number;
    id: string;
    at: string;
    token: string;
    request_digest: string;
    subject_key: string | null;
    search: string;
    badge: string;
    model: string | null;
    prompt_digest: string | null;
    refused: number;
    dismissed: number;
    overview: string;
  };
  documents: {
    seq: number;
    position: number;
    kind: DocumentKind;
    source: string | null;
    name: string | null;
    size: number;
    sha256: string;
  };
  /** A document's bytes, as gzip members that make one gzip file when joined. */
  parts: { seq: number; document: number; position: number; bytes: Uint8Array };
  /** One row for all of a run's refusals or dismissals that are alike. `findings` lists their positions, as JSON. */
  decisions: {
    seq: number;
    position: number;
    at: string;
    outcome: Verdict;
    code: string;
    reason: string;
    rule: string;
    scanner: string;
    model: string;
    count: number;
    findings: string;
    /** 1 when this is the findings' overall verdict, else 0. Null, like `installs`, in a run of format 1. */
    overall: number | null;
    /** The installs whose own verdict this is, as JSON: `[{ id, package? }]`. */
    installs: string | null;
    /** Null, like `narrowed`, in a run stored before format 4. */
    severity: string | null;
    /** 1 when a dismissal does not hold for every install. */
    narrowed: number | null;
  };
  remarks: {
    seq: number;
    at: string;
    /** The prefix marks a note that readers without a token may see. */
    kind: `${"" | "public_"}${RemarkKind}`;
    token: string;
    run_seq: number;
    run_id: string;
    subject_key: string | null;
    fingerprint: string;
    note: string;
    verdict: Assessment["verdict"] | null;
    /** The findings, as JSON. Null before format 4, when `fingerprint` named the only one. */
    targets: string | null;
  };
  /** `request` and `draw` are JSON. */
  samples: { seq: number; at: string; id: string; token: string; request: string; draw: string };
  marks: {
    seq: number;
    at: string;
    token: string;
    sample_seq: number;
    item: number;
    verdict: Mark["verdict"];
    note: string;
  };
  tokens: { seq: number; at: string; name: string; sha256: string; scopes: string };
  revocations: { seq: number; at: string; name: string };
  prunes: { seq: number; at: string; cutoff: string };
  pruned: { seq: number; run_seq: number; run_id: string };

  // The catalogue, which follows from the record.
  /** An artifact's runs are ordered by `rank`, then by `seq`. */
  run_order: { seq: number; subject_key: string; rank: string; version: string | null };
  /** `seq` is the current run. `indexed` is 0 until its findings are in `finding_groups`. */
  artifacts: {
    subject_key: string;
    sort_name: string;
    search: string;
    seq: number;
    rank: string;
    badge: Badge;
    indexed: number;
  };
  /** One row for all of a current run's findings that are alike. `findings` lists their positions, as JSON. */
  finding_groups: { severity: string; outcome: string; seq: number; position: number; rule: string; findings: string };

  // Working state, which changes and is no part of the chain.
  head: { seq: number; hash: string };
  jobs: {
    id: string;
    at: string;
    token: string;
    request_digest: string;
    content_type: string;
    /** As JSON, so that a worker needs no policy files. */
    policy: string;
    status: Exclude<Job["status"], "done">;
    attempts: number;
    lease_until: number;
    error: string | null;
    /** Jobs are taken in order of this, and then of age. */
    turn: number;
  };
  job_parts: { id: string; position: number; bytes: Uint8Array };
  answers: { key: string; at: string; value: string };
  /** The checker's surveys as gzipped JSON with no name masked, kept for rescans. */
  manifests: { key: string; at: string; bytes: Uint8Array };
  /** One row: the last full verification, as JSON. */
  verification: { id: number; result: string };
  events: { id: Generated<number>; at: string; type: FeedEvent["type"]; data: string };
  /** Deliveries have been made for the events up to `last_event`. */
  webhooks: { id: string; at: string; token: string; url: string; secret: string; types: string; last_event: number };
  /** `due` is on the database's clock, and null unless it is pending. `attempts` is JSON. */
  deliveries: {
    id: string;
    webhook: string;
    event: number;
    status: Delivery["status"];
    tries: number;
    due: number | null;
    attempts: string;
  };
  /** `target` is JSON. */
  links: {
    number: Generated<number>;
    id: string;
    sha256: string;
    at: string;
    token: string;
    target: string;
    expires_at: string | null;
    revoked_at: string | null;
  };
  migrations: { name: string; timestamp: string };
}
