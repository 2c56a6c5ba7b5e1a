import { createHash } from "node:crypto";
import type { ArchiveArtifact } from "../../artifact/open.js";
import { TwokeyError } from "../../domain/errors.js";
import { sha256 } from "../../store/columns.js";
import type { Upload } from "../../store/jobs.js";

const FILE_PARTS = ["artifact", "report", "published", "serverJson"] as const;
/** For forms and curl, which would rather not write the JSON of a `request` part. */
export const TEXT_PARTS = [
  "name",
  "version",
  "provenance",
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

export async function readForm({ contentType, bytes }: Upload): Promise<Form> {
  const parts = await new Response(bytes, { headers: { "content-type": contentType } }).formData().catch(() => {
    throw invalid("The body is not valid multipart/form-data.");
  });
  const digest = createHash("sha256");
  const texts = new Map<string, string[]>();
  const files: FilePart[] = [];
  let request: Uint8Array | undefined;
  for (const [key, value] of parts) {
    const name = typeof value === "string" ? "" : value.name;
    const data = typeof value === "string" ? Buffer.from(value) : Buffer.from(await value.arrayBuffer());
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
      if (!texts.get(key)?.push(data.toString())) texts.set(key, [data.toString()]);
    } else {
      const known = [...FILE_PARTS, "request", ...TEXT_PARTS].join(", ");
      throw invalid(`Unknown part ${JSON.stringify(key.slice(0, 100))}. The parts are ${known}.`);
    }
  }
  return { request, texts, files, digest: digest.digest("hex") };
}

function invalid(message: string): TwokeyError {
  return new TwokeyError("invalid_input", message);
}
