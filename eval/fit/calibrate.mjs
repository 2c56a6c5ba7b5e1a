import { minimise } from "./minimise.mjs";
import { dot } from "./vectors.mjs";

const BINS = 10;
/** Keeps a label that is never mistaken from running off. */
const PENALTY = 0.5;

export function logitsOf(head, features) {
  return Object.values(head).map(({ bias, weights }) => bias + dot(weights, features));
}

/** A scale for all logits and a shift for each, fitted to rows `{ logits, y, weight }` that the head has not seen. */
export function fitCalibration(rows) {
  const point = minimise((at) => {
    const gradient = at.map((value) => PENALTY * value);
    let loss = at.reduce((sum, value) => sum + (PENALTY * value * value) / 2, 0);
    for (const { logits, y, weight } of rows) {
      const p = probabilities(logits, { scale: 1 + at[0], shifts: at.subarray(1) });
      loss -= weight * Math.log(p[y]);
      for (const [k, logit] of logits.entries()) {
        gradient[0] += weight * (p[k] - (k === y ? 1 : 0)) * logit;
        gradient[k + 1] += weight * (p[k] - (k === y ? 1 : 0));
      }
    }
    return { loss, gradient };
  }, rows[0].logits.length + 1);
  return { scale: 1 + point[0], shifts: [...point.subarray(1)] };
}

export function calibrated(head, { scale, shifts }) {
  const round = (value) => Math.round(value * 100) / 100;
  return Object.fromEntries(
    Object.entries(head).map(([label, { bias, weights }], k) => [
      label,
      { bias: round(scale * bias + shifts[k]), weights: weights.map((weight) => round(scale * weight)) },
    ]),
  );
}

/** The expected calibration error: how far the confidence in the likeliest label is from how often that is right. */
export function calibrationError(rows, calibration) {
  const gaps = new Float64Array(BINS);
  for (const { logits, y, weight } of rows) {
    const p = probabilities(logits, calibration);
    const top = Math.max(...p);
    gaps[Math.min(BINS - 1, Math.floor(top * BINS))] += weight * (top - (p[y] === top ? 1 : 0));
  }
  return gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / rows.reduce((sum, { weight }) => sum + weight, 0);
}

function probabilities(logits, { scale, shifts }) {
  const highest = Math.max(...logits);
  const odds = logits.map((logit, k) => Math.exp(scale * (logit - highest) + (shifts[k] ?? 0)));
  const total = odds.reduce((sum, each) => sum + each);
  return odds.map((each) => each / total);
}
