export type InputErrorCode =
  | "invalid_input"
  | "unreadable_report"
  | "unknown_format"
  | "invalid_report"
  | "missing_artifact"
  | "invalid_artifact"
  | "invalid_policy"
  | "invalid_model"
  | "limit_exceeded";

/** A fault in what the caller sent. The message names the file and the cause, and is safe to show. */
export class TwokeyError extends Error {
  override readonly name = "TwokeyError";
  readonly code: InputErrorCode;

  constructor(code: InputErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const MAX_ISSUES_SHOWN = 3;

/** One line for what a zod schema found wrong. */
export function describeIssues(issues: readonly { path: readonly PropertyKey[]; message: string }[]): string {
  const shown = issues
    .slice(0, MAX_ISSUES_SHOWN)
    .map(({ path, message }) => (path.length > 0 ? `${path.map(String).join(".")}: ${message}` : message));
  const more = issues.length - shown.length;
  return shown.join("; ") + (more > 0 ? `; and ${more} more` : "");
}
