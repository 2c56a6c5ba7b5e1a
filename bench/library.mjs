import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { median } from "./median.mjs";
import { writePackage } from "./workload.mjs";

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

export const pipeline = () =>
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
