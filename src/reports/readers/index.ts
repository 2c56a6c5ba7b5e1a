import type { Reader } from "../reader.js";
import { agentAuditKit } from "./agent-audit-kit.js";
import { agentshield } from "./agentshield.js";
import { bandit } from "./bandit.js";
import { capslock } from "./capslock.js";
import { ciscoMcpScanner } from "./cisco-mcp-scanner.js";
import { ciscoSkillScanner } from "./cisco-skill-scanner.js";
import { detectSecrets } from "./detect-secrets.js";
import { gitlab } from "./gitlab.js";
import { gitleaks } from "./gitleaks.js";
import { gosec } from "./gosec.js";
import { govulncheck } from "./govulncheck.js";
import { grype } from "./grype.js";
import { guarddog } from "./guarddog.js";
import { mcptrustchecker } from "./mcptrustchecker.js";
import { npmAudit } from "./npm-audit.js";
import { osvScanner } from "./osv-scanner.js";
import { sarif } from "./sarif.js";
import { semgrep } from "./semgrep.js";
import { skillspector } from "./skillspector.js";
import { snykAgentScan } from "./snyk-agent-scan.js";
import { trivy } from "./trivy.js";
import { trufflehog } from "./trufflehog.js";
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
  trufflehog,
  skillspector,
  guarddog,
  detectSecrets,
  gosec,
  grype,
  npmAudit,
  gitlab,
  ciscoMcpScanner,
  snykAgentScan,
];

export const REPORT_FORMATS: readonly string[] = READERS.flatMap(({ format, aliases = [] }) => [
  format,
  ...aliases,
]).sort();
