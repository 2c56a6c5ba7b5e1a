import type { Upload } from "../store/jobs.js";
import { Problem } from "./problem.js";

/** How many bodies of the largest size a process holds at one time. */
const BODIES_IN_MEMORY = 4;

type BodyReader = <T>(request: Request, use: (upload: Upload) => Promise<T>) => Promise<T>;

/** Refuses a body as soon as it is known to be too large, and counts its memory until `use` has ended. */
export function bodyReader(maxBytes: number): BodyReader {
  const budget = Math.max(maxBytes * BODIES_IN_MEMORY, 256 * 1024 ** 2);
  let held = 0;
  const check = (size: number, more: number): void => {
    // The rest of the body is never read, so the connection cannot serve again.
    const headers = { connection: "close" };
    if (size > maxBytes)
      throw new Problem(413, "body_too_large", `The limit for a request is ${maxBytes} bytes.`, headers);
    if (held + more > budget) {
      throw new Problem(429, "busy", "Too many large uploads are in progress.", { ...headers, "retry-after": "5" });
    }
  };
  return async (request, use) => {
    const contentType = contentTypeOf(request);
    const declared = Number(request.headers.get("content-length"));
    check(declared, declared);
    const chunks: Uint8Array[] = [];
    let size = 0;
    try {
      // Cancelling the stream would drop the connection before the answer is written.
      const reader = request.body?.getReader();
      for (let chunk = await next(reader); chunk !== undefined; chunk = await next(reader)) {
        check(size + chunk.length, chunk.length);
        chunks.push(chunk);
        size += chunk.length;
        held += chunk.length;
      }
      return await use({ contentType, bytes: Buffer.concat(chunks.splice(0)) });
    } finally {
      held -= size;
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
