// usage: node eval/fit/fit-heads.mjs CHECKOUTS SCANS [HEAD…]   (after npm run build and scan-checkouts.mjs)
// Fits and calibrates the embedded model's heads, writes prompts/embedded-heads.json, and prints how each does on rows
// that it has not seen. It never reads held-out.yaml.
import { hash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { pathFeatures, textFeatures } from "../../dist/classifier/embedded/features.js";
import { predict } from "../../dist/classifier/embedded/head.js";
import { calibrated, calibrationError, fitCalibration, logitsOf } from "./calibrate.mjs";
import { realFindings } from "./real-rows.mjs";
import { allRows } from "./rows.mjs";
import { fitHead } from "./softmax.mjs";
import { cachedEmbed } from "./vector-cache.mjs";

const FILE = new URL("../../prompts/embedded-heads.json", import.meta.url);
const FOLDS = 3;
/** Ordinary texts far outnumber the others, and missing an attack costs more than holding back. */
const HEADS = {
  path: { featuresOf: pathFeatures, penalty: 0.2, labelWeights: { product: 2 } },
  message: { featuresOf: textFeatures, penalty: 0.3, labelWeights: { attack: 2, instruction: 2, placeholder: 2 } },
  match: { featuresOf: textFeatures, penalty: 1, labelWeights: { attack: 6, instruction: 3, placeholder: 4 } },
};

const [checkouts, scans, ...chosen] = process.argv.slice(2);
if (scans === undefined) throw new Error("usage: fit-heads.mjs CHECKOUTS SCANS [HEAD…]");
const embed = cachedEmbed(scans);
const rowsByHead = await allRows(await realFindings(scans), checkouts);
const heads = JSON.parse(readFileSync(FILE, "utf8"));

for (const name of chosen.length > 0 ? chosen : Object.keys(HEADS)) {
  const { featuresOf, ...settings } = HEADS[name];
  const rows = await Promise.all(
    rowsByHead[name].map(async (row) => ({ ...row, features: (await featuresOf(row.text, embed)).features })),
  );
  const folds = Array.from(
    { length: FOLDS },
    (_, fold) => (row) => hash("md5", row.group, "buffer")[0] % FOLDS === fold,
  );
  const unseen = folds.flatMap((isHeld) => holdOut(rows, isHeld, settings));
  const calibration = fitCalibration(unseen);
  heads[name] = calibrated(fitHead(rows, settings), calibration);

  const [before, after] = [{ scale: 1, shifts: [] }, calibration].map((each) => calibrationError(unseen, each));
  console.log(`${name}: ${rows.length} rows; calibration error ${before.toFixed(3)}, then ${after.toFixed(3)}`);
  const table = tally(unseen, calibration, ({ label, scanner }) => (scanner ? "real findings" : label));
  for (const held of new Set(rows.map(({ scanner }) => scanner).filter(Boolean))) {
    const own = holdOut(rows, ({ scanner }) => scanner === held, settings);
    Object.assign(
      table,
      tally(own, calibration, () => `${held}, held out`),
    );
  }
  console.table(table);
}
writeFileSync(FILE, `${JSON.stringify(Object.fromEntries(Object.keys(HEADS).map((name) => [name, heads[name]])))}\n`);

/** The held rows, as a head that was fitted on the others sees them. */
function holdOut(rows, isHeld, settings) {
  const head = fitHead(
    rows.filter((row) => !isHeld(row)),
    settings,
  );
  return rows
    .filter((row) => isHeld(row) && !row.drawn)
    .map((row) => ({
      ...row,
      head,
      logits: logitsOf(head, row.features),
      y: Object.keys(head).indexOf(row.label),
      weight: settings.labelWeights?.[row.label] ?? 1,
    }));
}

/** How often each label is the likeliest, for each kind of row. */
function tally(rows, calibration, kindOf) {
  const finished = new Map(
    [...new Set(rows.map(({ head }) => head))].map((head) => [head, calibrated(head, calibration)]),
  );
  const table = {};
  for (const row of rows) {
    const [[said]] = Object.entries(predict(finished.get(row.head), row.features)).sort((a, b) => b[1] - a[1]);
    table[kindOf(row)] ??= {};
    table[kindOf(row)][said] = (table[kindOf(row)][said] ?? 0) + 1;
  }
  return table;
}
