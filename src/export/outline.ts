import type { Finding } from "../domain/finding.js";
import { CODE_MEANINGS, type OutcomeCode } from "../domain/outcome.js";
import { REASON_MEANINGS, type Reason } from "../domain/reason.js";
import { worstFirst } from "../domain/severity.js";
import { groupBy } from "./group-by.js";
import { checkerSays, describeRemark, placeOf } from "./wording.js";

/** Findings of one rule that met the same fate. */
export interface Group {
  readonly first: Finding;
  readonly count: number;
  /** The first few distinct places. */
  readonly places: readonly string[];
  readonly morePlaces: number;
  /** What sets this group apart. It may quote the artifact or a reviewer. */
  readonly remark: string | undefined;
}

export interface Section {
  readonly kind: (typeof ORDER)[number];
  /** The title and the explanation are our own words. */
  readonly title: string;
  readonly explanation: string;
  readonly count: number;
  /** Worst first. */
  readonly groups: readonly Group[];
}

const ORDER = ["reinstated", "stands", "upheld", "dismissed", "refused", "not_reviewed"] as const;
const PLACES_SHOWN = 3;

/** The findings as a person reads them: by outcome and cause, then by rule. */
export function outline(findings: readonly Finding[]): Section[] {
  return [...groupBy(findings, (finding) => `${kindOf(finding)} ${causeOf(finding)}`).values()]
    .map(toSection)
    .sort(
      (a, b) =>
        ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind) ||
        worstFirst((a.groups[0] as Group).first, (b.groups[0] as Group).first) ||
        b.count - a.count,
    );
}

function kindOf({ outcome, reinstated }: Finding): Section["kind"] {
  return reinstated ? "reinstated" : outcome;
}

/** All that stands is one list, so that the worst comes first whatever its cause. */
function causeOf(finding: Finding): string {
  if (finding.reinstated || finding.outcome === "stands") return "";
  return finding.code ?? finding.reason ?? "";
}

function toSection(findings: readonly Finding[]): Section {
  const first = findings[0] as Finding;
  const alike = groupBy(findings, (one) =>
    [one.source, one.scanner, one.ruleId, one.severity, one.code, one.reason, remarkKey(one)].join("\0"),
  );
  const groups = [...alike.values()].map(toGroup).sort((a, b) => worstFirst(a.first, b.first) || b.count - a.count);
  const [title, explanation] = headingOf(first, findings);
  return { kind: kindOf(first), title, explanation, count: findings.length, groups };
}

function headingOf(first: Finding, findings: readonly Finding[]): [title: string, explanation: string] {
  const meaning = CODE_MEANINGS[first.code as OutcomeCode];
  switch (kindOf(first)) {
    case "reinstated":
      return ["Reinstated", "Both keys turned, and a reviewer took the dismissal back."];
    case "stands":
      return ["Standing", "No answer from the model can dismiss these."];
    case "upheld":
      return ["Upheld", "The model named no reason to dismiss these."];
    case "dismissed":
      return [`Dismissed as ${first.reason}`, REASON_MEANINGS[first.reason as Reason]];
    case "refused":
      return [`Refused for ${first.code}`, `The model named a reason. ${meaning}`];
    case "not_reviewed": {
      const accepted = findings.filter(({ checker }) => checker.accepts.length > 0).length;
      const alone = `The checker alone would turn its key for ${accepted} of them, which dismisses nothing.`;
      return [`Not reviewed for ${first.code}`, `${meaning} This is not the same as clean. ${alone}`];
    }
  }
}

function toGroup(findings: readonly Finding[]): Group {
  const first = findings[0] as Finding;
  const places = [...new Set(findings.map(placeOf))];
  return {
    first,
    count: findings.length,
    places: places.slice(0, PLACES_SHOWN),
    morePlaces: Math.max(0, places.length - PLACES_SHOWN),
    remark: remarkOn(first),
  };
}

/** Evidence differs from file to file, and the first file's speaks for its group. */
function remarkKey(finding: Finding): string | undefined {
  return finding.outcome === "refused" || finding.outcome === "stands" ? undefined : remarkOn(finding);
}

function remarkOn(finding: Finding): string | undefined {
  const { outcome, code, reason, reinstated, checker } = finding;
  if (reinstated) return `reinstated ${describeRemark(reinstated)}`;
  if (code === "elsewhere") return `only another install holds it, but no reason fits: ${checkerSays(finding)}`;
  if (outcome === "stands") return checkerSays(finding) || CODE_MEANINGS[code as OutcomeCode];
  if (outcome === "refused") return `model: ${reason}; checker: ${checker.objections[0]?.detail ?? code}`;
  if (outcome !== "not_reviewed") return undefined;
  if (checker.accepts.length > 0) return `checker: ${checker.status}, and ${checker.accepts.join(" or ")} would fit`;
  return `checker: ${checker.status}, and no reason would dismiss it`;
}
