const UTF8 = new TextDecoder();

/** Bytes as text: UTF-8, or the encoding that their byte-order mark names. */
export function decodeText(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes);
  return (bytes[0] === 0xfe && bytes[1] === 0xff ? new TextDecoder("utf-16be") : UTF8).decode(bytes);
}
