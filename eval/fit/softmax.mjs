import { minimise } from "./minimise.mjs";
import { addScaled, dot } from "./vectors.mjs";

/**
 * Multinomial logistic regression with an L2 penalty. The same rows give the same head. A row counts as often as
 * `labelWeights` says for its label, else once.
 */
export function fitHead(rows, { penalty, labelWeights = {} }) {
  const labels = [...new Set(rows.map(({ label }) => label))].sort();
  const width = rows[0].features.length;
  const mean = new Float64Array(width);
  for (const { features } of rows) addScaled(mean, 1 / rows.length, Float64Array.from(features));
  const samples = rows.map(({ features, label }) => ({
    // Centred, with a last feature of 1 for the bias.
    x: addScaled(Float64Array.from([...features, 1]), -1, mean),
    y: labels.indexOf(label),
    weight: labelWeights[label] ?? 1,
  }));
  const byLabel = (all) => labels.map((_, k) => all.subarray(k * (width + 1), (k + 1) * (width + 1)));

  function objective(point) {
    const gradient = point.map((value, i) => (i % (width + 1) === width ? 0 : penalty * value));
    const [weights, gradients] = [byLabel(point), byLabel(gradient)];
    let loss = dot(point, gradient) / 2;
    for (const { x, y, weight } of samples) {
      const odds = weights.map((row) => Math.exp(dot(x, row)));
      const total = odds.reduce((sum, each) => sum + each);
      loss -= weight * Math.log(odds[y] / total);
      for (const [k, row] of gradients.entries()) addScaled(row, weight * (odds[k] / total - (k === y ? 1 : 0)), x);
    }
    return { loss, gradient };
  }

  const fitted = byLabel(minimise(objective, labels.length * (width + 1)));
  return Object.fromEntries(labels.map((label, k) => [label, uncentred(fitted[k], mean)]));
}

function uncentred(row, mean) {
  const round = (value) => Math.round(value * 1000) / 1000;
  const weights = row.subarray(0, -1).map(round);
  return { bias: round(row.at(-1) - dot(mean, weights)), weights: [...weights] };
}
