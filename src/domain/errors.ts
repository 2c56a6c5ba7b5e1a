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
