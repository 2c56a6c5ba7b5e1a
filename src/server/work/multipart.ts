import { createHash, randomUUID } from "node:crypto";
import { MIMEType } from "node:util";
import type { ArchiveArtifact } from "../../artifact/open.js";
import { TwokeyError } from "../../domain/errors.js";
import { sha256 } from "../../store/columns.js";
import type { Upload } from "../../store/jobs.js";

const LARGE_BYTES = 64 * 1024;
const FILE_PARTS = ["artifact", "report", "published", "serverJson"] as const;
/** For forms and curl, which would rather not write the JSON of a `request` part. */
export const TEXT_PARTS = [
  "name",
  "version",
  "provenance",
  "repository",
  "commit",
  "purl",
  "policy",
  "scanRoot",
  "format",
  "install",
  "perInstall",
  "route",
  "target",
] as const;

export interface FilePart extends Required<ArchiveArtifact> {
  readonly role: (typeof FILE_PARTS)[number];
  /** From a part named like `artifact:npm`. */
  readonly source: string | undefined;
}

export interface Form {
  readonly request: Uint8Array | undefined;
  readonly texts: ReadonlyMap<string, string[]>;
  readonly files: readonly FilePart[];
  /** Of the parts and not the bytes, since a client picks a new boundary for each try. */
  readonly digest: string;
}

export async function readForm(upload: Upload): Promise<Form> {
  const { parts, large } = await parse(upload).catch(() => {
    throw invalid("The body is not valid multipart/form-data.");
  });
  const digest = createHash("sha256");
  const texts = new Map<string, string[]>();
  const files: FilePart[] = [];
  let request: Uint8Array | undefined;
  for (const [key, value] of parts) {
    const name = typeof value === "string" ? "" : value.name;
    const parsed = typeof value === "string" ? Buffer.from(value) : Buffer.from(await value.arrayBuffer());
    const data = large.get(parsed.toString("latin1", 0, 100)) ?? parsed;
    // A browser sends the inputs that were left empty.
    if (name === "" && data.length === 0) continue;
    digest.update(`${JSON.stringify([key, name, sha256(data)])}\n`);

    const [, prefix, source] = /^([^:]*)(?::(.*))?$/s.exec(key) ?? [];
    const role = FILE_PARTS.find((each) => each === prefix);
    if (role !== undefined) {
      if (typeof value === "string" && role !== "report" && role !== "serverJson") {
        throw invalid(`${key}: must be an uploaded archive. The service takes no path or URL.`);
      }
      files.push({ role, source, name: name || role, archive: data });
    } else if (key === "request") {
      if (request) throw invalid("request: was sent twice");
      request = data;
    } else if (TEXT_PARTS.some((each) => each === key)) {
      // A stray space would start another artifact, or make a scan root miss.
      const text = data.toString().trim();
      if (text !== "" && !texts.get(key)?.push(text)) texts.set(key, [text]);
    } else {
      const known = [...FILE_PARTS, "request", ...TEXT_PARTS].join(", ");
      throw invalid(`Unknown part ${JSON.stringify(key.slice(0, 100))}. The parts are ${known}.`);
    }
  }
  return { request, texts, files, digest: digest.digest("hex") };
}

/** The parser copies a body several times. So large contents stay where they are, and it gets a ticket for each. */
async function parse({ contentType, bytes }: Upload): Promise<{ parts: FormData; large: Map<string, Buffer> }> {
  const body = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const delimiter = `\r\n--${new MIMEType(contentType).params.get("boundary")}`;
  const large = new Map<string, Buffer>();
  const outline: Buffer[] = [];
  let done = 0;
  for (let start = 0, end = body.indexOf(delimiter); end >= 0; start = end, end = body.indexOf(delimiter, end + 1)) {
    if (end - start < LARGE_BYTES) continue;
    const head = /^.*?\r\n\r\n/s.exec(body.toString("latin1", start, start + LARGE_BYTES))?.[0];
    if (head === undefined || /^content-transfer-encoding:\s*base64/im.test(head)) continue;
    const ticket = randomUUID();
    large.set(ticket, body.subarray(start + head.length, end));
    outline.push(body.subarray(done, start + head.length), Buffer.from(ticket));
    done = end;
  }
  const rest = Buffer.concat([...outline, body.subarray(done)]);
  return { parts: await new Response(rest, { headers: { "content-type": contentType } }).formData(), large };
}

function invalid(message: string): TwokeyError {
  return new TwokeyError("invalid_input", message);
}
