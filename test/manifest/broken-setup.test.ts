import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { BrokenSetup, causeOf, Meter } from "../../src/manifest/tree/budget.js";

it("takes a broken setup for no doubt, however deep the work", () => {
  const meter = new Meter(100);
  const broken = () => {
    throw new BrokenSetup("no parser");
  };
  expect(() => meter.measure(() => meter.measure(broken))).toThrow("no parser");
  expect(() => causeOf(new BrokenSetup("no parser"))).toThrow("no parser");
});

it("promises no Node 22 older than the parser's", () => {
  const leastOf = (file) => Number(/\b22\.(\d+)/.exec(JSON.parse(readFileSync(file, "utf8")).engines.node)[1]);
  expect(leastOf("package.json")).toBeGreaterThanOrEqual(leastOf("node_modules/oxc-parser/package.json"));
});
