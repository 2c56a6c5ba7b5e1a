import { constants, isUtf8 } from "node:buffer";
import { gunzipSync, constants as zlib } from "node:zlib";
import { isGzip, isTar } from "../../artifact/archive/tar.js";
import { isZip } from "../../artifact/archive/zip.js";
import { decodeText } from "../../artifact/text.js";
import { TwokeyError } from "../../domain/errors.js";
import { DEFAULT_LIMITS } from "../../domain/limits.js";
import { parseDocuments } from "../../reports/json.js";
import { sha256 } from "../../store/columns.js";
import type { Upload } from "../../store/jobs.js";
import { parseInput, type ReportInput, sourcesOf, type TriageInput } from "../../triage/input.js";
import { type TriageRequest, triageRequestSchema } from "../request-schema.js";
import { type FilePart, type Form, readForm } from "./multipart.js";
import type { Host } from "./tasks.js";

const LONGEST_KEPT = 1000;

interface ReadRequest {
  /** Holds bytes and inline trees alone, never a path. */
  readonly input: Omit<TriageInput, "policy">;
  readonly policy: string | undefined;
  readonly digest: string;
}

export async function readRequest(upload: Upload, onTyped?: Host["typed"]): Promise<ReadRequest> {
  const form: Form = /^multipart\//i.test(upload.contentType)
    ? await readForm(upload)
    : { request: upload.bytes, texts: new Map(), files: [], digest: sha256(upload.bytes) };
  if (form.texts.size > 0) {
    await onTyped?.(
      Object.fromEntries([...form.texts].map(([name, texts]) => [name, texts.join("\n").slice(0, LONGEST_KEPT)])),
    );
  }
  const misplaced = form.files.find(({ role, archive }) => role === "report" && isArchive(archive));
  if (misplaced) {
    throw new TwokeyError(
      "invalid_report",
      `report: ${misplaced.name.slice(0, 200)} is an archive. Send each scanner's report as a file of its own, and the archive as the artifact.`,
    );
  }
  const written = form.request ? parseInput(triageRequestSchema, parseBody(form.request)) : {};
  const { policy, sources, ...request } = parseInput(triageRequestSchema, withTexts(written, form));
  const stray = form.files.find(({ source }) => source !== undefined && !sources?.some(({ name }) => name === source));
  if (stray) throw new TwokeyError("invalid_input", `${stray.role}:${stray.source}: the request lists no such source`);

  const format = single(form, "format");
  const filesOf = (source?: string): FilePart[] => form.files.filter((file) => file.source === source);
  const input = {
    ...withFiles(request, filesOf(), format),
    sources: sources?.map((source) => withFiles(source, filesOf(source.name), format)),
  } as TriageInput;
  // Refuses what is incomplete now, before a job is accepted.
  if (input.sources === undefined) demandContents(input);
  for (const source of input.sources ?? []) demandContents(source, source.name);
  sourcesOf(input);
  return { input, policy, digest: form.digest };
}

/** A report may be gzipped too, so the start of what is packed decides. */
function isArchive(data: Uint8Array): boolean {
  const start = Buffer.from(data.subarray(0, 2048));
  try {
    return isZip(start) || isTar(isGzip(start) ? gunzipSync(start, { finishFlush: zlib.Z_SYNC_FLUSH }) : start);
  } catch {
    // The reports' reader says what is wrong with it.
    return false;
  }
}

/** The library's own message would suggest a path, which the service never takes. */
function demandContents({ artifact, reports }: Pick<TriageInput, "artifact" | "reports">, source?: string): void {
  const missing = (part: string, inJson: string): TwokeyError => {
    const name = source === undefined ? part : `${part}:${source}`;
    return new TwokeyError(
      "invalid_input",
      `${name}: is missing. Upload it in a part of that name, or send ${inJson}.`,
    );
  };
  if (artifact === undefined) throw missing("artifact", "the tree inline as artifact.files");
  if (reports === undefined) throw missing("report", "reports: [{ content }]");
}

/** The reports' parser bounds the nesting and never quotes the text. A body, unlike a report, has no log around it. */
export function parseBody(bytes: Uint8Array): unknown {
  if (!isUtf8(bytes)) throw new TwokeyError("invalid_input", "request: is not UTF-8");
  if (bytes.length > constants.MAX_STRING_LENGTH) {
    throw new TwokeyError("limit_exceeded", "request: is too long for JSON. Upload an archive as multipart.");
  }
  const text = decodeText(bytes).trim();
  const [document] = parseDocuments(text, "request", "invalid_input", DEFAULT_LIMITS);
  if (document?.start !== 0 || document.end !== text.length) {
    throw new TwokeyError("invalid_input", "request: must be one JSON object");
  }
  return document.value;
}

function single({ texts }: Form, key: string): string | undefined {
  const [value, ...more] = texts.get(key) ?? [];
  if (more.length > 0) throw new TwokeyError("invalid_input", `${key}: was sent twice`);
  return value;
}

/** A text part wins over the same field of the `request` part. */
function withTexts(request: TriageRequest, form: Form): unknown {
  const given = (fields: object): object => Object.fromEntries(Object.entries(fields).filter(([, value]) => value));
  const typed = given(
    Object.fromEntries(
      ["name", "version", "provenance", "repository", "commit", "purl"].map((key) => [key, single(form, key)]),
    ),
  );
  const [first] = Object.keys(typed);
  if (first && first !== "name" && !request.subject)
    throw new TwokeyError("invalid_input", `name: is needed with a ${first}`);
  const selectors = (form.texts.get("install") ?? [])
    .flatMap((text) => text.split("\n"))
    .map((line) => line.trim())
    .filter(Boolean);
  const perInstall = single(form, "perInstall")?.trim().toLowerCase();
  if (perInstall && perInstall !== "true" && perInstall !== "false") {
    throw new TwokeyError("invalid_input", "perInstall: must be true or false");
  }
  return {
    ...request,
    ...given({
      subject: first && { ...request.subject, ...typed },
      policy: single(form, "policy"),
      scanRoot: single(form, "scanRoot"),
      installs: selectors.length > 0 && selectors,
      routes: form.texts.get("route"),
      targets: form.texts.get("target"),
    }),
    ...(perInstall && { perInstall: perInstall === "true" }),
  };
}

function withFiles(
  source: Pick<TriageRequest, "artifact" | "reports" | "serverJson">,
  files: FilePart[],
  format?: string,
): object {
  const of = (role: FilePart["role"]): { name: string; archive: Uint8Array }[] =>
    files.filter((file) => file.role === role).map(({ name, archive }) => ({ name, archive }));
  const artifacts = [...(source.artifact ? [source.artifact] : []), ...of("artifact")];
  if (artifacts.length > 1) throw new TwokeyError("invalid_input", "artifact: was sent twice");
  const records = [
    ...(source.serverJson === undefined ? [] : [source.serverJson]),
    ...of("serverJson").map(({ archive }) => archive),
  ];
  if (records.length > 1) throw new TwokeyError("invalid_input", "serverJson: was sent twice");
  // The run reads the very bytes that are stored, so that a replay sees the same.
  const reports: ReportInput[] = [
    ...(source.reports ?? []).map((report) => ({ ...report, content: Buffer.from(report.content) })),
    ...of("report").map(({ name, archive }) => ({ name, content: archive, format })),
  ];
  return {
    ...source,
    artifact: artifacts[0],
    serverJson: records[0],
    reports: source.reports || reports.length > 0 ? reports : undefined,
    published: of("published").length > 0 ? of("published") : undefined,
  };
}
