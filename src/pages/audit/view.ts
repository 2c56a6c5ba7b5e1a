import type { Finding } from "../../domain/finding.js";
import type { Subject } from "../../domain/subject.js";

export const AUDIT_FILTERS = [
  "code",
  "reason",
  "rule",
  "scanner",
  "model",
  "artifact",
  "install",
  "overall",
  "from",
  "to",
] as const;
export const CHART_FILTERS = ["model", "from", "to"] as const;
export type AuditFilter = { readonly outcome: "refused" | "dismissed" } & {
  readonly [name in (typeof AUDIT_FILTERS)[number]]?: string | undefined;
};

export interface AuditedFinding {
  readonly runId: string;
  readonly createdAt: string;
  readonly subject?: Subject | undefined;
  readonly model: string | null;
  readonly overall: boolean;
  readonly installs: readonly string[];
  /** The install whose verdict `finding` has. Without one, it has the overall verdict. */
  readonly shownFor?: string | undefined;
  readonly finding: Finding;
}

/** Commonest first. */
export type Tally = readonly { readonly value: string; readonly count: number }[];

export type AuditTotals = { readonly total: number } & Readonly<
  Record<"byCode" | "byReason" | "byRule" | "byScanner" | "byModel", Tally>
>;

export interface DayRate {
  readonly day: string;
  readonly model: string | null;
  readonly promptDigest: string | null;
  readonly refused: number;
  readonly dismissed: number;
}

export interface ChainSummary {
  readonly head: string;
  readonly records: number;
  readonly prunedRuns: number;
}

export interface Verified {
  readonly at: string;
  readonly by: string;
  readonly head: string;
  readonly records: number;
  readonly faults: readonly { readonly text: string; readonly runId?: string | undefined }[];
}
