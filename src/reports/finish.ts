import type { Location, ReportedFinding, Scan, ScannerRun } from "../domain/report.js";
import type { Masker } from "../redact/masker.js";
import type { Suspicion } from "../redact/suspects.js";
import { abridged } from "./caveats.js";
import { saysItsFileIsMissing } from "./missing-files.js";
import type { Draft, DraftScan } from "./reader.js";
import { concernsDependency, namesSecretRule, saysHardcodedSecret } from "./rule-kinds.js";
import { severityOfWord } from "./severity.js";

/** A run as its reader drafted it. */
export interface NamedScan extends DraftScan {
  readonly name: string;
  readonly format: string;
}

/** What a rule's id tells. */
interface Rule {
  readonly id: string;
  readonly detectsSecrets: boolean;
}

/** What studying a draft showed. */
interface Traits {
  readonly rule: Rule;
  readonly secretRule: boolean;
  readonly tokenProvider: string | undefined;
}

const NO_RULE = "(no rule)";
/** Such a finding may print a secret although its rule is about something else. */
const MENTIONS_SECRET = /secret|credential|passw|api.?key/i;
/** As in "credential-access": code that reaches for a secret. */
const ABOUT_ACCESS = /access$/i;

export function suspicionOf({
  secretRule,
  ruleId,
}: Pick<ReportedFinding, "secretRule" | "ruleId">): Suspicion | undefined {
  if (secretRule) return ABOUT_ACCESS.test(ruleId) ? "mentioned" : "detected";
  return MENTIONS_SECRET.test(ruleId) ? "mentioned" : undefined;
}

/** Shows the masker every secret in the report. This must come before anything is masked. */
export function studyScans(scans: readonly NamedScan[], masker: Masker): Traits[][] {
  const rules = new Map<string, Rule>();
  const study = ({ ruleId = NO_RULE, message, snippet, record, secrets, secretRule: given }: Draft): Traits => {
    let rule = rules.get(ruleId);
    if (rule === undefined) {
      rule = {
        id: masker.text(ruleId, "label"),
        detectsSecrets: namesSecretRule(ruleId),
      };
      rules.set(ruleId, rule);
    }
    const secretRule = given ?? (rule.detectsSecrets || saysHardcodedSecret(message));
    const tokenProvider = masker.study(
      { secret: secrets, message, snippet, record },
      suspicionOf({ secretRule, ruleId }),
    );
    return { rule, secretRule, tokenProvider };
  };
  return scans.map(({ findings, ...run }) => {
    masker.study(run);
    return findings.map(study);
  });
}

/** Severities and places are taken from the raw report, so that masking can change neither. */
export function finishScans(scans: readonly NamedScan[], masker: Masker): Scan[] {
  const traits = studyScans(scans, masker);
  return scans.map((scan, index) => ({
    scanner: finishRun(scan, masker),
    findings: scan.findings.map((draft, at) => finishFinding(draft, traits[index]?.[at] as Traits, masker)),
  }));
}

function finishRun(scan: NamedScan, masker: Masker): ScannerRun {
  const masked = (caveats: readonly string[] = []): string[] => caveats.map((caveat) => masker.text(caveat));
  return {
    name: masker.text(scan.name, "label"),
    version: scan.version ? masker.text(scan.version, "label") : null,
    format: scan.format,
    status: scan.status ?? "complete",
    ...(scan.status === "incomplete" && scan.partial && { partial: true }),
    durationMs: scan.durationMs ?? null,
    caveats: [...masked(scan.statedCaveats), ...abridged(masked(scan.caveats))],
    skipped: scan.skipped ?? 0,
    ...(scan.score !== undefined && { score: masker.json(scan.score) }),
    ...(scan.scoreValue !== undefined && { scoreValue: scan.scoreValue }),
    ...(scan.details !== undefined && { details: masker.json(scan.details) }),
  };
}

function finishFinding(draft: Draft, traits: Traits, masker: Masker): ReportedFinding {
  return {
    ruleId: traits.rule.id,
    severity: draft.severity ?? severityOfWord(draft.rawSeverity),
    rawSeverity: draft.rawSeverity === undefined ? null : masker.text(draft.rawSeverity, "label"),
    message: masker.json(draft.message),
    snippet: masker.json(draft.snippet),
    path: draft.path === undefined ? null : masker.text(draft.path, "label"),
    line: draft.line,
    locations: saysItsFileIsMissing(draft) ? [] : draft.locations.map((location) => finishLocation(location, masker)),
    about: draft.about ?? (concernsDependency(traits.rule.id, draft.path) ? "dependency" : "content"),
    secretRule: traits.secretRule,
    tokenProvider: traits.tokenProvider,
    ...(draft.verified && { verified: true }),
    record: masker.json(draft.record),
  };
}

function finishLocation(location: Location, masker: Masker): Location {
  const path = masker.text(location.path, "label");
  const baseIsClean = location.base === undefined || masker.text(location.base, "label") === location.base;
  return path === location.path && baseIsClean ? location : { kind: "unreliable", path };
}
