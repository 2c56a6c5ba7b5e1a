/** So many dismissals each had this chance of being drawn. */
export type Odds = readonly [chance: number, dismissals: number];

const RISK = 0.05;

/** The chance of at most `wrong` in `size` tries. */
function binomialUpTo(wrong: number, size: number, rate: number): number {
  let logTerm = size * Math.log1p(-rate);
  let sum = Math.exp(logTerm);
  for (let count = 1; count <= wrong; count++) {
    logTerm += Math.log((size - count + 1) / count) + Math.log(rate) - Math.log1p(-rate);
    sum += Math.exp(logTerm);
  }
  return sum;
}

/** The one-sided 95% bound on the share of wrong ones that such a draw is expected to hold. */
export function clopperPearson(wrong: number, size: number): number {
  let [low, high] = [0, 1];
  for (let step = 0; step < 50 && wrong < size; step++) {
    const middle = (low + high) / 2;
    if (binomialUpTo(wrong, size, middle) > RISK) low = middle;
    else high = middle;
  }
  return high;
}

/**
 * A one-sided 95% bound on the wrong share of the population. Clopper and Pearson's bound holds also when chances differ.
 * At worst, the wrong ones are those least likely to be drawn.
 */
export function upperBound(wrong: number, size: number, odds: readonly Odds[]): number {
  const population = odds.reduce((sum, [, dismissals]) => sum + dismissals, 0);
  if (population === 0) return 1;
  let expected = size * clopperPearson(wrong, size);
  let most = 0;
  for (const [chance, dismissals] of odds.toSorted(([a], [b]) => a - b)) {
    const taken = Math.min(dismissals, expected / chance);
    most += taken;
    expected -= taken * chance;
  }
  // Those that were seen to be right are right.
  return Math.min(most, population - (size - wrong)) / population;
}
