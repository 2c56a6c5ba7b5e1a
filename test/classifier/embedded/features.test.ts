import { expect, it } from "vitest";
import { pathFeatures } from "../../../src/classifier/embedded/features.js";

/** A mean of one number, the text's length, which shows what went into each place. */
const lengthOf = async (text: string) => Float32Array.of(text.length, -1);

it.each([
  ["src/net/http/pool_test.go", [3, 7, 12, 4, 2, 25]],
  ["test.go", [0, 0, 7, 0, 2, 7]],
  ["docs/", [4, 0, 0, 0, 0, 5]],
])("gives each place in %s its own features", async (path, expected) => {
  expect([...(await pathFeatures(path, lengthOf))]).toEqual(expected);
});
