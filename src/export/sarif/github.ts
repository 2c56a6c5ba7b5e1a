import { hash } from "node:crypto";
import { posix } from "node:path";
import { gzipSync } from "node:zlib";
import type { Finding } from "../../domain/finding.js";
import type { Scanner, TriageResult } from "../../domain/result.js";
import { worstFirst } from "../../domain/severity.js";
import { caveatIf } from "../../reports/caveats.js";
import type { Fields } from "../../reports/fields.js";
import { shortened, spellOutHidden, toSafeJson } from "../plain-text.js";
import { lineIn, mainFile } from "../wording.js";
import { SCHEMA } from "./log.js";
import { LEVELS, RANKS, uriOf, withoutLinks } from "./new-run.js";

/** What code scanning rejects a file for. */
const LIMITS = { runs: 20, results: 25_000, gzippedBytes: 10_000_000 };
const LONGEST_NAME = 255;
const LONGEST_MESSAGE = 1000;
/** Every result must have a physical location, but the file need not exist. */
const NO_FILE = "(no file)";
const SHARED_TOOL = "twokey";
const HELP = "twokey did not dismiss this finding. The run's panel or JSON result gives the reasons.";

interface Tool {
  readonly name: string;
  readonly scanners: readonly Scanner[];
  /** Worst first. */
  readonly findings: readonly Finding[];
}

/**
 * What GitHub code scanning takes. It ignores suppressions, so dismissed findings are left out.
 * `repositoryPath` is the artifact's folder in the repository.
 */
export function renderGithubSarif(
  result: TriageResult,
  { repositoryPath = "." }: { readonly repositoryPath?: string } = {},
  limits: typeof LIMITS = LIMITS,
): string {
  const tools = toolsOf(result, limits.runs);
  const longest = Math.max(...tools.map(({ findings }) => findings.length));
  for (let kept = Math.min(longest, limits.results); ; kept = Math.floor(kept * 0.75)) {
    const runs = tools.map((tool) => runOf(tool, kept, repositoryPath, result));
    const log = toSafeJson({ $schema: SCHEMA, version: "2.1.0", runs });
    const isSmall = Buffer.byteLength(log) <= limits.gzippedBytes || gzipSync(log).length <= limits.gzippedBytes;
    if (isSmall || kept === 0) return log;
  }
}

/** GitHub takes one run for each tool, and closes the tool's alerts that the run lacks. */
function toolsOf({ scanners, findings }: TriageResult, most: number): Tool[] {
  // So a scanner that examined nothing because it failed gets no run, and its alerts stay open.
  const reported = scanners.filter(
    ({ status, partial, count }) => status === "complete" || status === "not_applicable" || partial || count > 0,
  );
  const all = [...new Set(reported.map(({ name }) => name.toLowerCase()))].sort();
  const own = new Set(all.length > most ? all.slice(0, most - 1) : all);
  // The suffix keeps these apart from the scanner's own uploads.
  const toolOf = (scanner: string): string =>
    own.has(scanner.toLowerCase()) ? fitted(`${scanner.toLowerCase()} (twokey)`) : SHARED_TOOL;
  const tools = scanners.map(({ name }) => toolOf(name));
  const open = findings.filter(({ outcome, reinstated }) => outcome !== "dismissed" || reinstated).sort(worstFirst);
  return [...new Set(all.length > 0 ? all.map(toolOf) : [SHARED_TOOL])].map((name) => ({
    name,
    scanners: reported.filter((scanner) => toolOf(scanner.name) === name),
    findings: open.filter(({ scan }) => tools[scan] === name),
  }));
}

/** It has no automationDetails, which would override the category that the upload gives. */
function runOf({ name, scanners, findings }: Tool, kept: number, folder: string, { notices }: TriageResult): Fields {
  const rules = new Map<string, Fields>();
  const results = findings.slice(0, kept).map((finding) => {
    const ruleId = fitted(name === SHARED_TOOL ? `${finding.scanner}/${finding.ruleId}` : finding.ruleId);
    // GitHub reads security-severity from the rule alone, so a rule gets that of its worst finding.
    if (!rules.has(ruleId)) rules.set(ruleId, ruleOf(ruleId, finding));
    return { ruleId, ...resultOf(finding, folder) };
  });
  const notes = [
    ...caveatIf(findings.length - kept, "finding", "did not fit GitHub's limits. The mildest were left out."),
    ...scanners
      .filter(({ status }) => status === "incomplete")
      .map((each) => `The scan by ${each.name} is incomplete.`),
    ...notices.map(({ message }) => message),
  ];
  const toolExecutionNotifications = [...new Set(notes)].map((note) => ({
    level: "warning",
    message: messageOf(note),
  }));
  const version = (name !== SHARED_TOOL && scanners[0]?.version) || undefined;
  return {
    tool: { driver: { name, version: version && fitted(version), rules: [...rules.values()] } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
    results,
  };
}

function ruleOf(id: string, { severity }: Finding): Fields {
  return {
    id,
    shortDescription: { text: id },
    fullDescription: { text: id },
    help: { text: HELP },
    properties: { tags: ["security"], "security-severity": RANKS[severity] },
  };
}

function resultOf(finding: Finding, folder: string): Fields {
  const { ruleId, severity, message, path, fingerprint, outcome, code, reinstated } = finding;
  const file = mainFile(finding);
  // A path that names no file in the tree must not be pinned on one that happens to match.
  const reportedAt = file === undefined && path !== null ? `Reported at ${path}. ` : "";
  const artifactLocation = { uri: uriOf(file === undefined ? NO_FILE : posix.join(folder, file)) };
  const region = { startLine: (file !== undefined && lineIn(file, finding)) || 1 };
  return {
    level: LEVELS[severity],
    message: messageOf(reportedAt + (message.trim() || ruleId)),
    locations: [{ physicalLocation: { artifactLocation, region } }],
    // The only key that GitHub reads.
    partialFingerprints: { primaryLocationLineHash: fingerprint },
    properties: { twokey: { severity, outcome, code, reinstated: reinstated && true } },
  };
}

function messageOf(text: string): Fields {
  return { text: withoutLinks(spellOutHidden(shortened(text, LONGEST_MESSAGE))) || "(no message)" };
}

/** A name that is cut stays distinct. */
function fitted(name: string): string {
  const shown = spellOutHidden(name);
  if (shown.length <= LONGEST_NAME) return shown;
  return `${shortened(shown, 100)}${hash("sha256", name).slice(0, 16)}`;
}
