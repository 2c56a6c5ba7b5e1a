import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { renderStandalonePanel } from "../../src/pages/standalone.js";
import { runTriage } from "../../src/triage/run-triage.js";
import { reportOf } from "../support/triage.js";
import {
  archiveOf,
  FILES,
  FINDINGS,
  findingIdsOf,
  hostileModel,
  hostileRun,
  linksOf,
  sampleModel,
  sampleRun,
  sectionOf,
  textOf,
} from "./sample.js";

async function panelOf(input, classifier = sampleModel) {
  const { result, sources } = await runTriage({ classifier: classifier ?? undefined, ...input });
  const manifests = Object.fromEntries(sources.map(({ name, manifest }) => [name, manifest]));
  const reports = (input.reports ?? []).map(({ name = "report", content }) => ({
    source: "artifact",
    name,
    text: content,
  }));
  const html = renderStandalonePanel({ result, manifests, reports });
  return { result, html, text: textOf(html), section: (id) => textOf(sectionOf(html, id)) };
}

describe("a run with every outcome", async () => {
  const { result, html, text, section } = await panelOf(sampleRun());

  test("starts with the raw badge, the criticals and what is left", () => {
    expect(text).toContain(
      `Raw scan Flagged ${result.score.composite} / 100 The review did not move the badge or the score.`,
    );
    expect(text).toContain("Criticals 2 1 in installed files 1 among the dismissals");
    expect(text).toContain(
      "Left to look at 5 of 7 findings 1 critical 2 high 1 low 1 info Start with install-hook test/setup.js:1",
    );
    expect(text).toContain(
      "1 of 1 scanner examined this artifact Unattested: this artifact was crawled. That is no mark",
    );
  });

  test("has a bar and a table that add up", () => {
    const [bar, label] = /<svg class="bar" role="img" aria-label="([^"]*)".*?<\/svg>/.exec(html);
    expect(label).toBe("2 stands, 1 upheld, 1 refused, 1 not reviewed, 2 dismissed");
    const widths = [...bar.matchAll(/width="([\d.]+)%"/g)].map(([, width]) => Number(width));
    expect(widths.reduce((sum, width) => sum + width)).toBeCloseTo(100, 1);
    expect(text).toContain("Dismissed Both keys turned 1 – 1 – – 2 29% All 2 2 1 1 1 7 100%");
  });

  test("lists each finding once, under its outcome, worst first", () => {
    expect(findingIdsOf(html)).toHaveLength(7);
    for (const { id, outcome } of result.findings) expect(findingIdsOf(sectionOf(html, outcome))).toContain(id);
    expect(section("stands")).toMatch(/Critical install-hook .* Low weak-hash/);
    expect(section("dismissed")).toContain(
      "Test or fixture 1 The match is in a test, benchmark or fixture. 1 critical",
    );
    expect(section("dismissed")).toContain("1 file, reported by sample-scanner docs/setup.md");
    expect(section("not_reviewed")).toMatch(/not the same as clean.* Invalid answer/);
  });

  test("shows both keys, down to the manifest's line", () => {
    expect(section("refused")).toMatch(
      /Key 1 · Model Turned Test or fixture The path says so. Key 2 · Checker Refused Reason mismatch/,
    );
    expect(section("stands")).toMatch(/Not asked .* Installed test\/setup.js .*package.json:8/);
  });

  test("marks the summary as the model's own", () => {
    expect(text).toContain("An install hook needs a look. Concern: high The review's own scale.");
    expect(text).toContain("The model, scripted , saw findings, not code. No snippets were sent.");
  });

  test("counts findings in the tree", () => {
    expect(section("files")).toContain("docs/ 3 findings, 2 left Outside");
    expect(section("files")).toContain("Targets counted 1 npm the root sample");
  });

  test("links only to itself, and its policy allows only its own style and script", () => {
    for (const link of linksOf(html)) expect(html).toContain(` id="${link.slice(1)}"`);
    for (const [, , source] of html.matchAll(/<(style|script)[^>]*>(.*?)<\/\1>/gs)) {
      expect(html).toContain(`sha256-${createHash("sha256").update(source).digest("base64")}`);
    }
    expect(html).toContain('content="default-src &#39;none&#39;;');
  });
});

test("holds every finding and file, however many", async () => {
  const many = Array.from({ length: 400 }, (_, n) => ({ ruleId: `rule-${n % 30}`, path: `docs/deep/er/${n}.md` }));
  const files = { ...FILES, ...Object.fromEntries(many.map(({ path }) => [path, "Text.\n"])) };
  const { html, section } = await panelOf(sampleRun(many, { artifact: { files } }));
  expect(new Set(findingIdsOf(html)).size).toBe(400);
  expect(section("files").match(/ \d+\.md /g)).toHaveLength(400);
});

test("shows markup and overrides as text", async () => {
  const { html, text } = await panelOf(hostileRun(), hostileModel);
  expect(html).not.toContain("<img");
  expect(text).not.toContain("\u202e");
  for (const where of ["path", "message", "snippet", "rule", "scanner", "report", "name", "version", "model"]) {
    expect(text).toContain(`${where}"'><img src=x id=injected>⟨U+202E⟩gpj.exe`);
  }
  // The review has already taken control characters out of the model's words.
  for (const where of ["rationale", "summary"]) expect(text).toContain(`${where}"'><img src=x id=injected>`);
});

test("warns when sources differ", async () => {
  const sources = [
    { name: "github", artifact: { files: FILES }, reports: [reportOf(FINDINGS)], provenance: "unattested" },
    { name: "npm", artifact: { files: FILES }, reports: [reportOf([])], provenance: "attested" },
  ];
  const { text } = await panelOf({ sources });
  expect(text).toContain("Runs on install github Installed");
  expect(text).toContain("Raw scan, worst of 2 sources Flagged");
  expect(text).toMatch(/The sources' badges differ.* github Flagged unattested .* npm Clean attested 100/);
});

test("says that no model was asked, and that a missing scanner is no pass", async () => {
  const { text } = await panelOf(
    sampleRun(FINDINGS, { scan: { expectedScanners: ["trivy"], status: "halted" } }),
    null,
  );
  expect(text).toContain("No model was asked, so nothing could be dismissed.");
  expect(text).toContain("5 findings were not reviewed.");
  expect(text).toContain("The scan was halted.");
  expect(text).toMatch(
    /1 of 2 scanners examined this artifact in full. A scanner that did not is no pass.* trivy – No report/,
  );
});

test("shows a model's failure, and that snippets were sent", async () => {
  const broken = { id: "broken", classify: () => Promise.reject(new Error("out of order")) };
  const { text } = await panelOf(sampleRun(FINDINGS, { sendSnippets: true }), broken);
  expect(text).toContain("The model failed on 5 findings.");
  expect(text).toContain("It was also sent the scanners' snippets, with secrets masked. It gave no summary.");
});

test("marks a dismissal that narrowing made", async () => {
  const files = { ...FILES, "other/package.json": '{"name":"other","version":"1.0.0"}', "other/docs/a.md": "" };
  const { text, section } = await panelOf(
    sampleRun([{ path: "other/docs/a.md" }], { artifact: { files }, targets: ["."] }),
  );
  expect(text).toContain("1 dismissal depends on narrowing.");
  expect(section("dismissed")).toContain("This dismissal holds only for the chosen installs");
  expect(section("files")).toMatch(/Packages left out .* other Narrowed/);
});

test("lists the files that only the published archive holds", async () => {
  const archive = archiveOf({ "package/package.json": FILES["package.json"], "package/lib/extra.js": "extra();\n" });
  const { section } = await panelOf(sampleRun(FINDINGS, { published: { archive, name: "sample.tgz" } }));
  expect(section("files")).toMatch(/Only in the published archive 1 .* lib\/extra.js/);
});

describe("mcptrustchecker", () => {
  const reportWith = (parts) => {
    const content = JSON.stringify({ tool: { name: "mcptrustchecker", version: "1.13.0" }, findings: [], ...parts });
    return sampleRun([], { reports: [{ content }] });
  };

  test("shows its score vector, capabilities, flows and caveats", async () => {
    const { section } = await panelOf(
      reportWith({
        score: { score: 91, grade: "A", vector: [{ label: "wide reach", level: "high", appliedPenalty: 9 }] },
        capability: { level: "high", reasons: ["runs commands"] },
        capabilities: [
          { tool: "run", tags: ["code-exec"] },
          { tool: "ping", tags: [] },
        ],
        toxicFlows: [
          {
            severity: "medium",
            description: "Mail can run a command.",
            untrustedInput: ["inbox"],
            externalSink: ["run"],
          },
        ],
        coverage: { level: "source", caveats: ["No server was started."] },
      }),
    );
    expect(section("scanners")).toContain("Score 91 Grade A Score vector Term Level Penalty wide reach high 9");
    expect(section("scanners")).toContain("Caveats No server was started.");
    expect(section("scanners")).toContain("code-exec: 1 of 2 tools run");
    expect(section("scanners")).toContain("Mail can run a command. Untrusted input inbox External sink run");
  });

  test("shows parts of another shape only as JSON", async () => {
    const odd = { isEscaped: true, toString: "<img>" };
    const { html, section } = await panelOf(
      reportWith({
        score: { score: 50, grade: odd, vector: [{ label: odd }] },
        capability: 3,
        capabilities: [null],
        toxicFlows: odd,
      }),
    );
    expect(html).not.toMatch(/<img|\[object/);
    expect(section("scanners")).toContain('"toString": "<img>"');
  });
});

describe("a run in which every finding stands", async () => {
  const standing = (ruleId, severity) => ({ ruleId, severity, path: "lib/index.js" });
  const { text, section } = await panelOf(
    sampleRun([standing("rare", "high"), standing("common", "high"), standing("common", "low")]),
    { id: "scripted", classify: sampleModel.classify },
  );

  test("starts with the rule that is listed first", () => {
    expect(text).toContain("Start with common");
    expect(section("stands")).toMatch(/High common .* High rare/);
  });

  test("does not pass off a group's mild findings as its worst", () => {
    expect(section("stands")).toContain("2 findings, 1 high");
  });

  test("does not say that the model saw findings", () => {
    expect(text).toContain("The model, scripted , was asked nothing in this run.");
  });
});
