// node test/oracle/run.mjs [--trees N] [--seed S] [--no-shrink]   tries the trees of seeds S to S + N - 1
// node test/oracle/run.mjs --show S [--json]                      prints the tree of one seed
// TWOKEY_DIST names another build than dist/.

import { parseArgs } from "node:util";
import { loadBuilt } from "../fuzz/load-built.mjs";
import { treeOf } from "./grammar.mjs";
import { describeTree, judge, proofsOf, shrink, usesRealTools, wronglyOutside } from "./oracle.mjs";
import { planOf } from "./plan.mjs";

const { values: flags } = parseArgs({
  options: {
    trees: { type: "string", default: "200" },
    seed: { type: "string", default: "1" },
    show: { type: "string" },
    json: { type: "boolean" },
    "no-shrink": { type: "boolean" },
  },
});

function wholeNumber(flag) {
  if (/^\d+$/.test(flags[flag])) return Number(flags[flag]);
  console.error(`--${flag} takes a whole number, not ${JSON.stringify(flags[flag])}`);
  process.exit(2);
}

async function reportMiss(seed, miss, installManifest) {
  console.log(`Miss at seed ${seed} (${miss.tree.entry}), wrongly outside: ${(await wronglyOutside(miss)).join(" ")}`);
  if (flags["no-shrink"]) return;
  const small = await shrink(miss, installManifest, usesRealTools(seed));
  console.log(`  shrunk, wrongly outside: ${(await wronglyOutside(small)).join(" ")}\n${describeTree(small.tree)}\n`);
}

async function tryTrees(first, trees) {
  const { installManifest } = await loadBuilt("index.js");
  const count = { misses: 0, crashes: 0, flawed: 0 };
  const proofs = { decoy: { all: 0, proved: 0 }, idle: { all: 0, proved: 0 } };
  for (let seed = first; seed < first + trees; seed++) {
    const judged = await judge(planOf(seed), installManifest, usesRealTools(seed));
    if (judged.crashed) console.log(`The checker crashed at seed ${seed}`);
    if (judged.flaw) console.log(`The tree of seed ${seed} is flawed: ${judged.flaw}`);
    if (judged.missed) await reportMiss(seed, judged, installManifest);
    count.misses += judged.missed;
    count.crashes += judged.crashed;
    count.flawed += Boolean(judged.flaw);
    for (const [role, total] of Object.entries(proofs)) {
      const { all, proved } = proofsOf(judged, role);
      total.all += all;
      total.proved += proved;
    }
  }
  const share = ({ all, proved }) => `${proved} of ${all} (${Math.round((100 * proved) / (all || 1))}%)`;
  console.log(
    `${trees} trees, ${count.misses} misses, ${count.crashes} crashes, ${count.flawed} flawed trees. Proved outside: ` +
      `${share(proofs.decoy)} decoys, ${share(proofs.idle)} files only listed or copied to where nothing ships.`,
  );
  process.exitCode = Object.values(count).some(Boolean) ? 1 : 0;
}

if (flags.show === undefined) await tryTrees(wholeNumber("seed"), wholeNumber("trees"));
else {
  const tree = treeOf(planOf(wholeNumber("show")));
  console.log(flags.json ? JSON.stringify({ files: tree.files }, null, 2) : describeTree(tree));
}
