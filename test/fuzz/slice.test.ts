import { expect, onTestFinished, test, vi } from "vitest";
import { openFuzzer } from "./fuzzer.mjs";

const INPUTS_A_TARGET = 40;
const fuzzer = await openFuzzer((path) => import(/* @vite-ignore */ `../../src/${path.replace(/js$/, "ts")}`));

test.for(fuzzer.targets)("$name gives a result or a coded error", async (target) => {
  const outcomes = [];
  for (let index = 0; index < INPUTS_A_TARGET; index++) {
    const input = fuzzer.inputOf(target, 1, index);
    outcomes.push(await fuzzer.attempt(target, input).catch((error) => ({ input, fault: error.stack })));
  }
  expect(outcomes.filter(({ fault }) => fault)).toEqual([]);
  // Inputs that are all refused at the door would test nothing behind it.
  expect(outcomes).toContain("answered");
});

test("an exception that the checker turns into doubt counts as a fault", async () => {
  const { npmRoute } = await import("../../src/manifest/routes/npm/index.js");
  const discover = vi.spyOn(npmRoute, "discover").mockImplementation(() => null.length);
  onTestFinished(() => discover.mockRestore());
  const target = fuzzer.targets.find(({ name }) => name === "route npm");
  await expect(fuzzer.attempt(target, { "a.js": "" })).rejects.toThrow(TypeError);
});
