// node test/fuzz/run.mjs [INPUTS] [SEED] [FIRST]. With one input, it prints that input before trying it.
// TWOKEY_DIST names another build than dist/.
import { fork } from "node:child_process";
import { mkdtempSync, openSync, readSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { openFuzzer } from "./fuzzer.mjs";

const HANG_MS = 30_000;
const SLOW_CPU_MS = 1000;
const HEAP_MB = 1024;
const PROGRESS = 4;

const [inputs = 1_000_000, seed = 1, first = 0] = process.argv.slice(2).map(Number);
const again = (index) => `node test/fuzz/run.mjs 1 ${seed} ${index}`;
await (process.send ? fuzz() : watch());

/** The inputs run in a child that notes the number of each, so that one which hangs or kills it can be named. */
function watch() {
  const folder = mkdtempSync(join(tmpdir(), "twokey-fuzz-"));
  const progress = openSync(join(folder, "progress"), "w+");
  const child = fork(process.argv[1], process.argv.slice(2), {
    execArgv: [`--max-old-space-size=${HEAP_MB}`],
    stdio: ["ignore", "inherit", "inherit", "ipc", progress],
  });
  const current = () => {
    const index = new Float64Array([Number.NaN]);
    readSync(progress, index, 0, 8, 0);
    return index[0];
  };
  let last;
  const timer = setInterval(() => {
    if (current() === last) child.kill("SIGKILL");
    last = current();
  }, HANG_MS);
  child.on("exit", (code) => {
    clearInterval(timer);
    if (current() !== Number.POSITIVE_INFINITY) console.log(`${child.killed ? "Hang" : "Crash"}: ${again(current())}`);
    rmSync(folder, { recursive: true });
    process.exitCode = code ?? 1;
  });
}

async function fuzz() {
  const { TWOKEY_DIST } = process.env;
  const dist = TWOKEY_DIST ? pathToFileURL(`${TWOKEY_DIST}/`) : new URL("../../dist/", import.meta.url);
  const fuzzer = await openFuzzer((path) => import(new URL(path, dist)));
  const note = (index) => writeSync(PROGRESS, new Float64Array([index]), 0, 8, 0);
  const rows = {};
  const seen = new Set();
  for (let index = first; index < first + inputs; index++) {
    note(index);
    const target = fuzzer.targetOf(index);
    const input = fuzzer.inputOf(target, seed, index);
    if (inputs === 1) console.log(inspect(input, { depth: null, maxStringLength: null }));
    const before = process.cpuUsage();
    const outcome = await fuzzer.attempt(target, input).catch((error) => {
      const place = /^ +at .*/m.exec(error.stack)?.[0];
      if (!seen.has(place)) console.log(`Fault in ${target.name}: ${again(index)}\n${error.stack}`);
      seen.add(place);
      return "faults";
    });
    const { user, system } = process.cpuUsage(before);
    const ms = (user + system) / 1000;
    if (ms > SLOW_CPU_MS) console.log(`Slow (${Math.round(ms)} ms) in ${target.name}: ${again(index)}`);
    for (const name of ["all", target.name]) {
      rows[name] ??= { inputs: 0, answered: 0, refused: 0, faults: 0, cpuMs: 0, slowestMs: 0 };
      const row = rows[name];
      row.inputs++;
      row[outcome]++;
      row.cpuMs += ms;
      row.slowestMs = Math.max(row.slowestMs, Math.round(ms));
    }
  }
  note(Number.POSITIVE_INFINITY);
  for (const row of Object.values(rows)) row.cpuMs = Math.round(row.cpuMs);
  console.table(rows);
  process.exitCode = seen.size > 0 ? 1 : 0;
  process.disconnect();
}
