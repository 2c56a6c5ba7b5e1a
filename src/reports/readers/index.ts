import type { Reader } from "../reader.js";
import { agentAuditKit } from "./agent-audit-kit.js";
import { agentshield } from "./agentshield.js";
import { bandit } from "./bandit.js";
import { capslock } from "./capslock.js";
import { ciscoSkillScanner } from "./cisco-skill-scanner.js";
import { gitleaks } from "./gitleaks.js";
import { govulncheck } from "./govulncheck.js";
import { mcptrustchecker } from "./mcptrustchecker.js";
import { osvScanner } from "./osv-scanner.js";
import { sarif } from "./sarif.js";
import { semgrep } from "./semgrep.js";
import { trivy } from "./trivy.js";
import { twokey } from "./twokey.js";

/** The first that recognises a report reads it. Several formats have `results` or `findings`, so order matters. */
export const READERS: readonly Reader[] = [
  govulncheck,
  sarif,
  mcptrustchecker,
  agentAuditKit,
  ciscoSkillScanner,
  agentshield,
  trivy,
  bandit,
  semgrep,
  osvScanner,
  capslock,
  gitleaks,
  twokey,
];

export const REPORT_FORMATS: readonly string[] = READERS.flatMap(({ format, aliases = [] }) => [
  format,
  ...aliases,
]).sort();
