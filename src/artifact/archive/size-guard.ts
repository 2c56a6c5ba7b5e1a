import { TwokeyError } from "../../domain/errors.js";
import { LIKE_A_BOMB, type Limits, plausibleSize } from "../../domain/limits.js";

/** Throws if an archive is about to unpack to this many bytes in all, and that is too many. */
export type SizeGuard = (unpackedBytes: number) => void;

/** What a run's archives have unpacked to so far. They are all held in memory, so they share one limit. */
export interface Unpacked {
  bytes: number;
}

export function guardSize(name: string, packedBytes: number, limits: Limits, unpacked: Unpacked): SizeGuard {
  const earlier = unpacked.bytes;
  const plausible = plausibleSize(packedBytes);
  return (unpackedBytes) => {
    unpacked.bytes = Math.max(unpacked.bytes, earlier + unpackedBytes);
    if (unpacked.bytes > limits.unpackedBytes) {
      const together = earlier > 0 ? ", together with the run's other archives" : "";
      throw new TwokeyError("limit_exceeded", `${name}: unpacks to more than ${limits.unpackedBytes} bytes${together}`);
    }
    if (unpackedBytes > plausible) {
      throw new TwokeyError("limit_exceeded", `${name}: ${LIKE_A_BOMB}`);
    }
  };
}
