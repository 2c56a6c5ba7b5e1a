import { TwokeyError } from "../domain/errors.js";
import type { Page, Paging } from "./views.js";

export const DEFAULT_PAGE_SIZE = 50;
export const MAX_PAGE_SIZE = 500;

export function pageSize({ limit = DEFAULT_PAGE_SIZE }: Paging): number {
  return Math.min(Math.max(Math.trunc(limit) || 1, 1), MAX_PAGE_SIZE);
}

/** A cursor names the first item of a page by `length` whole numbers. */
export function readCursor({ cursor }: Paging, length: number): number[] | undefined {
  if (!cursor) return undefined;
  const numbers = Buffer.from(cursor, "base64url").toString().split(".");
  // Only the first counts records. The rest are positions, which PostgreSQL holds in 32 bits.
  const fits = (digits: string, index: number): boolean => (index === 0 ? /^\d{1,15}$/ : /^\d{1,9}$/).test(digits);
  if (numbers.length !== length || !numbers.every(fits)) {
    throw new TwokeyError("invalid_input", "cursor: pass the `next` of an earlier page, unchanged");
  }
  return numbers.map(Number);
}

/** `found` holds one more than the page when there is a next. */
export function toPage<Item>(
  found: readonly Item[],
  size: number,
  cursorOf: (item: Item) => (number | string)[],
): Page<Item> {
  const after = found[size];
  const next = after === undefined ? null : Buffer.from(cursorOf(after).join(".")).toString("base64url");
  return { items: found.slice(0, size), next };
}
