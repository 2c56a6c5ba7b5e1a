import { setImmediate } from "node:timers/promises";

const PART_BYTES = 4 * 1024 ** 2;
/** Keeps a statement well below both databases' limits on parameters. */
const BATCH_ROWS = 500;

/** Splits rows for statements of bounded size. SQLite works on this thread, so other requests get a turn in between. */
export async function* inBatches<Row>(rows: readonly Row[]): AsyncGenerator<Row[]> {
  let batch: Row[] = [];
  let bytes = 0;
  for (const row of rows) {
    if (batch.length >= BATCH_ROWS || bytes >= PART_BYTES) {
      yield batch;
      await setImmediate();
      batch = [];
      bytes = 0;
    }
    batch.push(row);
    bytes += (row as { bytes?: Uint8Array }).bytes?.length ?? 0;
  }
  if (batch.length > 0) yield batch;
}

/** Pieces small enough for any driver to carry. */
export function splitBytes(bytes: Uint8Array): Uint8Array[] {
  const count = Math.max(1, Math.ceil(bytes.length / PART_BYTES));
  return Array.from({ length: count }, (_, index) => bytes.subarray(index * PART_BYTES, (index + 1) * PART_BYTES));
}
