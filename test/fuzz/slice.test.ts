import { expect, test } from "vitest";
import { openFuzzer } from "./fuzzer.mjs";
import { manifestTargets } from "./targets/manifests.mjs";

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

test("over 70% of the inputs go to the checker", () => {
  const targets = Array.from({ length: 5000 }, (_, index) => fuzzer.targetOf(index));
  expect(targets.filter(({ isChecker }) => isChecker).length / targets.length).toBeGreaterThan(0.7);
});

test("a crash that the checker turns into doubt counts as a fault", async () => {
  const evidence = [{ rule: "a" }, { rule: "null has no length", cause: "crash" }];
  const installManifest = async () => ({ files: [{ path: "a.js", status: "unknown", evidence }] });
  const [target] = await manifestTargets(async () => ({ installManifest }));
  await expect(fuzzer.attempt(target, { "a.js": "" })).rejects.toThrow("the checker crashed: null has no length");
});
