import fc from "fast-check";
import { expect, test } from "vitest";
import { PROJECTS } from "./projects.js";
import { compare } from "./wheels.js";

const numRuns = Number(process.env.TWOKEY_TREES ?? 25);
const seed = Number(process.env.TWOKEY_SEED ?? 1);

test.for(PROJECTS)("nothing in a wheel from $backend is outside", ({ backend, arbitrary }) => {
  const all = compare(backend, fc.sample(arbitrary, { numRuns, seed }));
  const built = all.filter(({ error }) => error === undefined);
  const count = (key: "shipped" | "proved" | "unproved") => built.reduce((sum, result) => sum + result[key].length, 0);
  const proved = count("proved") / (count("proved") + count("unproved"));
  console.log(
    `${backend}: ${built.length} wheels, ${count("shipped")} files shipped, ${(proved * 100).toFixed(1)}% of the rest proved outside`,
  );

  const unsafe = built.filter((result) => result.unsafe.length > 0);
  expect(unsafe.map(({ unsafe, project: { settings, links } }) => ({ unsafe, settings, links }))).toEqual([]);
  expect(built.length, all.find(({ error }) => error)?.error).toBeGreaterThan(numRuns / 3);
  expect(proved).toBeGreaterThan(0.7);
});
