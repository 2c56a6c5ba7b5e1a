const STEPS = 300;
const RATE = 0.03;

/**
 * Multinomial logistic regression with an L2 penalty, by full-batch Adam from zero, so the same rows give the same
 * head. With `balanced`, a rare label weighs as much as a common one.
 */
export function fitHead(rows, { penalty, balanced }) {
  const labels = [...new Set(rows.map(({ label }) => label))].sort();
  const width = rows[0].features.length;
  const mean = new Float64Array(width).map((_, i) => rows.reduce((sum, row) => sum + row.features[i], 0) / rows.length);
  const samples = rows.map(({ features, label }) => ({
    // Centred, with a last feature of 1 for the bias.
    x: Float64Array.from([...features.map((value, i) => value - mean[i]), 1]),
    y: labels.indexOf(label),
    weight: balanced ? rows.length / labels.length / rows.filter((row) => row.label === label).length : 1,
  }));
  const zeros = () => labels.map(() => new Float64Array(width + 1));
  const [weights, momentum, variance] = [zeros(), zeros(), zeros()];
  for (let step = 1; step <= STEPS; step++) {
    const rate = (RATE * (1 - step / STEPS) * Math.sqrt(1 - 0.999 ** step)) / (1 - 0.9 ** step);
    for (const [k, gradient] of gradientsOf(weights, samples, penalty).entries()) {
      for (let i = 0; i <= width; i++) {
        momentum[k][i] = 0.9 * momentum[k][i] + 0.1 * gradient[i];
        variance[k][i] = 0.999 * variance[k][i] + 0.001 * gradient[i] ** 2;
        weights[k][i] -= (rate * momentum[k][i]) / (Math.sqrt(variance[k][i]) + 1e-8);
      }
    }
  }
  return Object.fromEntries(labels.map((label, k) => [label, uncentred(weights[k], mean)]));
}

function gradientsOf(weights, samples, penalty) {
  const gradients = weights.map((row) => row.map((value, i) => (i === row.length - 1 ? 0 : penalty * value)));
  for (const { x, y, weight } of samples) {
    const odds = weights.map((row) => Math.exp(dot(x, row)));
    const total = odds.reduce((sum, each) => sum + each);
    for (const [k, gradient] of gradients.entries()) {
      const error = weight * (odds[k] / total - (k === y ? 1 : 0));
      for (let i = 0; i < x.length; i++) gradient[i] += error * x[i];
    }
  }
  return gradients;
}

function uncentred(row, mean) {
  const round = (value) => Math.round(value * 1000) / 1000;
  const weights = [...row.subarray(0, -1)].map(round);
  return { bias: round(row.at(-1) - dot(mean, weights)), weights };
}

function dot(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}
