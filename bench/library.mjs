import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { median } from "./median.mjs";
import { INSTALLS, memberPathOf, reportOn, writeMonorepo, writePackage } from "./workload.mjs";

const SCALES = [1, 10, 100];
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const count = (number) => number.toLocaleString("en-US");
const times = (ratio) => `${ratio.toFixed(1)}x`;

function measure(contender, folder, findings, rounds) {
  return JSON.parse(
    execFileSync(process.execPath, [here("measure.mjs"), contender, folder, findings, rounds].map(String), {
      encoding: "utf8",
    }),
  );
}

function atEachScale(rowsAt) {
  return SCALES.flatMap((scale) => {
    const folder = writePackage(1000 * scale);
    try {
      return rowsAt(folder, 1000 * scale, 300 * scale);
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
}

export const checker = () =>
  atEachScale((folder, files) => {
    const walk = measure("walk", folder, 0, 7);
    const packlist = measure("packlist", folder, 0, files > 10_000 ? 1 : 3);
    const { ms, mb } = measure("checker", folder, 0, 7);
    const note = `${Math.round(mb)} MB; npm-packlist takes ${times(packlist.ms / ms)} as long; ${times(ms / walk.ms)} a bare walk`;
    return { name: "checker", size: `${count(files)} files`, value: ms, unit: "ms", note };
  });

export const pipeline = async () => [...withoutModel(), ...(await installs())];

const withoutModel = () =>
  atEachScale((folder, files, usual) =>
    (files === 100_000 ? [usual, files] : [usual]).map((findings) => {
      const parse = measure("parse", folder, findings, 5);
      const { ms, mb } = measure("pipeline", folder, findings, 3);
      const note = `${Math.round(mb)} MB; ${times(ms / parse.ms)} JSON.parse`;
      return {
        name: "pipeline, no model",
        size: `${count(findings)} findings, ${count(files)} files`,
        value: ms,
        unit: "ms",
        note,
      };
    }),
  );

/** What a verdict for each install costs, beside a run with `perInstall: false` and a result without their fields. */
export async function installs() {
  const { triage } = await import("../dist/index.js");
  const findings = 10_000;
  const artifact = writeMonorepo(findings);
  // With a plugin at the root every finding stands overall, which leaves the most to the further questions.
  writeFileSync(join(artifact, "gemini-extension.json"), '{"name":"all","version":"1.0.0"}');
  const reports = [{ content: reportOn(findings, memberPathOf) }];
  const reasonFor = (path) => (path.includes("/docs/") ? "documentation_or_example" : "test_or_fixture");
  const classifier = {
    id: "scripted",
    classify: async (questions) => questions.map(({ id, paths }) => ({ id, reason: reasonFor(paths[0]) })),
  };
  const timed = async (perInstall) => {
    const begun = performance.now();
    const result = await triage({ artifact, reports, classifier, perInstall });
    return { result, ms: performance.now() - begun };
  };
  try {
    const pairs = [];
    for (let round = 0; round < 3; round++) pairs.push([await timed(false), await timed(true)]);
    const [alone, each] = [0, 1].map((side) => median(pairs.map((pair) => pair[side].ms)));
    const [{ result: overall }, { result }] = pairs[0];
    if (result.installs.length < INSTALLS || !result.installs.some(({ counts }) => counts.dismissed > 0))
      throw new Error("the workload gave no verdicts for single installs");
    const added = new Set(["installs", "headline", "proofs", "proof"]);
    const bare = JSON.stringify(overall, (key, value) => (added.has(key) ? undefined : value));
    const size = (JSON.stringify(result).length / bare.length).toFixed(2);
    return [
      {
        name: "a verdict for each install",
        size: `${count(findings)} findings, ${result.installs.length} installs`,
        value: each,
        unit: "ms",
        note: `${times(each / alone)} the time of the overall verdict alone (at most 2x), ${size}x its size (at most 1.3x)`,
      },
    ];
  } finally {
    rmSync(artifact, { recursive: true });
  }
}

export const model = () =>
  atEachScale((folder, files, findings) => {
    // The first run may download the model.
    if (files === 1000) measure("embedded", folder, 5, 1);
    const { ms, mb, cpuSeconds } = measure("embedded", folder, findings, 1);
    return {
      name: "pipeline, embedded model",
      size: `${count(findings)} findings, ${count(files)} files`,
      value: ms / 1000,
      unit: "s",
      note: `${Math.round(mb)} MB; ${count(Math.round(cpuSeconds))} CPU-seconds`,
    };
  });

export function start() {
  const timeOf = (args) => {
    const begun = performance.now();
    // Loading extra certificates would slow both starts, and flatter the ratio.
    execFileSync(process.execPath, args, { env: { ...process.env, NODE_EXTRA_CA_CERTS: "" } });
    return performance.now() - begun;
  };
  const pairs = Array.from({ length: 21 }, () => [
    timeOf(["-e", "0"]),
    timeOf([here("../dist/cli/main.js"), "--help"]),
  ]);
  const [bare, help] = [0, 1].map((side) => median(pairs.map((pair) => pair[side])));
  return [
    { name: "twokey --help", size: "", value: help, unit: "ms", note: `${times(help / bare)} a bare Node start` },
  ];
}
