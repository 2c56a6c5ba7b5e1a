import { constants, isUtf8 } from "node:buffer";
import { gunzipSync } from "node:zlib";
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
  const encoding = encodingOf(bytes, start);
  if (encoding.startsWith("utf-16") && bytes.length % 2 === 1)
    throw refuse("is truncated in the middle of a character");
  return withoutMark(encoding === "utf-8" ? bytes.toString("utf8") : decodeAs(encoding, bytes));
}

function encodingOf(bytes: Buffer, start: string): string {
  // Without a mark, UTF-16 shows in the zero half of a first character that is ASCII.
  if (/^(?:fffe|..00)/.test(start)) return "utf-16le";
  if (/^(?:feff|00)/.test(start)) return "utf-16be";
  if (isUtf8(bytes)) return "utf-8";
  // A scanner that cuts a snippet inside a character still writes UTF-8, as any whole character shows.
  return /[^\0-\x7f\ufffd]/.test(bytes.toString("utf8")) ? "utf-8" : "windows-1252";
}

function decodeAs(encoding: string, bytes: Buffer): string {
  // Streaming avoids a shortcut in some Node versions that reads Windows-1252 as Latin-1.
  const decoder = new TextDecoder(encoding);
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

function withoutMark(text: string): string {
  return text.replace(/^\ufeff+/, "");
}
