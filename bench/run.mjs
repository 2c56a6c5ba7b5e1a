// usage: npm run bench [-- PART...]
import { availableParallelism, cpus } from "node:os";
import * as library from "./library.mjs";
import versus from "./versus.mjs";

const PARTS = {
  checker: library.checker,
  pipeline: library.pipeline,
  start: library.start,
  service: async () => (await import("./service.mjs")).default(),
  catalogue: async () => (await import("./catalogue.mjs")).default(),
  ...versus,
  model: library.model,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (!chosen.every((part) => Object.hasOwn(PARTS, part))) {
  console.error(`The parts are ${Object.keys(PARTS).join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.versions.node}, ${availableParallelism()} cores, ${cpus()[0].model}\n`);
console.log("| What | Size | Result | Notes |\n|---|---|---:|---|");
for (const part of chosen) {
  for (const { name, size, value, unit, note = "" } of await PARTS[part]()) {
    const figure = value.toLocaleString("en-US", { maximumFractionDigits: value < 100 ? 1 : 0 });
    console.log(`| ${name} | ${size} | ${figure} ${unit} | ${note} |`);
  }
}
