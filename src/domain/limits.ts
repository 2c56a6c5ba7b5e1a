/** Set well above real use. Input past one is refused with `limit_exceeded`. */
export interface Limits {
  /** Files in one artifact. */
  readonly files: number;
  /** Bytes that one archive or compressed report may unpack to. */
  readonly unpackedBytes: number;
  /** Bytes in one report, once unpacked. Parsing it takes several times as many. */
  readonly reportBytes: number;
  /** Findings in one run. Together they may name ten times as many files as this or `files`, whichever is more. */
  readonly findings: number;
  /** Folders in a path, and levels in a JSON document. */
  readonly nesting: number;
}

export const DEFAULT_LIMITS: Limits = {
  files: 500_000,
  unpackedBytes: 1024 ** 3,
  reportBytes: 256 * 1024 ** 2,
  findings: 500_000,
  nesting: 200,
};

// Source code compresses about 5 to 1, reports about 30 to 1, and deflate's ceiling is about 1,000 to 1.
const MAX_RATIO = 200;
const ALWAYS_ALLOWED_BYTES = 64 * 1024 ** 2;

export const LIKE_A_BOMB = `unpacks to over ${MAX_RATIO} times its size, like a compression bomb`;

/** The most that an honest compressed file of this size unpacks to. */
export function plausibleSize(packedBytes: number): number {
  return Math.max(ALWAYS_ALLOWED_BYTES, packedBytes * MAX_RATIO);
}
