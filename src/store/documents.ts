import { promisify } from "node:util";
import { constants, gunzip, gunzipSync } from "node:zlib";
import type { Finding } from "../domain/finding.js";
import type { TriageResult } from "../domain/result.js";
import { fromColumn } from "./columns.js";
import { FINDINGS_PER_PART } from "./pack-run.js";
import type { Store } from "./store.js";
import type { DocumentKind } from "./tables.js";

export const RESULT_DOCUMENT = 0;
export const FINDINGS_DOCUMENT = 1;
export const POLICY_DOCUMENT = 2;

const LARGEST_CHUNK = 4 * 1024 ** 2;

export interface DocumentInfo {
  readonly position: number;
  readonly source: string;
  readonly name: string;
  readonly size: number;
  readonly sha256: string;
}

export async function listDocuments({ db }: Store, seq: number, kind: DocumentKind): Promise<DocumentInfo[]> {
  const rows = await db
    .selectFrom("documents")
    .select(["position", "source", "name", "size", "sha256"])
    .where("seq", "=", seq)
    .where("kind", "=", kind)
    .orderBy("position")
    .execute();
  return rows.map((row) => ({ ...row, source: fromColumn(row.source ?? ""), name: fromColumn(row.name ?? "") }));
}

/** Still compressed, so that the caller chooses which thread unpacks it. */
export async function readParts(
  { db }: Store,
  seq: number,
  document: number,
  range?: { first: number; count: number },
): Promise<Uint8Array[]> {
  const all = db.selectFrom("parts").select("bytes").where("seq", "=", seq).where("document", "=", document);
  const wanted = range ? all.where("position", ">=", range.first).limit(range.count) : all;
  return (await wanted.orderBy("position").execute()).map(({ bytes }) => bytes);
}

/** gzip ends with the unpacked size. A buffer of that size spares joining many small ones. */
function unpackPart(part: Uint8Array): Buffer {
  const size = part.length < 4 ? 0 : Buffer.from(part.subarray(-4)).readUInt32LE();
  return gunzipSync(part, { chunkSize: Math.min(size, LARGEST_CHUNK) + constants.Z_MIN_CHUNK });
}

export function unpack(parts: readonly Uint8Array[]): Buffer {
  return Buffer.concat(parts.map(unpackPart));
}

export async function readDocument(store: Store, seq: number, document: number): Promise<Buffer> {
  return promisify(gunzip)(Buffer.concat(await readParts(store, seq, document)), { chunkSize: 256 * 1024 });
}

export async function readJson<T>(store: Store, seq: number, document: number): Promise<T> {
  return JSON.parse((await readDocument(store, seq, document)).toString());
}

/** A run's result without its findings. Undefined where the run was pruned meanwhile. */
export async function readHead(store: Store, seq: number): Promise<Omit<TriageResult, "findings"> | undefined> {
  const bytes = await readDocument(store, seq, RESULT_DOCUMENT);
  return bytes.length === 0 ? undefined : JSON.parse(bytes.toString());
}

export function linesOf(part: Uint8Array): string[] {
  return unpackPart(part).toString().split("\n").slice(0, -1);
}

export function unpackFindings(part: Uint8Array): Finding[] {
  return linesOf(part).map((line) => JSON.parse(line));
}

export interface Place {
  readonly seq: number;
  readonly position: number;
}

/** One finding for each place, or undefined where its run was pruned meanwhile. */
export async function readFindingsAt({ db }: Store, places: readonly Place[]): Promise<(Finding | undefined)[]> {
  if (places.length === 0) return [];
  const partOf = ({ position }: Place): number => Math.floor(position / FINDINGS_PER_PART);
  const distinct = new Map(places.map((place) => [`${place.seq}/${partOf(place)}`, place]));
  const rows = await db
    .selectFrom("parts")
    .select(["seq", "position", "bytes"])
    .where((eb) =>
      eb.or(
        [...distinct.values()].map((place) =>
          eb.and({ seq: place.seq, document: FINDINGS_DOCUMENT, position: partOf(place) }),
        ),
      ),
    )
    .execute();
  const lines = new Map(rows.map(({ seq, position, bytes }) => [`${seq}/${position}`, linesOf(bytes)]));
  return places.map((place) => {
    const line = lines.get(`${place.seq}/${partOf(place)}`)?.[place.position % FINDINGS_PER_PART];
    return line === undefined ? undefined : JSON.parse(line);
  });
}
