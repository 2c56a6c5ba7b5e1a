import { caveatIf } from "../caveats.js";
import { isCiscoScanner } from "../cisco-paths.js";
import { ciscoUnread } from "../cisco-unread.js";
import { type Fields, fields, items, keyword, number, omit, optionalRecords, text } from "../fields.js";
import type { Draft, DraftScan } from "../reader.js";
import { CRASH_RULE } from "../readers/agent-audit-kit.js";
import { readResult } from "./result.js";
import { messageText, Rules } from "./rules.js";

/** All of a run but its findings, kept in the scanner's `details.sarif` so that the log can be written again. */
export interface SarifEnvelope {
  readonly log: Fields;
  readonly run: Fields;
  /** Results that are no findings, each with its position among all. Absent when the run had no list of results. */
  readonly skipped?: readonly { readonly index: number; readonly result: Fields }[];
}

const NO_DEFECTS = ["pass", "notapplicable", "informational"];

export function readRun(run: Fields, where: string, log: Fields): DraftScan {
  const driver = fields(fields(run.tool).driver);
  const name = scannerName(text(driver.name) ?? "sarif");
  const context = { run, rules: new Rules(run), tool: name.toLowerCase() };
  const results = optionalRecords(run.results, `${where}.results`);
  const findings = results.filter(isFinding).map((result) => readResult(result, context));
  const skipped = results.flatMap((result, index) => (isFinding(result) ? [] : [{ index, result }]));
  const suppressed = results.filter((result) => isFinding(result) && isSuppressed(result)).length;
  const gaps = isCiscoScanner(name) ? ciscoUnread(findings) : gapsStatedBy(run);
  const failures = [...failuresOf(run, findings), ...gaps];
  const sarif: SarifEnvelope = { log, run: omit(run, ["results"]), ...(Array.isArray(run.results) && { skipped }) };
  return {
    name,
    // cisco's driver gives the same version in every release.
    version: isCiscoScanner(name) && driver.version === "1.0.0" ? null : text(driver.semanticVersion ?? driver.version),
    status: failures.length > 0 ? "incomplete" : "complete",
    partial: failures.length === gaps.length,
    durationMs: durationOf(items(run.invocations).map(fields)),
    caveats: [
      ...caveatIf(skipped.length, "result", "passed, did not apply, only informed or had gone, and did not count."),
      ...caveatIf(suppressed, "finding", "that the log marks as suppressed still counted."),
      ...failures,
    ],
    skipped: skipped.length,
    details: { sarif },
    findings,
  };
}

/** The same name as for the scanner's own format, so that it is one scanner however it reports. */
function scannerName(driver: string): string {
  if (isCiscoScanner(driver)) return "cisco-skill-scanner";
  if (driver === "AgentAuditKit") return "agent-audit-kit";
  return /^(semgrep|opengrep|trivy|bandit|gitleaks)(?: OSS| PRO)?$/i.exec(driver)?.[1]?.toLowerCase() ?? driver;
}

function isFinding({ kind, baselineState }: Fields): boolean {
  return !NO_DEFECTS.includes(keyword(kind) ?? "") && keyword(baselineState) !== "absent";
}

function isSuppressed({ suppressions }: Fields): boolean {
  return items(suppressions).some((suppression) => (keyword(fields(suppression).status) ?? "accepted") === "accepted");
}

function failuresOf(run: Fields, findings: readonly Draft[]): string[] {
  const invocations = items(run.invocations).map(fields);
  const driver = fields(fields(run.tool).driver);
  const descriptors = new Map(items(driver.notifications).map((one) => [fields(one).id, fields(one)]));
  // Some tools claim success beside an error.
  const errors = invocations
    .flatMap((one) => [...items(one.toolExecutionNotifications), ...items(one.toolConfigurationNotifications)])
    .flatMap((notification) => errorIn(fields(notification), descriptors, driver));
  const failed = invocations.some(
    ({ executionSuccessful }) => executionSuccessful === false || keyword(executionSuccessful) === "false",
  );
  const external = items(fields(run.externalPropertyFileReferences).results).length;
  return [
    ...(failed ? ["The tool says that it failed."] : []),
    ...(Array.isArray(run.results) ? [] : ["The run has no list of results."]),
    ...caveatIf(external, "external file", "of results went unread."),
    ...errors,
    ...findings.filter(({ ruleId }) => ruleId === CRASH_RULE).map(({ message }) => `Crashed: ${message}`),
  ];
}

/** SkillSpector calls a run successful though it left files unread, and says so only here. */
function gapsStatedBy({ invocations }: Fields): string[] {
  return items(invocations)
    .flatMap((invocation) => text(fields(fields(fields(invocation).properties).analysisCompleteness).status) ?? [])
    .filter((status) => status !== "complete")
    .map((status) => `It says that its analysis is not complete, but ${status}.`);
}

/** Like a result, a notification may take its level and its words from its descriptor. */
function errorIn(notification: Fields, descriptors: ReadonlyMap<unknown, Fields>, driver: Fields): string[] {
  const { id, index } = fields(notification.descriptor);
  const descriptor = fields(items(driver.notifications)[number(index) ?? -1] ?? descriptors.get(id));
  if (keyword(notification.level ?? fields(descriptor.defaultConfiguration).level) !== "error") return [];
  const words = messageText(notification.message, { id: text(id), descriptor, component: driver });
  return [`Error: ${words || (text(id) ?? "no details")}`];
}

function durationOf(invocations: readonly Fields[]): number | null {
  const durations = invocations
    .map(({ startTimeUtc, endTimeUtc }) => Date.parse(text(endTimeUtc) ?? "") - Date.parse(text(startTimeUtc) ?? ""))
    .filter((duration) => duration >= 0);
  return durations.length > 0 ? durations.reduce((sum, duration) => sum + duration) : null;
}
