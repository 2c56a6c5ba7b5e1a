import { createGunzip } from "node:zlib";
import { Parser } from "tar/parse";
import type { ReadEntry } from "tar/read-entry";
import { plausibleSize } from "../../domain/limits.js";
import type { EntryList } from "../memory-tree.js";
import type { SizeGuard } from "./size-guard.js";

const BLOCK = 512;
const CHUNK = 1024 * 1024;
/** Reserved when the trailer proves wrong, so that the buffer is not copied again and again. */
const AMPLE = 1024 ** 3;

export const isGzip = (bytes: Buffer): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;
export const isTar = (bytes: Buffer): boolean => bytes.toString("latin1", 257, 262) === "ustar";

export async function readTar(packed: Buffer, list: EntryList, guard: SizeGuard): Promise<void> {
  const bytes = isGzip(packed) ? await gunzip(packed, guard) : packed;
  // The parser would inflate a second layer by itself, past the guard.
  if (isGzip(bytes) || bytes.length < BLOCK) throw new Error("it holds no tar archive");

  let ended = false;
  let declaredBytes = 0;
  let bodyBytes = 0;
  const parser = new Parser({ strict: true, brotli: false, zstd: false });
  parser.on("error", (error: Error) => {
    throw error;
  });
  parser.on("ignoredEntry", (entry: ReadEntry) =>
    list.refuse(entry.path, `has a type that is not read (${entry.type})`),
  );
  parser.on("eof", () => {
    ended = true;
  });
  parser.on("entry", (entry: ReadEntry) => {
    declaredBytes += entry.size;
    guard(declaredBytes);
    bodyBytes = entry.startBlockSize;
    addEntry(entry, list);
  });
  // Headers go in one by one, so that the place of the end marker is known.
  let position = 0;
  while (!ended && position < bytes.length) {
    const next = bytes.subarray(position, position + (bodyBytes || BLOCK));
    bodyBytes = 0;
    position += next.length;
    parser.write(next);
  }
  if (!ended) throw new Error("it is cut short");
  // Some tools stop at the marker and some read on, so they would not see the same files.
  if (bytes.subarray(position).some((byte) => byte !== 0)) throw new Error("it goes on after its end marker");
}

function addEntry(entry: ReadEntry, list: EntryList): void {
  const { path, type, linkpath = "" } = entry;
  if (type === "File" || type === "OldFile" || type === "ContiguousFile") {
    const chunks: Buffer[] = [];
    entry.on("data", (chunk: Buffer) => chunks.push(chunk));
    entry.on("end", () =>
      list.add(path, { kind: "file", bytes: chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks) }),
    );
    return;
  }
  if (type === "Directory" || type === "GNUDumpDir") list.addFolder(path);
  else if (type === "SymbolicLink") list.add(path, { kind: "symlink", target: linkpath });
  else if (type === "Link") list.addHardLink(path, linkpath);
  else list.add(path, { kind: "special" });
  entry.resume();
}

/** Fills one buffer, since joining chunks at the end would hold the archive twice. */
async function gunzip(packed: Buffer, guard: SizeGuard): Promise<Buffer> {
  // The trailer's size is only a hint. Pages that are never written take no memory.
  const declared = packed.length < 4 ? 0 : packed.readUInt32LE(packed.length - 4);
  let bytes = Buffer.allocUnsafeSlow(Math.min(declared, plausibleSize(packed.length)));
  let total = 0;
  for await (const chunk of createGunzip({ chunkSize: CHUNK }).end(packed) as AsyncIterable<Buffer>) {
    guard(total + chunk.length);
    if (total + chunk.length > bytes.length) {
      const larger = Buffer.allocUnsafeSlow(
        Math.max(2 * (total + chunk.length), Math.min(plausibleSize(packed.length), AMPLE)),
      );
      bytes.copy(larger, 0, 0, total);
      bytes = larger;
    }
    total += chunk.copy(bytes, total);
  }
  return bytes.subarray(0, total);
}
