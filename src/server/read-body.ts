import type { Upload } from "../store/jobs.js";
import { type Holding, IntakeBudget } from "./intake-budget.js";
import { Problem } from "./problem.js";

type BodyReader = <T>(request: Request, use: (upload: Upload, holding: Holding) => Promise<T>) => Promise<T>;

/** Refuses a body as soon as it is known to be too large, and counts its memory until `use` has ended. */
export function bodyReader(maxBytes: number, budget = new IntakeBudget(maxBytes)): BodyReader {
  const check = (holding: Holding, size: number): void => {
    // The rest of the body is never read, so the connection cannot serve again.
    const headers = { connection: "close" };
    if (size > maxBytes)
      throw new Problem(413, "body_too_large", `The limit for a request is ${maxBytes} bytes.`, headers);
    if (!holding.fits(size)) {
      throw new Problem(429, "busy", "Too many large uploads are in progress.", { ...headers, "retry-after": "5" });
    }
  };
  return async (request, use) => {
    const contentType = contentTypeOf(request);
    const declared = Number(request.headers.get("content-length")) || 0;
    const holding = budget.open();
    check(holding, declared);
    // One buffer, since joining chunks would hold the body twice. Pages that are never written take no memory.
    let bytes = Buffer.allocUnsafeSlow(declared);
    let size = 0;
    try {
      // Cancelling the stream would drop the connection before the answer is written.
      const reader = request.body?.getReader();
      for (let chunk = await next(reader); chunk !== undefined; chunk = await next(reader)) {
        const grown = size + chunk.length;
        check(holding, grown);
        if (grown > bytes.length) {
          const larger = Buffer.allocUnsafeSlow(Math.min(2 * grown, maxBytes));
          bytes.copy(larger, 0, 0, size);
          bytes = larger;
        }
        bytes.set(chunk, size);
        size = grown;
        holding.set("body", size);
      }
      return await use({ contentType, bytes: bytes.subarray(0, size) }, holding);
    } finally {
      holding.release();
    }
  };
}

async function next(reader: ReadableStreamDefaultReader<Uint8Array> | undefined): Promise<Uint8Array | undefined> {
  try {
    return (await reader?.read())?.value;
  } catch {
    throw new Problem(400, "invalid_input", "The connection ended before the body did.");
  }
}

function contentTypeOf({ headers }: Request): string {
  const contentType = headers.get("content-type") ?? "";
  if (!/^(application\/json|multipart\/form-data)\s*(;|$)/i.test(contentType)) {
    throw new Problem(415, "unsupported_media_type", "Send Content-Type: application/json or multipart/form-data.");
  }
  if (!/^(identity)?$/i.test(headers.get("content-encoding") ?? "")) {
    throw new Problem(
      415,
      "unsupported_media_type",
      "Content-Encoding is not taken. Upload compressed files as multipart.",
    );
  }
  return contentType;
}
