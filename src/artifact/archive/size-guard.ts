import { TwokeyError } from "../../domain/errors.js";
import type { Limits } from "../../domain/limits.js";

// Source code compresses about 5 to 1, and deflate's ceiling is about 1,000 to 1.
const MAX_RATIO = 200;
const ALWAYS_ALLOWED_BYTES = 64 * 1024 ** 2;

/** Throws if an archive is about to unpack to this many bytes in all, and that is too many. */
export type SizeGuard = (unpackedBytes: number) => void;

/** What a run's archives have unpacked to so far. They are all held in memory, so they share one limit. */
export interface Unpacked {
  bytes: number;
}

export function guardSize(name: string, packedBytes: number, limits: Limits, unpacked: Unpacked): SizeGuard {
  const earlier = unpacked.bytes;
  const plausible = Math.max(ALWAYS_ALLOWED_BYTES, packedBytes * MAX_RATIO);
  return (unpackedBytes) => {
    unpacked.bytes = Math.max(unpacked.bytes, earlier + unpackedBytes);
    if (unpacked.bytes > limits.unpackedBytes) {
      const together = earlier > 0 ? ", together with the run's other archives" : "";
      throw new TwokeyError("limit_exceeded", `${name}: unpacks to more than ${limits.unpackedBytes} bytes${together}`);
    }
    if (unpackedBytes > plausible) {
      throw new TwokeyError(
        "limit_exceeded",
        `${name}: unpacks to over ${MAX_RATIO} times its size, like a compression bomb`,
      );
    }
  };
}
