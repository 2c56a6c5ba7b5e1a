import { STATUS_CODES } from "node:http";
import { z } from "zod";
import { TwokeyError } from "../domain/errors.js";
import { maskNames } from "../redact/names.js";
import { storageFault } from "../store/faults.js";

export const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.number().int(),
  code: z.string().describe("Stable, for programs to switch on."),
  detail: z.string(),
});
type ProblemDetails = z.infer<typeof problemSchema>;

type ProblemStatus = 400 | 401 | 403 | 404 | 405 | 409 | 413 | 415 | 422 | 429 | 499 | 500 | 503 | 507;

/** A request that cannot be served. The message is safe to show. */
export class Problem extends Error {
  override readonly name = "Problem";
  readonly status: ProblemStatus;
  readonly code: string;
  readonly headers: Readonly<Record<string, string>>;

  constructor(status: ProblemStatus, code: string, detail: string, headers: Record<string, string> = {}) {
    super(detail);
    this.status = status;
    this.code = code;
    this.headers = headers;
  }

  /** As RFC 9457 problem details. */
  toResponse(): Response {
    const { status, code, message: detail } = this;
    const body: ProblemDetails = { type: "about:blank", title: STATUS_CODES[status] ?? "", status, code, detail };
    return new Response(JSON.stringify(body), {
      status,
      headers: { ...this.headers, "content-type": "application/problem+json" },
    });
  }
}

export function toProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof TwokeyError) {
    return new Problem(error.code === "invalid_input" ? 400 : 422, error.code, maskNames(error.message));
  }
  switch (storageFault(error)) {
    case "full":
      return new Problem(507, "storage_full", "The database's disk is full or cannot be written. Try again later.", {
        "retry-after": "30",
      });
    case "unavailable":
      return new Problem(503, "database_unavailable", "The database cannot be reached. Try again shortly.", {
        "retry-after": "2",
      });
    default:
      return new Problem(500, "internal_error", "The request failed on the server. Its log has the cause.");
  }
}

export function notFound(what: string): Problem {
  return new Problem(404, "not_found", `There is no such ${what}.`);
}

export function found<T>(what: string, value: T | undefined): T {
  if (value === undefined) throw notFound(what);
  return value;
}
