import { TwokeyError } from "../../domain/errors.js";
import type { Limits } from "../../domain/limits.js";

// Source code compresses about 5 to 1, and deflate's ceiling is about 1,000 to 1.
const MAX_RATIO = 200;
const ALWAYS_ALLOWED_BYTES = 64 * 1024 ** 2;

/** Throws if an archive is about to unpack to this many bytes in all, and that is too many. */
export type SizeGuard = (unpackedBytes: number) => void;

export function guardSize(name: string, packedBytes: number, limits: Limits): SizeGuard {
  const plausible = Math.max(ALWAYS_ALLOWED_BYTES, packedBytes * MAX_RATIO);
  return (unpackedBytes) => {
    if (unpackedBytes > limits.unpackedBytes) {
      throw new TwokeyError("limit_exceeded", `${name}: unpacks to more than ${limits.unpackedBytes} bytes`);
    }
    if (unpackedBytes > plausible) {
      throw new TwokeyError(
        "limit_exceeded",
        `${name}: unpacks to over ${MAX_RATIO} times its size, like a compression bomb`,
      );
    }
  };
}
