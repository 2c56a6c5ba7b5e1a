import { constants, isUtf8 } from "node:buffer";
import { gunzipSync } from "node:zlib";
import { decodeText as decodeBytes } from "../artifact/text.js";
import { type InputErrorCode, messageOf, TwokeyError } from "../domain/errors.js";
import { DEFAULT_LIMITS, LIKE_A_BOMB, type Limits, plausibleSize } from "../domain/limits.js";

/** Files that people mistake for a report, by their first bytes. */
const NOT_TEXT: readonly (readonly [magic: string, what: string])[] = [
  ["504b0304", "a zip archive"],
  ["fd377a585a00", "compressed with xz"],
  ["28b52ffd", "compressed with zstd"],
  ["425a68", "compressed with bzip2"],
  ["1f8b", "compressed twice"],
];

/** The text of a file as people have it: gzipped or not, in UTF-8, UTF-16 or Windows-1252, with any byte-order mark. */
export function decodeText(
  content: string | Uint8Array,
  name: string,
  limits: Limits = DEFAULT_LIMITS,
  code: InputErrorCode = "unreadable_report",
): string {
  const refuse = (why: string): TwokeyError => new TwokeyError(code, `${name}: ${why}`);
  const maxBytes = Math.min(limits.reportBytes, limits.unpackedBytes, constants.MAX_STRING_LENGTH);
  const tooLarge = (): TwokeyError => new TwokeyError("limit_exceeded", `${name}: is larger than ${maxBytes} bytes`);
  if (typeof content === "string") {
    if (content.length > maxBytes) throw tooLarge();
    if (content.slice(0, 8).includes("\0")) throw refuse("was read in the wrong encoding; send its bytes instead");
    return withoutMark(content);
  }
  let bytes = Buffer.from(content.buffer, content.byteOffset, content.byteLength);
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) {
    const plausible = plausibleSize(bytes.length);
    try {
      bytes = gunzipSync(bytes, { maxOutputLength: Math.min(maxBytes, plausible) });
    } catch (cause) {
      if (!(cause instanceof RangeError)) throw refuse(`is damaged or truncated gzip (${messageOf(cause)})`);
      throw plausible < maxBytes ? new TwokeyError("limit_exceeded", `${name}: ${LIKE_A_BOMB}`) : tooLarge();
    }
  }
  if (bytes.length > maxBytes) throw tooLarge();
  const start = bytes.toString("hex", 0, 6);
  const packed = NOT_TEXT.find(([magic]) => start.startsWith(magic));
  if (packed) throw refuse(`is ${packed[1]}; unpack it first`);
  if (/^(?:fffe0000|0000feff|..000000|000000)/.test(start)) throw refuse("is UTF-32 or binary; save it as UTF-8");
  if (mixesEncodings(bytes))
    throw refuse("is partly UTF-16 and partly UTF-8, as after >> in PowerShell; save it as UTF-8");
  return withoutMark(decodeBytes(bytes, encodingWithoutMark(bytes)));
}

/** Unlike an artifact's files, reports are promised to work in these encodings with no mark to name them. */
function encodingWithoutMark(bytes: Buffer): string {
  if (bytes[0] === 0 || bytes[1] === 0) return bytes[0] === 0 ? "utf-16be" : "utf-16le";
  // A scanner that cuts a snippet inside a character still writes UTF-8, as any whole character shows.
  return isUtf8(bytes) || /[^\0-\x7f\ufffd]/.test(decodeBytes(bytes)) ? "utf-8" : "windows-1252";
}

/** Read in either encoding, the JSON in the other would be skipped as a log, findings and all. */
function mixesEncodings(bytes: Buffer): boolean {
  return bytes.includes(0) && bytes.includes('"\0:\0') && /"\w{4,40}": ?["[{]/.test(bytes.toString("latin1"));
}

function withoutMark(text: string): string {
  return text.replace(/^\ufeff+/, "");
}
