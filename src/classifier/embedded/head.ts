/** A softmax layer over features: a bias and weights for each label. */
export type Head<Label extends string> = Record<Label, { readonly bias: number; readonly weights: readonly number[] }>;

export function predict<Label extends string>(head: Head<Label>, features: Float32Array): Record<Label, number> {
  const labels = Object.keys(head) as Label[];
  const logits = labels.map((label) => head[label].bias + weigh(head[label].weights, features));
  const highest = Math.max(...logits);
  const odds = logits.map((logit) => Math.exp(logit - highest));
  const total = odds.reduce((sum, each) => sum + each);
  return Object.fromEntries(labels.map((label, index) => [label, (odds[index] ?? 0) / total])) as Record<Label, number>;
}

export function weigh(weights: readonly number[], features: Float32Array, offset = 0): number {
  let sum = 0;
  for (let at = 0; at < features.length; at++) sum += (weights[offset + at] ?? 0) * (features[at] ?? 0);
  return sum;
}
