// Rows from real repositories. What their docs, examples and tests hold is taken to be harmless, unread.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { valuesOn } from "../../dist/checker/line-values.js";
import { cuesIn } from "../../dist/classifier/embedded/cues.js";
import { questionOf } from "../../dist/eval/project.js";
import { triage } from "../../dist/index.js";
import { loadPolicy } from "../../dist/policy/load-policy.js";
import { matchWholeValues } from "../../dist/policy/matchers.js";
import { maskText } from "../../dist/redact/mask.js";
import { checkoutsIn, sampleOf } from "./checkouts.mjs";

const FILES_READ = 120;
const LARGEST_FILE = 60_000;
/** From each checkout, by their number of cues. Those with many look like attacks. */
const LINES_BY_CUES = [12, 12, 20, 20, 36];
const PLACEHOLDER_LINES = 16;
const PATHS_PER_LABEL = 14;
const SOURCE =
  /^(?:(?:packages|crates|servers)\/[^/]+\/)?(?:src|lib|pkg|internal|cmd)\/.*\.(?:[jt]sx?|py|go|rs|kt|java)$/;

/** The questions that a run would put about the reports in `scans`, each with its checkout as its `group`. */
export async function realFindings(scans) {
  const reports = readdirSync(scans)
    .filter((name) => name.endsWith(".json"))
    .map((name) => ({ name, content: readFileSync(join(scans, name)) }));
  const { findings } = await triage({ artifact: join(scans, "tree"), reports });
  return findings
    .filter(({ files }) => files.length > 0)
    .map((finding) => ({
      ...questionOf(finding, { sendSnippets: true, sendExcerpts: true }),
      paths: finding.files.map((path) => path.slice(path.indexOf("/") + 1)),
      group: finding.files[0].split("/")[0],
      reported: finding.snippet,
    }));
}

/** Paths by the role that the default policy gives them, and lines that another scanner might report. */
export function realRows(folder) {
  const checkouts = checkoutsIn(folder);
  return { paths: checkouts.flatMap(pathsOf), lines: checkouts.flatMap((checkout) => linesOf(folder, checkout)) };
}

function pathsOf({ name, files }) {
  const rows = files.map(({ path, roles }) => {
    const label = roles.length === 0 && SOURCE.test(path) ? "product" : roles.length === 1 && roles[0];
    // A skill's files and an installer have no reason, whatever their names suggest.
    return { label: !/skill|install|setup/i.test(path) && label, text: path, group: name };
  });
  const labels = new Set(rows.map(({ label }) => label).filter(Boolean));
  const sample = (own) => sampleOf(own, PATHS_PER_LABEL, ({ text }) => text);
  return [...labels].flatMap((wanted) => sample(rows.filter(({ label }) => label === wanted)));
}

function linesOf(folder, { name, harmless }) {
  const files = sampleOf(harmless, FILES_READ).map((path) => join(folder, name, path));
  const lines = files
    .filter((file) => statSync(file).size <= LARGEST_FILE)
    .flatMap((file) => readFileSync(file, "utf8").split("\n"))
    .map((line) => line.trim())
    .filter((line) => line.length >= 20 && line.length <= 240);
  const byCues = LINES_BY_CUES.map(() => []);
  const standIns = [];
  for (const line of new Set(lines)) {
    const cues = cuesIn(line);
    (mayBeStandIn(cues) ? standIns : byCues[Math.min(cues.length, byCues.length - 1)]).push(line);
  }
  const isPlaceholder = matchWholeValues(loadPolicy().placeholders);
  const proven = standIns.filter((line) => valuesOn(line)?.length > 0 && valuesOn(line).every((v) => isPlaceholder(v)));
  const rowsOf = (label, own) => own.map((line) => ({ label, text: maskText(line), group: name }));
  return [
    ...byCues.flatMap((own, cues) => rowsOf("ordinary", sampleOf(own, LINES_BY_CUES[cues]))),
    ...rowsOf("placeholder", sampleOf(proven, PLACEHOLDER_LINES)),
  ];
}

/** Such a text is a placeholder where the checker proves it one, and otherwise has no label. */
export function mayBeStandIn(cues) {
  return ["secret", "stand-in"].every((wanted) => cues.some(({ name }) => name === wanted));
}
