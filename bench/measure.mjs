// usage: node measure.mjs CONTENDER FOLDER FINDINGS ROUNDS
// Runs one contender in a process of its own, so that the peak memory is its own, and prints { ms, mb, cpuSeconds }.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { median } from "./median.mjs";
import { MANIFEST, reportOn } from "./workload.mjs";

const [contender, artifact, findings, rounds] = process.argv.slice(2);
const content = reportOn(Number(findings));
const twokey = () => import("../dist/index.js");

async function triageWith(model) {
  const { triage, createClassifier } = await twokey();
  const classifier = await createClassifier(model);
  return async () => {
    const { counts, review } = await triage({ artifact, reports: [{ content }], classifier });
    if (counts.total !== Number(findings) || review.failures.length > 0)
      throw new Error(JSON.stringify({ counts, review }));
  };
}

const SET_UP = {
  walk: () => () => readdirSync(artifact, { recursive: true, withFileTypes: true }),
  packlist() {
    const npmRoot = execFileSync("npm", ["root", "--global"], { encoding: "utf8" }).trim();
    const packlist = createRequire(join(npmRoot, "npm/index.js"))("npm-packlist");
    return () =>
      packlist({ path: artifact, package: MANIFEST, isProjectRoot: true, edgesOut: new Map(), workspaces: null });
  },
  async checker() {
    const { installManifest } = await twokey();
    return () => installManifest(artifact);
  },
  parse: () => () => JSON.parse(content),
  pipeline: () => triageWith("none"),
  embedded: () => triageWith("embedded"),
};

const run = await SET_UP[contender]();
const times = [];
let mb;
for (let round = 0; round < Number(rounds); round++) {
  const start = performance.now();
  await run();
  times.push(performance.now() - start);
  mb ??= process.resourceUsage().maxRSS / 1024;
}
const { user, system } = process.cpuUsage();
console.log(JSON.stringify({ ms: median(times), mb, cpuSeconds: (user + system) / 1e6 }));
