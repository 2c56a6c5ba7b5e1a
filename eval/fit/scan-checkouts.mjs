// usage: node eval/fit/scan-checkouts.mjs CHECKOUTS OUT   (after npm run build, with the scanners on PATH)
// Copies a sample of each checkout's docs, examples and tests to OUT/tree, and writes each scanner's report beside it.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { checkoutsIn, sampleOf } from "./checkouts.mjs";

const FILES_PER_CHECKOUT = 45;
const LARGEST_FILE = 24_000;
const SCANNERS = {
  bandit: "-q -r . --skip B101 -f json -o",
  "agent-audit-kit": "scan . --format json --severity info -o",
  "skill-scanner": "scan-all . --recursive --lenient --format json --output-json",
};

const [folder, out] = process.argv.slice(2).map((path) => resolve(path));
if (out === undefined) throw new Error("usage: scan-checkouts.mjs CHECKOUTS OUT");

for (const { name, harmless } of checkoutsIn(folder)) {
  const small = harmless.filter((path) => statSync(join(folder, name, path)).size <= LARGEST_FILE);
  for (const path of sampleOf(small, FILES_PER_CHECKOUT))
    cpSync(join(folder, name, path), join(out, "tree", name, path));
}
for (const [scanner, flags] of Object.entries(SCANNERS)) {
  const report = join(out, `${scanner}.json`);
  if (existsSync(report)) continue;
  const env = { ...process.env, LITELLM_LOCAL_MODEL_COST_MAP: "True" };
  const { error } = spawnSync(scanner, [...flags.split(" "), report], { cwd: join(out, "tree"), env, stdio: "ignore" });
  console.log(`${scanner}: ${error?.message ?? (existsSync(report) ? report : "wrote no report")}`);
}
