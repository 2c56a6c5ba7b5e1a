// This build beside another, in alternating rounds, so that a noisy machine slows both alike.
// TWOKEY_BASELINE is the folder of the other build. TWOKEY_RESCAN is an archive to send again and again, with the
// reports in the folder TWOKEY_RESCAN_REPORTS.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { median } from "./median.mjs";
import { bodies, call, LARGE_PANEL, medianMs, sizeOf, USUAL, withServer } from "./serving.mjs";

const { TWOKEY_BASELINE, TWOKEY_RESCAN, TWOKEY_RESCAN_REPORTS } = process.env;
const ROUND_MS = 4000;

/** Calls `round` on each side in turn, and gives each side's figures. */
async function alternating(sides, rounds, round) {
  const figures = sides.map(() => []);
  for (let count = 0; count < rounds; count++) {
    for (const side of count % 2 === 0 ? [0, 1] : [1, 0]) figures[side].push(await round(sides[side]));
  }
  return figures;
}

function rateOf(clients, send) {
  return async ({ url }) => {
    const started = performance.now();
    let runs = 0;
    const client = async () => {
      for (; performance.now() < started + ROUND_MS; runs++) await medianMs(1, () => send(`${url}/v1/triage`));
    };
    await Promise.all(Array.from({ length: clients }, client));
    return runs / ((performance.now() - started) / 1000);
  };
}

function row(name, size, unit, [ours, theirs], warmUp = 0) {
  const [own, other] = [ours.slice(warmUp), theirs.slice(warmUp)];
  const gains = own.map((figure, index) => (unit === "ms" ? other[index] / figure : figure / other[index]));
  const range = `${Math.min(...gains).toFixed(2)} to ${Math.max(...gains).toFixed(2)}`;
  const note = `${median(gains).toFixed(2)}x as fast as the baseline (${range}), which has ${median(other).toFixed(1)}`;
  return { name, size, value: median(own), unit, note };
}

async function newArtifacts(sides) {
  const body = bodies(USUAL);
  const figures = await alternating(
    sides,
    12,
    rateOf(32, (url) => call(url, body())),
  );
  return [row("New artifacts, 32 clients", sizeOf(USUAL), "runs/s", figures, 5)];
}

async function rescans(sides) {
  if (!TWOKEY_RESCAN || !TWOKEY_RESCAN_REPORTS) return [];
  const form = new FormData();
  const add = (part, path) => form.append(part, new Blob([readFileSync(path)]), basename(path));
  add("artifact", TWOKEY_RESCAN);
  for (const name of readdirSync(TWOKEY_RESCAN_REPORTS)) add("report", join(TWOKEY_RESCAN_REPORTS, name));
  const encoded = new Response(form);
  const [headers, body] = [Object.fromEntries(encoded.headers), Buffer.from(await encoded.arrayBuffer())];
  const figures = await alternating(
    sides,
    7,
    rateOf(4, (url) => call(url, body, headers)),
  );
  return [row("Rescans, 4 clients", basename(TWOKEY_RESCAN), "runs/s", figures, 2)];
}

async function panel(sides) {
  const body = bodies(LARGE_PANEL);
  const figures = await alternating(sides, 5, async ({ url }) => {
    const { location } = await call(`${url}/v1/triage`, body());
    const open = () => call(url + location.replace("/v1", ""));
    return [await medianMs(1, open), await medianMs(3, open)];
  });
  return ["Open a panel, the first time", "Open it again"].map((name, index) =>
    row(
      name,
      sizeOf(LARGE_PANEL),
      "ms",
      figures.map((side) => side.map((times) => times[index])),
    ),
  );
}

async function compare(measure) {
  if (!TWOKEY_BASELINE) return [];
  const main = join(TWOKEY_BASELINE, "dist/cli/main.js");
  return withServer((ours) => withServer((theirs) => measure([ours, theirs]), { main }));
}

export default {
  "versus-new": () => compare(newArtifacts),
  "versus-rescan": () => compare(rescans),
  "versus-panel": () => compare(panel),
};
