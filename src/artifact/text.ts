import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** The one place where a file's bytes become text. A byte-order mark names their encoding, and is dropped. */
export function decodeText(bytes: Uint8Array, withoutMark = "utf-8"): string {
  return legacyHookDecode(bytes, withoutMark);
}
