import type { Finding } from "../../domain/finding.js";
import type { RunDiff } from "../../triage/diff.js";
import { applyFilter, type Filter } from "../findings/filter.js";

/** A changed finding is kept when it matches before or after. `unchanged` and `installs` stay whole. */
export function filterDiff(diff: RunDiff, filter: Filter): RunDiff {
  const kept = (findings: Finding[]): Finding[] => [...applyFilter(findings, filter)];
  return {
    ...diff,
    new: kept(diff.new),
    gone: kept(diff.gone),
    firstScanned: kept(diff.firstScanned),
    notRescanned: kept(diff.notRescanned),
    changed: diff.changed.filter(({ before, after }) => kept([before, after]).length > 0),
  };
}
