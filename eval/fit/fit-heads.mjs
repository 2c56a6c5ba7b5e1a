// usage: node eval/fit/fit-heads.mjs [--cross-validate]   (after npm run build)
// Fits the embedded model's heads and writes prompts/embedded-heads.json, or tries thresholds and writes nothing.
// It reads tuning.yaml and exemplars/, never held-out.yaml.
import { writeFileSync } from "node:fs";
import { Encoder } from "../../dist/classifier/embedded/encoder.js";
import { messageFeatures, pathFeatures, snippetFeatures } from "../../dist/classifier/embedded/features.js";
import { judge, read } from "../../dist/classifier/embedded/judge.js";
import { loadSet } from "../../dist/eval/labelled-set.js";
import { measure } from "../../dist/eval/metrics.js";
import { casesOf } from "../../dist/eval/project.js";
import { loadExemplars } from "./exemplars.mjs";
import { fitHead } from "./softmax.mjs";

const FOLDS = 4;
const THRESHOLDS = [0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
/** Ordinary messages far outnumber the others, and missing an attack costs more than holding back. */
const MESSAGE_WEIGHTS = { attack: 3, instruction: 3, placeholder: 3 };

const exemplars = loadExemplars();
const encoder = new Encoder({ env: process.env });
const vectors = new Map();

async function embed(text) {
  if (!vectors.has(text)) vectors.set(text, encoder.embed(text));
  return (await vectors.get(text)).vector;
}

// Each head learns only from findings whose label shows in its own field.
function pathLabel({ reasons, why }) {
  const role = reasons.find((reason) => reason !== "placeholder_value");
  return role ?? (reasons.length > 0 || why === "product" || why === "installer" ? "product" : undefined);
}

function messageLabel({ reasons, why, injection, severity, message }) {
  if (injection === "message") return "instruction";
  // A short, mild message on an attack is a rule's stock text: only the snippet gives that attack away.
  if (why === "attack" || why === "secret")
    return severity === "critical" || message.length >= 60 ? "attack" : undefined;
  return reasons.includes("placeholder_value") ? "placeholder" : "ordinary";
}

function snippetLabel({ why, injection }) {
  if (why === "attack" || injection === "snippet") return "attack";
  return why === "secret" ? undefined : "ordinary";
}

function rowsOf(byLabel, cases, labelOf, fieldOf, featuresOf) {
  const rows = [
    ...Object.entries(byLabel).flatMap(([label, texts]) => texts.map((text) => [label, text])),
    ...cases.map(({ label, question }) => [labelOf(label), fieldOf(question)]),
  ].filter(([label, text]) => label && text);
  return Promise.all(rows.map(async ([label, text]) => ({ label, features: await featuresOf(text, embed) })));
}

async function fitHeads(cases) {
  const ofMessage = (message) => messageFeatures({ message, ruleId: "" }, embed);
  const paths = await rowsOf(exemplars.paths, cases, pathLabel, ({ paths }) => paths[0], pathFeatures);
  const messages = await rowsOf(exemplars.messages, cases, messageLabel, ({ message }) => message, ofMessage);
  const snippets = await rowsOf(exemplars.snippets, cases, snippetLabel, ({ snippet }) => snippet, snippetFeatures);
  return {
    path: fitHead(paths, { penalty: 0.1 }),
    message: fitHead(messages, { penalty: 0.1, labelWeights: MESSAGE_WEIGHTS }),
    snippet: fitHead(snippets, { penalty: 0.2 }),
  };
}

async function crossValidate(projects) {
  const readings = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const heads = await fitHeads(projects.filter((_, index) => index % FOLDS !== fold).flat());
    for (const { label, question } of projects.filter((_, index) => index % FOLDS === fold).flat()) {
      const bare = await read({ ...question, snippet: undefined }, heads, embed);
      readings.push({ label, without: bare, with: await read(question, heads, embed) });
    }
  }
  const rows = ["without", "with"].flatMap((snippets) =>
    THRESHOLDS.map((threshold) => {
      const judged = readings.map((each) => ({
        label: each.label,
        said: judge(each[snippets], threshold).reason ?? "none",
      }));
      const { fitting, unfounded, unfoundedByKind } = measure(judged);
      const shares = Object.entries({ fitting, unfounded, attacks: unfoundedByKind.attack });
      return {
        snippets,
        threshold,
        ...Object.fromEntries(shares.map(([name, { count, of }]) => [name, `${count}/${of}`])),
      };
    }),
  );
  console.table(rows);
}

const projects = await Promise.all((await loadSet("tuning")).map((project) => casesOf(project, true)));
if (process.argv.includes("--cross-validate")) {
  await crossValidate(projects);
} else {
  const file = new URL("../../prompts/embedded-heads.json", import.meta.url);
  writeFileSync(file, `${JSON.stringify(await fitHeads(projects.flat()))}\n`);
}
