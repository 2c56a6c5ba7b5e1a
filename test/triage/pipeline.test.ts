import { describe, expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../src/domain/limits.js";
import { triage } from "../../src/index.js";
import { diffRuns } from "../../src/triage/diff.js";
import { replay } from "../../src/triage/replay.js";
import { runTriage } from "../../src/triage/run-triage.js";
import { tarOf } from "../support/archives.js";
import { PACKAGE, reportOf, triageOne, verdictOf, voting } from "../support/triage.js";

const artifact = { files: PACKAGE };
const inTest = { path: "test/a.test.js" };
const classifier = voting("test_or_fixture");

describe("several sources", () => {
  const shipsTests = { files: { ...PACKAGE, "package.json": '{"name":"sample","version":"1.0.0"}' } };
  const sources = [
    { name: "repository", artifact, reports: [reportOf([{ ...inTest, severity: "low" }])], provenance: "unattested" },
    { name: "registry", artifact: shipsTests, reports: [reportOf([{ ...inTest, severity: "critical" }])] },
  ];

  test("each gets its own outcomes and badge, and the worst is the overall one", async () => {
    const result = await triage({ sources, classifier, subject: { name: "a", provenance: "attested" } });
    expect(result.findings.map((each) => [each.source, verdictOf(each), result.scanners[each.scan].source])).toEqual([
      ["repository", "dismissed", "repository"],
      ["registry", "stands:installed", "registry"],
    ]);
    expect(result.sources.map(({ score, provenance }) => [score.badge, provenance])).toEqual([
      ["clean", "unattested"],
      ["flagged", "attested"],
    ]);
    expect(result.score).toMatchObject({ badge: "flagged", composite: 75 });
  });

  test("the limit on findings counts them all", async () => {
    await expect(runTriage({ sources }, { limits: { ...DEFAULT_LIMITS, findings: 1 } })).rejects.toMatchObject({
      code: "limit_exceeded",
    });
  });

  test("the limit on unpacked bytes counts all their archives", async () => {
    const archive = tarOf([{ path: "a", text: "x".repeat(5000) }]);
    const limits = { ...DEFAULT_LIMITS, unpackedBytes: 10_000 };
    const [first, second] = ["a", "b"].map((name) => ({ name, artifact: { archive }, reports: [] }));
    expect((await runTriage({ sources: [first] }, { limits })).sources).toHaveLength(1);
    await expect(runTriage({ sources: [first, second] }, { limits })).rejects.toThrow("the run's other archives");
  });

  test.each([
    [{ sources: [sources[0], sources[0]] }, "two are named repository"],
    [{ sources, artifact }, "artifact: goes inside each of the sources"],
    [{ reports: [] }, "artifact: must be the path"],
    [{ artifact, reports: [], routes: ["gem"] }, "routes.0"],
    [{ artifact, reports: [], scanroot: "/repo" }, "scanroot"],
    [{ artifact, reports: [{ content: {} }] }, "reports.0.content"],
  ])("bad input is named: %#", async (input, cause) => {
    await expect(triage(input)).rejects.toMatchObject({
      code: "invalid_input",
      message: expect.stringContaining(cause),
    });
  });
});

test("an expected scanner that sent nothing is no pass", async () => {
  const result = await triage({
    artifact,
    reports: [reportOf([])],
    scan: { expectedScanners: ["Sample Scanner", "trivy"] },
  });
  expect(result.scanners.map(({ name, status }) => [name, status])).toEqual([
    ["sample-scanner", "complete"],
    ["trivy", "no_report"],
  ]);
  expect([result.coverage, result.score.badge]).toEqual([{ examined: 1, total: 2 }, "caution"]);
});

test("the caller's own score passes through", async () => {
  const { score } = await triage({
    artifact,
    reports: [reportOf([{ severity: "critical" }])],
    scan: { composite: 81.25, badge: "clean" },
  });
  expect(score).toEqual({ composite: 81.25, badge: "clean", supplied: { composite: true, badge: true } });
});

test("a dismissal that rests on narrowed routes is marked", async () => {
  const files = { Dockerfile: "FROM node\nCOPY docs /docs\n" };
  const inDocs = (options) => triageOne(files, { path: "docs/setup.md" }, "documentation_or_example", options);
  expect(await inDocs()).toMatchObject({ outcome: "stands", narrowed: false });
  expect(await inDocs({ routes: ["npm"] })).toMatchObject({ outcome: "dismissed", narrowed: true });
  expect(await triageOne(files, inTest, "test_or_fixture", { routes: ["npm"] })).toMatchObject({
    outcome: "dismissed",
    narrowed: false,
  });
});

test("without a model the checker's answer is still given", async () => {
  const { findings, review } = await triage({ artifact, reports: [reportOf([inTest])] });
  expect(findings[0]).toMatchObject({
    outcome: "not_reviewed",
    code: "no_model",
    checker: { status: "outside", accepts: ["test_or_fixture"] },
  });
  expect(review).toMatchObject({ model: null, calls: 0, failures: [] });
});

test("snippets are shown to the model only on request, and the summary sees only what remains", async () => {
  const shown = [];
  const summarised = [];
  const recording = {
    id: "recording",
    classify: (questions) => {
      shown.push(...questions.map(({ snippet }) => snippet));
      return classifier.classify(questions);
    },
    summarise: async (groups) => {
      summarised.push(groups);
      return { text: "One remains.", concern: "high" };
    },
  };
  const input = {
    artifact,
    classifier: recording,
    reports: [
      reportOf([
        { ...inTest, snippet: "run()" },
        { ruleId: "R2", path: "lib/index.js" },
      ]),
    ],
  };
  await triage(input);
  const { review } = await triage({ ...input, sendSnippets: true });
  expect(shown).toEqual([undefined, "run()"]);
  expect(summarised[0]).toEqual([
    { scanner: "sample-scanner", ruleId: "R2", severity: "high", count: 1, paths: ["lib/index.js"] },
  ]);
  expect(review).toMatchObject({ snippetsSent: true, summary: { text: "One remains.", concern: "high" } });
});

describe("notices", () => {
  test("paths that fail for one cause get one hint", async () => {
    const reports = [
      reportOf(["lib/index.js", "docs/setup.md", "test/a.test.js"].map((path) => ({ path: `/src/app/${path}` }))),
    ];
    const { notices } = await triage({ artifact, reports });
    expect(notices).toEqual([
      { code: "scan_root", source: "artifact", message: expect.stringContaining("--scan-root /src/app would mend 3") },
    ]);
    expect((await triage({ artifact, reports, scanRoot: "/src/app" })).notices).toEqual([]);
  });

  test("a file that only the published archive holds is named", async () => {
    const archive = tarOf([
      { path: "package/package.json", text: PACKAGE["package.json"] },
      { path: "package/m4/host.m4", text: "x" },
    ]);
    const { notices } = await triage({ artifact, reports: [], published: { archive } });
    expect(notices).toMatchObject([{ code: "published_only", message: expect.stringContaining("m4/host.m4") }]);
  });
});

test("a diff survives line shifts and names what changed", async () => {
  const run = (findings) => triage({ artifact, reports: [reportOf(findings)], classifier });
  const before = await run([
    { ...inTest, line: 3, message: "eval on line 3" },
    { ...inTest, ruleId: "gone" },
    { ...inTest, ruleId: "worse" },
  ]);
  const after = await run([
    { ...inTest, ruleId: "new" },
    { ...inTest, line: 9, message: "eval on line 9" },
    { ...inTest, ruleId: "worse", severity: "critical" },
  ]);
  expect(diffRuns(before, after)).toMatchObject({
    new: [{ ruleId: "new" }],
    gone: [{ ruleId: "gone" }],
    changed: [{ after: { ruleId: "worse" }, fields: ["severity"] }],
    unchanged: 1,
  });
});

describe("replay", async () => {
  const reports = [reportOf([{ path: "/repo/test/a.test.js" }, { path: "lib/index.js" }, { path: "docs/setup.md" }])];
  const stored = await triage({
    artifact,
    reports,
    classifier,
    scanRoot: "/repo",
    policy: "placeholders",
    scan: { expectedScanners: ["trivy"], composite: 3 },
  });

  test("finds no difference in an honest result", async () => {
    expect(await replay(stored, { artifact, reports })).toEqual([]);
  });

  test("names an edited outcome", async () => {
    const edited = structuredClone(stored);
    Object.assign(edited.findings[1], { outcome: "dismissed", code: null, classifier: { reason: "test_or_fixture" } });
    expect(await replay(edited, { artifact, reports })).toMatchObject([
      { id: "f2", stored: "dismissed (high)", replayed: "stands:installed (high)" },
    ]);
  });

  test("names a removed finding, and an outcome that another artifact changes", async () => {
    expect(await replay({ ...stored, findings: stored.findings.slice(0, 2) }, { artifact, reports })).toContainEqual(
      expect.objectContaining({ id: "f3", stored: "missing" }),
    );
    const other = { files: { ...PACKAGE, "package.json": '{"name":"a","files":["lib","test"]}' } };
    expect((await replay(stored, { artifact: other, reports })).map(({ id }) => id)).toEqual([
      "counts",
      "f1",
      "install npm:.",
      "f1",
    ]);
  });
});

test.each([
  [{ ruleId: "vulnerable-dependency", path: "test/requirements.txt" }, "stands:dependency"],
  [{ ruleId: "vulnerable-call", path: "test/notes.txt" }, "dismissed"],
  [{ about: "dependency" }, "stands:dependency"],
  [{ ruleId: "CVE-2026-1" }, "stands:no_file"],
])("whether %j concerns a dependency", async (finding, verdict) => {
  const files = { "test/requirements.txt": "a==1\n", "test/notes.txt": "a\n" };
  expect(verdictOf(await triageOne(files, finding, "test_or_fixture"))).toBe(verdict);
});

test("a flaw in an image has no file, even where it is named like the tree's lockfile", async () => {
  const Results = [{ Target: "package-lock.json", Vulnerabilities: [{ VulnerabilityID: "CVE-2026-1" }] }];
  const content = JSON.stringify({ SchemaVersion: 2, ArtifactType: "container_image", Results });
  const { findings } = await triage({ artifact, reports: [{ content }] });
  expect(findings.map(verdictOf)).toEqual(["stands:no_file"]);
});

const semgrepRun = (...errors) => ({ content: JSON.stringify({ results: [], errors, paths: { scanned: ["a.js"] } }) });

test.each([
  ["could not parse one file", { level: "warn", type: "PartialParsing" }, "caution"],
  ["could not parse its rules", { level: "error", type: "Rule parse error" }, "unrated"],
])("the badge when the only scanner %s", async (_what, error, badge) => {
  const { score, scanners } = await triage({ artifact, reports: [semgrepRun(error)] });
  expect([scanners[0].status, score.badge]).toEqual(["incomplete", badge]);
});

test.each([
  [["opengrep", "cisco-ai-skill-scanner"], []],
  [["opengrep", "semgrep"], ["opengrep"]],
])("a report answers for one expected scanner under any of its names: %j", async (expectedScanners, missing) => {
  const reports = [semgrepRun(), reportOf([], "skill-scanner")];
  const { scanners } = await triage({ artifact, reports, scan: { expectedScanners } });
  expect(scanners.filter(({ status }) => status === "no_report").map(({ name }) => name)).toEqual(missing);
});
