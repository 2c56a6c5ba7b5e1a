import { expect, it } from "vitest";
import { fitHead } from "../../eval/fit/softmax.mjs";

const rowsOf = (label: string, feature: number, count: number) =>
  Array.from({ length: count }, () => ({ label, features: Float32Array.of(feature) }));
const ROWS = [...rowsOf("a", 0, 3), ...rowsOf("b", 0, 1), ...rowsOf("a", 1, 1), ...rowsOf("b", 1, 4)];

it.each([1, 3])("finds the rows' own odds when a label counts %d times", (weight) => {
  const { a, b } = fitHead(ROWS, { penalty: 1e-6, labelWeights: { b: weight } });
  const logOdds = (feature: number) => b.bias - a.bias + (b.weights[0] - a.weights[0]) * feature;
  expect(logOdds(0)).toBeCloseTo(Math.log(weight / 3), 1);
  expect(logOdds(1)).toBeCloseTo(Math.log(weight * 4), 1);
});
