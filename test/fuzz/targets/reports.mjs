import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { asText, at, build, sarifLog } from "../../reports/sample-reports.mjs";
import { mutateBytes, mutateText, mutateValue, PATHS } from "../mutate.mjs";
import { fixtures, npm, SURROUNDINGS } from "../seeds/projects.mjs";
import { assertNoCrash } from "./manifests.mjs";

const TOKEN = `ghp_${"q7Zr2Kx9Lm4V".repeat(3)}`;
export const SECRET_LINES = [
  `const key = process.env.KEY ?? "${TOKEN}";`,
  "API_KEY=your-api-key-here # change it",
  "url: postgres://admin:hunter2hunter2@db.example.com/app?password=a%20b",
  'headers["Authorization"] = "Bearer eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJlc2ln" + \\',
  "-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBgkqhkiG9w0BAQEFAASC\n-----END PRIVATE KEY-----",
  "curl -u me:s3cr3tpassw0rd --token \x1b[31mq7Zr2Kx9Lm4V\x1b[0m",
];

/** Fields that the plain samples leave out. */
const FULLER = {
  twokey: [build.twokey({ snippet: SECRET_LINES[0], endLine: 4 })],
  gitleaks: [build.gitleaks({ Secret: TOKEN, Match: SECRET_LINES[0], Commit: "abc", SymlinkFile: "link" })],
  bandit: [
    build.bandit({
      test_id: "B105",
      issue_text: "Possible hardcoded password: 'a1'",
      code: "3 p = 'a1'\n",
      line_range: [3, 4],
    }),
  ],
  semgrep: [
    {
      ...build.semgrep({
        extra: {
          lines: SECRET_LINES[2],
          metavars: { $A: { abstract_content: TOKEN } },
          metadata: { cwe: ["CWE-798"] },
        },
      }),
      errors: [{ level: "error", message: "a", path: "a" }],
    },
  ],
  capslock: [
    build.capslock({ path: [{ name: "a.F", package: "example.com/app", site: { filename: "a.go", line: "3" } }] }),
  ],
  govulncheck: [
    build.govulncheck({
      trace: [{ module: "a", package: "a", function: "F", position: { filename: "a.go", line: 3 } }],
    }),
  ],
  sarif: [
    sarifLog(
      [
        {
          ruleIndex: 0,
          rule: { index: 0, toolComponent: { index: 0 } },
          message: { id: "a", arguments: [TOKEN] },
          locations: [at("a.py", { uriBaseId: "A", index: 1 }, { startLine: 1, snippet: { text: SECRET_LINES[0] } })],
          relatedLocations: [at("file:///repo/docs/a.md")],
          codeFlows: [{ threadFlows: [{ locations: [{ location: at("link/a.md") }] }] }],
          suppressions: [{ kind: "inSource" }],
        },
      ],
      {
        originalUriBaseIds: { A: { uri: "test/", uriBaseId: "B" }, B: { uri: "file:///repo/" } },
        artifacts: [{ location: { uri: "a.zip" } }, { location: { uri: "a.py" }, parentIndex: 0 }],
        invocations: [
          { executionSuccessful: false, toolExecutionNotifications: [{ level: "error", message: { text: "a" } }] },
        ],
      },
      {
        rules: [
          {
            id: "R1",
            messageStrings: { a: { text: "{0} {{a}}" } },
            properties: { "security-severity": "9.1", tags: ["secret"] },
          },
        ],
      },
    ),
  ],
};

function mutateReport(random, format) {
  const seeds = [build[format]({}), ...(FULLER[format] ?? [])];
  let report = random.pick(seeds);
  for (let edits = 1 + random.below(2); edits > 0; edits--) report = mutateValue(random, report, seeds);
  const text = Array.isArray(report) && format === "govulncheck" ? asText(format, report) : JSON.stringify(report);
  return {
    content: random.chance(0.1) ? mutateText(random, text, SECRET_LINES) : text,
    name: "scan",
    format: random.pick([format, format, undefined]),
  };
}

function encoded(random) {
  const text = `${random.pick(["", "\ufeff", "INFO é\n"])}${mutateReport(random, random.pick(Object.keys(build))).content}`;
  const bytes = Buffer.from(text, random.pick(["utf8", "utf16le", "latin1"]));
  return mutateBytes(random, random.chance(0.1) ? gzipSync(bytes) : bytes);
}

function location(random) {
  const path = () => random.some(3, () => random.pick(PATHS)).join(random.pick(["/", "/", "\\", ""]));
  const maybe = (value) => (random.chance(0.3) ? value : undefined);
  const kind = random.pick(["file", "file", "skill", "go-package", "unreliable"]);
  return {
    location: { path: path(), base: maybe(path()), uri: maybe(true), kind },
    scanRoot: maybe(random.pick(["/repo", path()])),
  };
}

export async function reportTargets(load) {
  const { readReport, maskedReportText, REPORT_FORMATS } = await load("reports/read-report.js");
  const { maskText } = await load("redact/mask.js");
  const { resolveLocation } = await load("artifact/resolve-location.js");
  const { suggestScanRoot } = await load("artifact/suggest-scan-root.js");
  const { triage } = await load("index.js");
  const { resultSchema } = await load("domain/result.js");
  const { EXPORTS } = await load("export/formats.js");
  const files = { ...SURROUNDINGS, "package.json": npm(), "a.zip": "PK" };
  const tree = (await load("artifact/inline.js")).openInline({ files });
  const runs = fixtures("triage");
  assert.ok(Object.keys(build).every((format) => REPORT_FORMATS.includes(format)));

  const resolve = ({ location, scanRoot }) => {
    const found = resolveLocation(tree, location, scanRoot);
    assert.ok(
      found.files.every((path) => tree.indexOf(path) >= 0),
      "only files of the tree",
    );
    if (!found.resolved) suggestScanRoot(tree, [location], scanRoot);
  };
  const makeRun = (random) => {
    if (random.chance(0.6))
      return { artifact: { files }, reports: [mutateReport(random, random.pick(Object.keys(build)))] };
    const seed = random.pick(runs);
    const reports = seed.reports.map((report) => ({ content: JSON.stringify(mutateValue(random, report)) }));
    const texts = Object.entries(seed.files).filter(([, file]) => !file.hex);
    return { ...seed.options, artifact: { files: Object.fromEntries(texts) }, reports };
  };
  const classify = async (questions) => questions.map(({ id }) => ({ id, reason: "test_or_fixture" }));
  const triageAndExport = async (input) => {
    const result = await triage({ ...input, classifier: { id: "scripted", classify } });
    resultSchema.parse(result);
    for (const { outcome, checker } of result.findings) {
      for (const { evidence } of checker.files) assertNoCrash(evidence);
      if (outcome === "dismissed" && !input.policy) assert.equal(checker.status, "outside");
    }
    for (const { render, mediaType } of Object.values(EXPORTS)) {
      const text = render(result);
      if (mediaType.endsWith("json")) JSON.parse(text);
    }
  };
  return [
    ...Object.keys(build).map((format) => ({
      name: `reader ${format}`,
      share: 20,
      make: (random) => mutateReport(random, format),
      run: readReport,
    })),
    { name: "decoding", share: 36, make: encoded, run: maskedReportText },
    {
      name: "masking",
      share: 140,
      make: (random) => mutateText(random, random.pick(SECRET_LINES), SECRET_LINES),
      run: maskText,
    },
    { name: "path resolution", share: 70, make: location, run: resolve },
    { name: "triage and exports", share: 4, make: makeRun, run: triageAndExport },
  ];
}
