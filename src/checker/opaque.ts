import { isUtf8 } from "node:buffer";
import { type FileTree, MAX_TEXT_BYTES } from "../artifact/file-tree.js";
import { decodeText } from "../artifact/text.js";

/** Formats that can be free of NUL bytes, and the pointer that Git LFS leaves in a large file's place. */
const SIGNATURES = [
  "%PDF-",
  "!<arch>\n",
  "PK\x03\x04",
  "\x1f\x8b",
  "\xfd7zXZ",
  "7z\xbc\xaf",
  "\x28\xb5\x2f\xfd",
  "\x7fELF",
  "Rar!\x1a",
  "\x89PNG",
  "\xff\xd8\xff",
  "version https://git-lfs.",
];
const BZIP2 = /^BZh\d1AY&SY/;
const MAX_CONTROL_SHARE = 0.02;
const MAX_NON_ASCII_SHARE = 0.3;

/** Why nobody can read the file, if so. All of it is judged, since a payload can follow a script's last line. */
export function opacityOf(tree: FileTree, path: string): string | undefined {
  const bytes = tree.read(path, MAX_TEXT_BYTES + 1);
  if (bytes === undefined) return "is not a plain file";
  if (bytes.length > MAX_TEXT_BYTES) return "is too large to read";
  const start = bytes.toString("latin1", 0, 32);
  const binary = SIGNATURES.some((signature) => start.startsWith(signature)) || BZIP2.test(start) || !isText(bytes);
  return binary ? "is a binary or an archive" : undefined;
}

function isText(bytes: Buffer): boolean {
  const text = decodeText(bytes);
  if (text.includes("\0")) return false;
  let control = 0;
  let nonAscii = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    // Tab to carriage return, and the escape that starts a colour, are at home in text.
    if (code < 9 || (code > 13 && code < 32 && code !== 27)) control++;
    else if (code > 127) nonAscii++;
  }
  const isWellFormed = !text.includes("\ufffd") || isUtf8(bytes);
  if (isWellFormed) return control <= text.length * MAX_CONTROL_SHARE;
  // Text in a one-byte encoding is mostly ASCII and has no control characters.
  return control === 0 && nonAscii <= text.length * MAX_NON_ASCII_SHARE;
}
