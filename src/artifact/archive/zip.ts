import { isUtf8 } from "node:buffer";
import { crc32, inflateRawSync } from "node:zlib";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import type { EntryList } from "../memory-tree.js";
import type { SizeGuard } from "./size-guard.js";

const STORED = 0;
const DEFLATED = 8;
const FILE_TYPE_BITS = 0o170000;
const SYMLINK = 0o120000;

export const isZip = (bytes: Buffer): boolean => bytes.toString("latin1", 0, 2) === "PK";

export async function readZip(bytes: Buffer, list: EntryList, guard: SizeGuard): Promise<void> {
  const zip = await yauzl.fromBufferPromise(bytes, { decodeStrings: false });
  // The directory gives every size, so a bomb is refused before anything is inflated.
  const files: { name: string; entry: Entry }[] = [];
  let declaredBytes = 0;
  for await (const entry of zip.eachEntry()) {
    declaredBytes += entry.uncompressedSize;
    guard(declaredBytes);
    const name = nameOf(entry);
    if (/[\\/]$/.test(name)) list.addFolder(name);
    else list.expect(files.push({ name, entry }));
  }
  for (const { name, entry } of files) {
    const content = await contentOf(zip, bytes, entry, (why) => list.refuse(name, why));
    const isLink = ((entry.externalFileAttributes >>> 16) & FILE_TYPE_BITS) === SYMLINK;
    list.add(name, isLink ? { kind: "symlink", target: content.toString() } : { kind: "file", bytes: content });
  }
}

/** Unix tools often write UTF-8 without setting the flag that says so. */
function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: Entry): string {
  if (isUtf8(fileNameRaw)) return fileNameRaw.toString();
  return yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
}

async function contentOf(zip: ZipFile, bytes: Buffer, entry: Entry, refuse: (why: string) => never): Promise<Buffer> {
  const { compressionMethod, compressedSize, uncompressedSize } = entry;
  if (entry.isEncrypted()) refuse("is encrypted");
  if (compressionMethod !== STORED && compressionMethod !== DEFLATED) refuse("is neither stored nor deflated");
  const header = await zip.readLocalFileHeaderPromise(entry, { minimal: false });
  // Streaming unpackers go by the local name and the others by the directory's.
  if (!header.fileName.equals(entry.fileNameRaw)) refuse("has another name in its own header");
  const packed = bytes.subarray(header.fileDataStart, header.fileDataStart + compressedSize);
  const content = compressionMethod === STORED ? packed : inflate(packed, uncompressedSize);
  if (content?.length !== uncompressedSize || crc32(content) !== entry.crc32) {
    return refuse("does not match its declared size or checksum");
  }
  return content;
}

function inflate(packed: Buffer, size: number): Buffer | undefined {
  try {
    // The output is a slice of a chunk, so a chunk larger than the file would be kept alive with it.
    return inflateRawSync(packed, { maxOutputLength: size + 1, chunkSize: Math.max(64, size + 1) });
  } catch {
    return undefined;
  }
}
