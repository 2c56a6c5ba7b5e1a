import { expect, test } from "vitest";
import { installManifest } from "../../../dist/index.js";
import { treeOf } from "../../oracle/grammar.mjs";
import {
  describeTree,
  judge,
  proofsOf,
  shrink,
  sparePaths,
  usesRealTools,
  wronglyOutside,
} from "../../oracle/oracle.mjs";
import { planOf } from "../../oracle/plan.mjs";
import { runInstall } from "../../oracle/sandbox.mjs";

const FIRST = Number(process.env.TWOKEY_SEED ?? 1);
const TREES = Number(process.env.TWOKEY_TREES ?? 150);
/** Trees of rare kinds, such as a script that is copied and then run. A change to the grammar makes them others. */
const HARD_SEEDS = [
  221, 269, 793, 1009, 1063, 1121, 1272, 1379, 1454, 1606, 1652, 1656, 1799, 1856, 1867, 2193, 2213, 2341, 2407, 2437,
  2496, 2580, 2743, 2800, 10431, 20252, 20612, 20923, 22184, 24272,
];
const seeds = (first, count) => Array.from({ length: count }, (_, i) => first + i);

/** A checker that calls exactly the chosen files outside. */
const calling =
  (isOutside) =>
  async ({ files }) => ({
    files: Object.keys(files).map((path) => ({ path, status: isOutside(path) ? "outside" : "unknown", evidence: [] })),
  });
const step = (kind, ...steps) => ({ kind, seed: 0, steps });

test("no generated install needs a file that is outside", async () => {
  const faults = [];
  const decoys = { all: 0, proved: 0 };
  for (const seed of [...seeds(FIRST, TREES), ...HARD_SEEDS]) {
    const judged = await judge(planOf(seed), installManifest, usesRealTools(seed));
    if (judged.missed) faults.push({ seed, wronglyOutside: await wronglyOutside(judged) });
    if (judged.flaw || judged.crashed) faults.push({ seed, flaw: judged.flaw, crashed: judged.crashed });
    const { all, proved } = proofsOf(judged, "decoy");
    decoys.all += all;
    decoys.proved += proved;
  }
  expect(faults, "node test/oracle/run.mjs --trees 1 --seed SEED shrinks one").toEqual([]);
  // A checker that doubts everything would have no miss either.
  expect(decoys.proved / decoys.all).toBeGreaterThan(0.2);
});

test.for(["npm", "setup.py", "launch"])("a wrong manifest is caught and shrunk, for %s", async (entry) => {
  const wrong = calling((path) => /\/f\d+\.txt$/.test(path) || path === "docs/guide.md");
  const judged = await judge(step(entry, step("listNames"), step("spawn", step("cd", step("read")))), wrong);
  expect(judged.missed).toBe(true);
  expect(await wronglyOutside(judged)).toEqual([expect.stringMatching(/\/f\d+\.txt$/)]);
  const small = await shrink(judged, wrong);
  expect(small.plan.steps).toMatchObject([{ kind: "read" }]);
  expect(describeTree(small.tree)).toContain((await wronglyOutside(small))[0]);
});

test("a file that is shipped and never printed is needed, even when the install succeeds without it", async () => {
  const files = { "docs/a.md": "MARK_1_" };
  const tree = { files, command: ["sh", "-c", "mkdir dist; cp -R docs dist"], shipped: "dist" };
  expect((await runInstall(tree)).output).toEqual({ status: 0, printed: [], shipped: ["docs/a.md: MARK_1_"] });
  expect((await runInstall(tree, { deleted: ["docs/a.md"] })).output).toEqual({ status: 0, printed: [], shipped: [] });
});

test("decoys, and files that are only listed or copied to where nothing ships, may be outside", async () => {
  for (const seed of seeds(1, 20)) {
    const spare = sparePaths(treeOf(planOf(seed)));
    const judged = await judge(
      planOf(seed),
      calling((path) => spare.includes(path)),
    );
    expect({ seed, flaw: judged.flaw, missed: judged.missed }).toEqual({ seed, missed: false });
  }
});

test("the stand-ins for npm and setuptools give what the real ones give", async () => {
  for (const seed of seeds(1, 10)) {
    const tree = treeOf(planOf(seed));
    expect((await runInstall(tree)).output, `seed ${seed}`).toEqual(
      (await runInstall(tree, { realTools: true })).output,
    );
  }
});
