/** Set well above real use. Input past one is refused with `limit_exceeded`. */
export interface Limits {
  /** Files in one artifact. */
  readonly files: number;
  /** Bytes that one archive or compressed report may unpack to. */
  readonly unpackedBytes: number;
  /** Findings in one run. Together they may name ten times as many files as this or `files`, whichever is more. */
  readonly findings: number;
  /** Folders in a path, and levels in a JSON document. */
  readonly nesting: number;
}

export const DEFAULT_LIMITS: Limits = {
  files: 500_000,
  unpackedBytes: 1024 ** 3,
  findings: 500_000,
  nesting: 200,
};
