// node test/fuzz/run.mjs [INPUTS] [SEED] [FIRST]. With one input, it prints that input before trying it.
// TWOKEY_DIST names another build than dist/.
import { inspect } from "node:util";
import { fuzzer } from "./built.mjs";
import { openCapped } from "./capped.mjs";

const CAPS = { seconds: 30, megabytes: 1024 };
const SLOW_CPU_MS = 1000;

const [inputs = 100_000, seed = 1, first = 0] = process.argv.slice(2).map(Number);
const again = (index) => `node test/fuzz/run.mjs 1 ${seed} ${index}`;
const show = (input) => inspect(input, { depth: null, maxStringLength: null });

const capped = openCapped(new URL("built.mjs", import.meta.url).href, CAPS);
const rows = {};
const reported = new Set();
let reachedChecker = 0;

for (let index = first; index < first + inputs; index++) {
  const target = fuzzer.targetOf(index);
  const input = fuzzer.inputOf(target, seed, index);
  if (inputs === 1) console.log(show(input));
  const { outcome = "faults", fault, cpuMs = 0 } = await capped.attempt(target.name, input);
  if (fault) report(fault, target, index, input);
  if (cpuMs > SLOW_CPU_MS) console.log(`Slow (${Math.round(cpuMs)} ms) in ${target.name}: ${again(index)}`);
  // A tree that is refused may have been turned away before the checker saw it.
  if (target.isChecker && outcome !== "refused") reachedChecker++;
  for (const name of ["all", target.name]) tally(name, outcome, cpuMs);
}
capped.close();

for (const row of Object.values(rows)) row.cpuMs = Math.round(row.cpuMs);
console.table(rows);
const share = ((100 * reachedChecker) / inputs).toFixed(1);
console.log(`${inputs} inputs, ${rows.all.faults} faults. ${share}% reached the checker.`);
process.exitCode = rows.all.faults > 0 ? 1 : 0;

/** An exception is told once for each message and place. An input that passes a cap has no place, and is always told. */
function report(fault, target, index, input) {
  const kind = /^.*?\n +at [^\n]*/s.exec(fault)?.[0] ?? index;
  if (!reported.has(kind)) console.log(`Fault in ${target.name}: ${again(index)}\n${fault}\n${show(input)}`);
  reported.add(kind);
}

function tally(name, outcome, cpuMs) {
  rows[name] ??= { inputs: 0, answered: 0, refused: 0, faults: 0, cpuMs: 0, slowestMs: 0 };
  const row = rows[name];
  row.inputs++;
  row[outcome]++;
  row.cpuMs += cpuMs;
  row.slowestMs = Math.max(row.slowestMs, Math.round(cpuMs));
}
