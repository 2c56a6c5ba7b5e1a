import { crc32, deflateRawSync, gzipSync } from "node:zlib";
import { Header } from "tar";

// Built by hand, because real packers refuse to write the entries that these tests need.

export function plainTarOf(entries) {
  const blocks = entries.flatMap(({ path, text = "", type = "File", linkpath, size }) => {
    const body = Buffer.from(text);
    const header = Buffer.alloc(512);
    new Header({ path, type, linkpath, size: size ?? body.length, mode: 0o644, mtime: new Date(0) }).encode(header);
    return [header, body, Buffer.alloc(-body.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

export const tarOf = (entries) => gzipSync(plainTarOf(entries));

function record(fields) {
  return Buffer.concat(
    fields.map(([bytes, value]) => {
      const field = Buffer.alloc(bytes);
      field.writeUIntLE(value, 0, bytes);
      return field;
    }),
  );
}

export function zipOf(entries) {
  const files = [];
  const directory = [];
  let offset = 0;
  for (const { path, text = "", mode = 0o100644, size, localPath = path, flags = 0 } of entries) {
    const body = Buffer.from(text);
    const packed = deflateRawSync(body);
    const common = (name) => [
      [2, 20],
      [2, flags],
      [2, 8],
      [4, 0],
      [4, crc32(body)],
      [4, packed.length],
      [4, size ?? body.length],
      [2, Buffer.byteLength(name)],
      [2, 0],
    ];
    const file = Buffer.concat([record([[4, 0x04034b50], ...common(localPath)]), Buffer.from(localPath), packed]);
    directory.push(
      record([[4, 0x02014b50], [2, 0x0314], ...common(path), [6, 0], [4, mode * 0x10000], [4, offset]]),
      Buffer.from(path),
    );
    files.push(file);
    offset += file.length;
  }
  const listing = Buffer.concat(directory);
  const end = record([
    [4, 0x06054b50],
    [4, 0],
    [2, entries.length],
    [2, entries.length],
    [4, listing.length],
    [4, offset],
    [2, 0],
  ]);
  return Buffer.concat([...files, listing, end]);
}
