import type { Finding } from "../../domain/finding.js";
import type { Scanner } from "../../domain/result.js";
import type { Severity } from "../../domain/severity.js";
import type { Fields } from "../../reports/fields.js";
import { lineIn, mainFile } from "../wording.js";

export const LEVELS: Readonly<Record<Severity, string>> = {
  critical: "error",
  high: "error",
  medium: "warning",
  unknown: "warning",
  low: "note",
  info: "note",
};
/** GitHub ranks a rule by this number. One in the middle of each band keeps critical apart from high. */
export const RANKS: Partial<Record<Severity, string>> = { critical: "9.5", high: "8.0", medium: "5.5", low: "2.0" };
const RELATED_FILES = 10;

/** The run, less its results, of a scanner that did not write SARIF. */
export function newRun({ name, version, status, caveats }: Scanner, findings: readonly Finding[]): Fields {
  const ranks = new Map<string, string | undefined>();
  for (const { ruleId, severity } of findings) {
    const rank = RANKS[severity];
    // A rule whose findings differ in severity gets none, or it would override theirs.
    ranks.set(ruleId, ranks.has(ruleId) && ranks.get(ruleId) !== rank ? undefined : rank);
  }
  const rules = [...ranks].map(([id, rank]) => ({ id, properties: rank && { "security-severity": rank } }));
  const invocation = {
    executionSuccessful: status === "complete" || status === "not_applicable",
    toolExecutionNotifications: caveats.map((caveat) => ({ level: "warning", message: { text: caveat } })),
  };
  return { tool: { driver: { name, version: version ?? undefined, rules } }, invocations: [invocation] };
}

export function newResult(finding: Finding): Fields {
  const { ruleId, severity, message, files, path, fingerprint } = finding;
  const first = mainFile(finding);
  const others = files.slice(0, RELATED_FILES).filter((file) => file !== first);
  const place = first ?? path;
  return {
    ruleId,
    level: LEVELS[severity],
    message: { text: withoutLinks(message || ruleId) },
    locations: place === null ? [] : [first === undefined ? unresolved(place) : inFile(first, finding)],
    ...(others.length > 0 && { relatedLocations: others.map((file) => inFile(file)) }),
    partialFingerprints: { "twokey/v1": fingerprint },
    properties: severity === "unknown" ? { severity } : { severity, "security-severity": RANKS[severity] },
  };
}

function inFile(file: string, finding?: Finding): Fields {
  const uri = uriOf(file);
  const line = finding && lineIn(file, finding);
  const region = line && {
    startLine: line,
    snippet: finding.snippet === undefined ? undefined : { text: finding.snippet },
  };
  return { physicalLocation: { artifactLocation: { uri, uriBaseId: "%SRCROOT%" }, region } };
}

/** A path that names no file in the tree must not be pinned on one that happens to match. */
function unresolved(path: string): Fields {
  return { logicalLocations: [{ fullyQualifiedName: path }] };
}

export function uriOf(file: string): string {
  return Buffer.from(file).toString().split("/").map(encodeURIComponent).join("/");
}

/** SARIF reads `[text](target)` in a plain message as a link. */
export function withoutLinks(text: string): string {
  return text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text;
}
