const MINUTE_MS = 60_000;

/** Counts requests by key in windows of a minute. Answers 0 to admit one, else the seconds to wait. */
export function rateLimiter(perMinute: number, clock: () => Date): (key: string) => number {
  let counts = new Map<string, number>();
  let windowEnd = 0;
  return (key) => {
    const now = clock().getTime();
    // One window for all keys, so that memory is bounded by a minute's callers.
    if (now >= windowEnd || now < windowEnd - MINUTE_MS) {
      counts = new Map();
      windowEnd = now + MINUTE_MS;
    }
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count > perMinute ? Math.ceil((windowEnd - now) / 1000) : 0;
  };
}
