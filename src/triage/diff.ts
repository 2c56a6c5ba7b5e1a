import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { type Finding, findingSchema } from "../domain/finding.js";
import { dismissedFor } from "../domain/outcome-under.js";
import type { ScannerStatus } from "../domain/report.js";
import { countsSchema, type InstallVerdict, type TriageResult } from "../domain/result.js";
import { pairFindings } from "./repeats.js";

const COMPARED = ["outcome", "code", "reason", "severity"] as const;

const installChangeSchema = z.object({
  source: z.string(),
  id: z.string(),
  before: countsSchema.nullable().describe("Null for a new install."),
  after: countsSchema.nullable().describe("Null for one that is gone."),
  nowDismissed: z.array(z.string()).describe("Fingerprints of findings in both runs."),
  noLongerDismissed: z.array(z.string()),
});
type InstallChange = z.infer<typeof installChangeSchema>;

export const runDiffSchema = z.object({
  new: z.array(findingSchema),
  gone: z.array(findingSchema),
  changed: z.array(z.object({ before: findingSchema, after: findingSchema, fields: z.array(z.enum(COMPARED)) })),
  unchanged: z.number().int(),
  firstScanned: z
    .array(findingSchema)
    .describe("Only in the later run, from a scanner that did not examine the earlier."),
  notRescanned: z
    .array(findingSchema)
    .describe("Only in the earlier run, from a scanner that did not finish the later."),
  installs: z
    .array(installChangeSchema)
    .optional()
    .describe("Those whose verdict changed, if both runs list installs."),
});
export type RunDiff = z.infer<typeof runDiffSchema>;

interface Run extends Pick<TriageResult, "installs" | "proofs" | "scanners"> {
  readonly findings: readonly Finding[];
}

/** A finding that only moved to another line is unchanged. */
export function diffRuns(before: Run, after: Run): RunDiff {
  const pairs = pairFindings(before.findings, after.findings);
  // A scanner that read only part of the tree can show that a finding is new, but not that one is fixed.
  const [lookedBefore, lookedAfter] = [lookedFor(before, ["complete", "incomplete"]), lookedFor(after, ["complete"])];
  const diff: RunDiff = { new: [], gone: [], changed: [], unchanged: 0, firstScanned: [], notRescanned: [] };
  for (const finding of after.findings) {
    const earlier = pairs.get(finding);
    const fields = COMPARED.filter((field) => earlier?.[field] !== finding[field]);
    if (earlier === undefined) diff[lookedBefore(finding) ? "new" : "firstScanned"].push(finding);
    else if (fields.length > 0) diff.changed.push({ before: earlier, after: finding, fields });
    else diff.unchanged++;
  }
  const kept = new Set(pairs.values());
  for (const finding of before.findings) {
    if (!kept.has(finding)) diff[lookedAfter(finding) ? "gone" : "notRescanned"].push(finding);
  }
  const installs = before.installs && after.installs && installChanges(before, after, pairs);
  return { ...diff, ...(installs && { installs }) };
}

/** Whether a finding's absence from this run says anything. */
function lookedFor({ scanners }: Run, enough: readonly ScannerStatus[]): (finding: Finding) => boolean {
  const finished = new Map<string, boolean>();
  for (const { source, name, status } of scanners) {
    const key = `${source}\0${name}`;
    if (status !== "not_applicable") finished.set(key, enough.includes(status) && finished.get(key) !== false);
  }
  return ({ source, scanner }) => finished.get(`${source}\0${scanner}`) === true;
}

function installChanges(before: Run, after: Run, pairs: ReadonlyMap<Finding, Finding>): InstallChange[] {
  const changes = new Map<string, InstallChange>();
  const changeOf = ({ source, id }: InstallVerdict): InstallChange => {
    const key = `${source}\0${id}`;
    const change = changes.get(key) ?? {
      source,
      id,
      before: null,
      after: null,
      nowDismissed: [],
      noLongerDismissed: [],
    };
    changes.set(key, change);
    return change;
  };
  for (const install of after.installs ?? []) changeOf(install).after = install.counts;
  for (const install of before.installs ?? []) changeOf(install).before = install.counts;

  for (const finding of after.findings) {
    const old = pairs.get(finding);
    if (old === undefined) continue;
    const was = new Set(dismissedFor(before, old).map(changeOf));
    for (const change of dismissedFor(after, finding).map(changeOf))
      if (!was.delete(change) && change.before) change.nowDismissed.push(finding.fingerprint);
    for (const change of was) if (change.after) change.noLongerDismissed.push(finding.fingerprint);
  }
  return [...changes.values()].filter(
    (change) =>
      change.nowDismissed.length + change.noLongerDismissed.length > 0 ||
      !isDeepStrictEqual(change.before, change.after),
  );
}
