import { messageOf } from "../domain/errors.js";

/**
 * What a fault calls for:
 * - `stop`: no later call can succeed.
 * - `retry`: the same call may succeed later.
 * - `split`: one finding may be the cause, so smaller batches may succeed.
 * - `skip`: this call is lost, the others go on.
 */
const REMEDIES = {
  bad_key: "stop",
  model_not_found: "stop",
  quota_exhausted: "stop",
  load_failed: "stop",
  cancelled: "stop",
  rate_limited: "retry",
  server_error: "retry",
  network: "retry",
  timeout: "retry",
  truncated: "split",
  blocked: "split",
  too_large: "split",
  prompt_cut: "split",
  invalid_answer: "split",
  bad_request: "skip",
  error: "skip",
} as const;
export type FaultKind = keyof typeof REMEDIES;

export class ModelFault extends Error {
  override readonly name = "ModelFault";
  readonly kind: FaultKind;
  readonly remedy: (typeof REMEDIES)[FaultKind];
  /** How long the server asked us to wait. */
  readonly retryAfterMs: number | undefined;

  constructor(kind: FaultKind, message: string, retryAfterMs?: number) {
    super(message);
    this.kind = kind;
    this.remedy = REMEDIES[kind];
    this.retryAfterMs = retryAfterMs;
  }
}

export function toFault(error: unknown): ModelFault {
  return error instanceof ModelFault ? error : new ModelFault("error", messageOf(error));
}

/** Whether a failure of this kind lasts until the operator acts. */
export function isFatalFault(kind: string): boolean {
  return kind !== "cancelled" && REMEDIES[kind as FaultKind] === "stop";
}
