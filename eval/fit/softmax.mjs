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
  // Most features are zero in most rows, and only the others cost work.
  const samples = rows.map(({ features, label }) => {
    const at = Int32Array.from(features.keys()).filter((i) => features[i] !== 0);
    const x = Float64Array.from(at, (i) => features[i]);
    return { at, x, y: labels.indexOf(label), weight: labelWeights[label] ?? 1 };
  });
  const byLabel = (all) => labels.map((_, k) => all.subarray(k * (width + 1), (k + 1) * (width + 1)));
  /** The last weight is the bias at the mean, where it is independent of the others, so the fit settles sooner. */
  const biasOf = (row) => row[width] - dot(mean, row);

  function objective(point) {
    const gradient = point.map((value, i) => (i % (width + 1) === width ? 0 : penalty * value));
    const [weights, gradients] = [byLabel(point), byLabel(gradient)];
    const biases = weights.map(biasOf);
    let loss = dot(point, gradient) / 2;
    for (const { at, x, y, weight } of samples) {
      const odds = weights.map((row, k) => Math.exp(biases[k] + sparseDot(row, at, x)));
      const total = odds.reduce((sum, each) => sum + each);
      loss -= weight * Math.log(odds[y] / total);
      for (const [k, row] of gradients.entries()) {
        const error = weight * (odds[k] / total - (k === y ? 1 : 0));
        for (let i = 0; i < at.length; i++) row[at[i]] += error * x[i];
        row[width] += error;
      }
    }
    for (const row of gradients) addScaled(row, -row[width], mean);
    return { loss, gradient };
  }

  const fitted = byLabel(minimise(objective, labels.length * (width + 1)));
  return Object.fromEntries(
    labels.map((label, k) => [label, { bias: biasOf(fitted[k]), weights: [...fitted[k].subarray(0, -1)] }]),
  );
}

function sparseDot(row, at, x) {
  let sum = 0;
  for (let i = 0; i < at.length; i++) sum += row[at[i]] * x[i];
  return sum;
}
