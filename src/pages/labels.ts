import type { Assessment, CheckerAnswer } from "../domain/finding.js";
import type { Outcome, OutcomeCode } from "../domain/outcome.js";
import type { Reason } from "../domain/reason.js";
import type { ScannerStatus } from "../domain/report.js";
import type { Badge } from "../domain/score.js";
import type { Severity } from "../domain/severity.js";

/** A colour of the style sheet. Colour never carries a meaning without words beside it. */
export type Tone = "alarm" | "red" | "amber" | "violet" | "green" | "blue" | "grey";

export interface Label {
  readonly text: string;
  readonly tone: Tone;
}

/** In the order shown: what needs attention comes before what does not. */
export const OUTCOME_ORDER = ["stands", "upheld", "refused", "not_reviewed", "dismissed"] as const;

export const OUTCOME_LABELS: Readonly<Record<Outcome, Label & { readonly meaning: string }>> = {
  stands: { text: "Stands", tone: "red", meaning: "Cannot be dismissed" },
  upheld: { text: "Upheld", tone: "amber", meaning: "The model named no reason" },
  refused: { text: "Refused", tone: "violet", meaning: "The checker disagreed" },
  not_reviewed: { text: "Not reviewed", tone: "grey", meaning: "No answer, so not clean" },
  dismissed: { text: "Dismissed", tone: "green", meaning: "Both keys turned" },
};

export const SEVERITY_LABELS: Readonly<Record<Severity, Label>> = {
  critical: { text: "Critical", tone: "alarm" },
  high: { text: "High", tone: "red" },
  medium: { text: "Medium", tone: "amber" },
  unknown: { text: "Unknown", tone: "violet" },
  low: { text: "Low", tone: "blue" },
  info: { text: "Info", tone: "grey" },
};

export const BADGE_LABELS: Readonly<Record<Badge, Label>> = {
  flagged: { text: "Flagged", tone: "red" },
  unrated: { text: "Unrated", tone: "grey" },
  caution: { text: "Caution", tone: "amber" },
  clean: { text: "Clean", tone: "green" },
};

export const INSTALL_LABELS: Readonly<Record<CheckerAnswer["status"], Label>> = {
  installed: { text: "Installed", tone: "blue" },
  outside: { text: "Outside", tone: "green" },
  unknown: { text: "Unknown", tone: "amber" },
  unresolved: { text: "Unresolved", tone: "amber" },
  no_file: { text: "No file", tone: "grey" },
};

export const SCANNER_LABELS: Readonly<Record<ScannerStatus, Label>> = {
  complete: { text: "Complete", tone: "green" },
  incomplete: { text: "Incomplete", tone: "amber" },
  not_applicable: { text: "Read nothing", tone: "grey" },
  no_report: { text: "No report", tone: "amber" },
};

export const REASON_NAMES: Readonly<Record<Reason, string>> = {
  documentation_or_example: "Documentation or example",
  test_or_fixture: "Test or fixture",
  agent_instruction_file: "Agent instruction file",
  ci_or_editor_config: "CI or editor configuration",
  maintainer_tooling: "Maintainer tooling",
  placeholder_value: "Placeholder value",
};

export const CODE_NAMES: Readonly<Record<OutcomeCode, string>> = {
  installed: "Installed",
  no_file: "No file",
  dependency: "Dependency",
  history: "History",
  elsewhere: "No reason fits",
  unresolved_path: "Unresolved path",
  install_unknown: "Install unknown",
  opaque_file: "Opaque file",
  live_secret: "Live secret",
  not_a_placeholder: "Not a placeholder",
  reason_mismatch: "Reason mismatch",
  no_model: "No model",
  model_unavailable: "Model unavailable",
  model_invalid_answer: "Invalid answer",
  budget_exhausted: "Budget exhausted",
};

export const ASSESSMENT_LABELS: Readonly<Record<Assessment["verdict"], Label>> = {
  real: { text: "Real", tone: "red" },
  false_positive: { text: "False positive", tone: "green" },
  accepted_risk: { text: "Accepted risk", tone: "amber" },
  appealed: { text: "Appealed", tone: "violet" },
};

export const ACT_LABELS = {
  reinstatement: { text: "Reinstated", tone: "red" },
  withdrawal: { text: "Reinstatement withdrawn", tone: "grey" },
  assessment: { text: "Assessed", tone: "blue" },
  annotation: { text: "Note", tone: "blue" },
} as const satisfies Record<string, Label>;
