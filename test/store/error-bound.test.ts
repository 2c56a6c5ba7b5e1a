import { expect, test } from "vitest";
import { upperBound } from "../../src/store/error-bound.js";

const choose = (n, k) => (k < 0 || k > n ? 0 : k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
const hypergeometric = (total, wrong, size, found) =>
  (choose(wrong, found) * choose(total - wrong, size - found)) / choose(total, size);

test("a plain draw has Clopper and Pearson's bound, and a census its own rate", () => {
  expect(upperBound(1, 20, [[20 / 1e6, 1e6]])).toBeCloseTo(0.2161, 4);
  expect(upperBound(2, 20, [[1, 20]])).toBe(0.1);
});

test("a spread draw's bound is too low at most 5% of the time, wherever the wrong ones lie", () => {
  const [large, small, each] = [100, 20, 10];
  const bounds = Array.from({ length: 2 * each + 1 }, (_, found) =>
    upperBound(found, 2 * each, [
      [each / large, large],
      [each / small, small],
    ]),
  );
  for (let a = 0; a <= large; a++) {
    for (let b = 0; b <= small; b++) {
      let missed = 0;
      for (let x = 0; x <= each; x++) {
        for (let y = 0; y <= each && bounds[x + y] < (a + b) / (large + small); y++) {
          missed += hypergeometric(large, a, each, x) * hypergeometric(small, b, each, y);
        }
      }
      expect(missed).toBeLessThanOrEqual(0.05);
    }
  }
});
