import type { Coverage, Scanner } from "../domain/result.js";
import { BADGES, type Badge, type Score } from "../domain/score.js";
import type { Severity } from "../domain/severity.js";
import type { ScanFacts } from "../domain/subject.js";

const FAILING_SCANNER_SCORE = 60;

/** Takes severities and not findings, so that no outcome can move a score. */
export function scoreReports(
  severities: readonly Severity[],
  scanners: readonly Scanner[],
  weights: Readonly<Record<Severity, number>>,
): Score {
  const examined = scanners.some(({ status, partial, count }) => status === "complete" || partial || count > 0);
  const penalty = severities.reduce((sum, severity) => sum + weights[severity], 0);
  return {
    composite: examined ? Math.max(0, Math.round(100 - penalty)) : null,
    badge: badgeOf(new Set(severities), scanners, examined),
    supplied: { composite: false, badge: false },
  };
}

function badgeOf(found: ReadonlySet<Severity>, scanners: readonly Scanner[], examined: boolean): Badge {
  const failed = scanners.some(({ scoreValue }) => scoreValue !== undefined && scoreValue < FAILING_SCANNER_SCORE);
  if (found.has("critical") || failed) return "flagged";
  if (!examined) return "unrated";
  const gaps = scanners.some(({ status }) => status === "incomplete" || status === "no_report");
  return gaps || found.has("high") || found.has("medium") || found.has("unknown") ? "caution" : "clean";
}

/** The caller's own composite and badge pass through verbatim. */
export function withSupplied(score: Score, scan: ScanFacts | undefined): Score {
  return {
    composite: scan?.composite ?? score.composite,
    badge: scan?.badge ?? score.badge,
    supplied: {
      composite: scan?.composite !== undefined || score.supplied.composite,
      badge: scan?.badge !== undefined || score.supplied.badge,
    },
  };
}

/** The worst badge and the lowest composite of one or more sources. */
export function worstScore(scores: readonly Score[]): Score {
  const worst = scores.reduce((a, b) => (BADGES.indexOf(b.badge) < BADGES.indexOf(a.badge) ? b : a));
  const lowest = scores.reduce((a, b) => ((b.composite ?? Infinity) < (a.composite ?? Infinity) ? b : a));
  return {
    composite: lowest.composite,
    badge: worst.badge,
    supplied: { composite: lowest.supplied.composite, badge: worst.supplied.badge },
  };
}

export function coverageOf(scanners: readonly Scanner[]): Coverage {
  const distinct = scanners.filter(({ repeats }) => repeats === undefined);
  return { examined: distinct.filter(({ status }) => status === "complete").length, total: distinct.length };
}
