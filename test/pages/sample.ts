import { tarOf } from "../support/archives.js";
import { PACKAGE, reportOf } from "../support/triage.js";

export const FILES = {
  ...PACKAGE,
  "package.json": JSON.stringify(
    { name: "sample", version: "1.0.0", files: ["lib"], scripts: { postinstall: "node test/setup.js" } },
    null,
    2,
  ),
  "test/setup.js": "// runs on install\n",
  "docs/faq.md": "Questions.\n",
};

export const archiveOf = (files) => tarOf(Object.entries(files).map(([path, text]) => ({ path, text })));

/** One or two of every outcome under `sampleModel`. */
export const FINDINGS = [
  { ruleId: "weak-hash", severity: "low", message: "MD5 is used", path: "lib/index.js", line: 1 },
  { ruleId: "install-hook", severity: "critical", message: "Runs on install", path: "test/setup.js", line: 1 },
  { ruleId: "eval-use", severity: "critical", message: "Calls eval", path: "test/a.test.js", line: 1 },
  { ruleId: "pipe-to-shell", severity: "medium", message: "Pipes to a shell", path: "docs/setup.md", line: 1 },
  { ruleId: "mistaken", severity: "high", message: "Reads the environment", path: "docs/faq.md", line: 1 },
  { ruleId: "worrying", severity: "high", message: "Opens a socket", path: "test/a.test.js", line: 1 },
  { ruleId: "skipped", severity: "info", message: "Has a long line", path: "docs/faq.md", line: 1 },
];

/** It goes by the path, except for the rules named after what it does with them. */
export function sampleAnswers(questions, rationale = "The path says so.") {
  const reasonFor = ({ ruleId, paths }) => {
    if (ruleId === "worrying") return null;
    return ruleId === "mistaken" || paths[0]?.startsWith("test/") ? "test_or_fixture" : "documentation_or_example";
  };
  return questions
    .filter(({ ruleId }) => ruleId !== "skipped")
    .map((question) => ({ id: question.id, reason: reasonFor(question), rationale }));
}

export const sampleModel = {
  id: "scripted",
  classify: async (questions) => sampleAnswers(questions),
  summarise: async () => ({ text: "An install hook needs a look.", concern: "high" }),
};

export function sampleRun(findings = FINDINGS, more = {}) {
  return {
    artifact: { files: FILES },
    reports: [{ ...reportOf(findings), name: "scan.json" }],
    subject: { name: "sample", version: "1.0.0", provenance: "unattested" },
    ...more,
  };
}

/** Markup that would add an element, and an override that would reverse what follows it. */
export const hostile = (where) => `${where}"'><img src=x id=injected>\u202egpj.exe`;

export const hostileModel = {
  id: hostile("model"),
  classify: async (questions) => sampleAnswers(questions, hostile("rationale")),
  summarise: async () => ({ text: hostile("summary"), concern: "low" }),
};

export function hostileRun() {
  const path = `docs/${hostile("path")}.md`;
  const finding = { message: hostile("message"), snippet: hostile("snippet"), path, line: 1 };
  const findings = [hostile("rule"), "mistaken"].map((ruleId) => ({ ...finding, ruleId }));
  return {
    artifact: { files: { ...FILES, [path]: "Notes.\n" } },
    reports: [{ ...reportOf(findings, hostile("scanner")), name: hostile("report") }],
    subject: { name: hostile("name"), version: hostile("version") },
  };
}

const ENTITIES = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#39;": "'", "&amp;": "&" };
const decode = (text) => text.replace(/&(?:lt|gt|quot|#39|amp);/g, (entity) => ENTITIES[entity]);

/** A page's words, with one space for each run of tags and white space. */
export function textOf(html) {
  const content = html.replace(/<(style|script)\b.*?<\/\1>/gs, "");
  return decode(content.replace(/<[^>]*>/g, " ").replace(/\s+/g, " "));
}

export function sectionOf(html, id) {
  return new RegExp(`<section id="${id}">.*?</section>`, "s").exec(html)?.[0] ?? "";
}

export const linksOf = (html) => [...html.matchAll(/<a [^>]*?href="([^"]*)"/g)].map(([, href]) => decode(href));

export const findingIdsOf = (html) => [...html.matchAll(/ id="finding-([^"]*)"/g)].map(([, id]) => id);
