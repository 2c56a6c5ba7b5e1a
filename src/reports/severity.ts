import type { Severity } from "../domain/severity.js";
import { keyword } from "./fields.js";

const BY_WORD = new Map<string, Severity>([
  ["critical", "critical"],
  ["high", "high"],
  ["error", "high"],
  ["medium", "medium"],
  ["moderate", "medium"],
  ["warning", "medium"],
  ["low", "low"],
  ["note", "low"],
  ["info", "info"],
  ["informational", "info"],
  ["none", "info"],
]);

/** A word that is missing or not known gives `unknown`, never a guess. */
export function severityOfWord(raw: string | undefined): Severity {
  return BY_WORD.get(raw ?? "") ?? BY_WORD.get(keyword(raw) ?? "") ?? "unknown";
}

/** The bands of CVSS 3. Undefined for what is no score, and for 0, which scanners also write for "not rated". */
export function severityOfScore(score: number | undefined): Severity | undefined {
  if (score === undefined || score <= 0 || score > 10) return undefined;
  if (score >= 9) return "critical";
  if (score >= 7) return "high";
  return score >= 4 ? "medium" : "low";
}
