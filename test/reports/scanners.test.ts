import { describe, expect, it } from "vitest";
import { build, findingsOf, githubToken, read, scanOf } from "./samples.js";

const first = (report) => findingsOf(report)[0];
const places = (report) => first(report).locations.map(({ kind, path }) => `${kind} ${path}`);
const cisco = build["cisco-skill-scanner"];
const kit = build["agent-audit-kit"];

describe("cisco-skill-scanner", () => {
  it.each([
    [{}, ["file /repo/test/a.py"]],
    [{ file_path: "SKILL.md" }, ["skill /repo/test/SKILL.md"]],
    [{ file_path: null }, []],
    [{ rule_id: "TOOL_ABUSE_UNDECLARED_NETWORK", file_path: "README.md" }, ["file /repo/test"]],
    [{ rule_id: "SKILL_LOAD_FAILED", file_path: "test" }, ["file /repo/test"]],
    [{ file_path: "/repo/test/README.md", line_number: null }, ["file /repo/test"]],
    [{ file_path: "/repo/test/README.md", line_number: 2 }, ["file /repo/test"]],
    [{ file_path: "repo/test/README.md", line_number: null }, ["file /repo/test"]],
    [{ file_path: "test/README.md", line_number: null }, ["file /repo/test"]],
    [{ file_path: "st/README.md", line_number: null }, ["file /repo/test/st/README.md"]],
    [{ metadata: { files_involved: ["a.py", "b.py"] } }, ["file /repo/test/a.py", "file /repo/test/b.py"]],
  ])("places %j", (finding, expected) => {
    expect(places(cisco(finding))).toEqual(expected);
  });

  it("reads one skill's report, and gives findings across skills no file", () => {
    expect(places(cisco({}).results[0])).toEqual(["file /repo/test/a.py"]);
    const report = { ...cisco(), cross_skill_findings: [{ rule_id: "X", file_path: "docs/SKILL.md" }] };
    expect(first(report)).toMatchObject({ path: "docs/SKILL.md", locations: [] });
  });

  it("keeps its habits in our own format", () => {
    const normalised = (finding) => ({ ...build.twokey(finding), scanner: { name: "cisco-skill-scanner" } });
    expect(places(normalised({ path: "docs/SKILL.md" }))).toEqual(["skill docs/SKILL.md"]);
    expect(places(normalised({ ruleId: "ALLOWED_TOOLS_BASH_VIOLATION", path: "AGENTS.md" }))).toEqual(["file ."]);
    expect(places(build.twokey({ path: "docs/SKILL.md" }))).toEqual(["file docs/SKILL.md"]);
  });
});

it("agent-audit-kit keeps its score and related places", () => {
  expect(scanOf({ ...kit(), score: 55, grade: "D" }).scanner).toMatchObject({
    score: { score: 55, grade: "D" },
    scoreValue: 55,
    durationMs: 12.5,
  });
  expect(places(kit({ relatedLocations: [{ file_path: "lib/b.py" }] }))).toEqual(["file test/a.py", "file lib/b.py"]);
});

it("takes a rule named after an advisory for a dependency only in a list of them", () => {
  const about = (filePath) => first(kit({ ruleId: "AAK-SDK-CVE-2026-1234-001", filePath })).about;
  expect(["uv.lock", "test/a.py"].map(about)).toEqual(["dependency", "content"]);
});

describe("mcptrustchecker", () => {
  it("takes files only from data", () => {
    expect(places(build.mcptrustchecker({ location: { kind: "tool", name: "test/a.py" }, data: {} }))).toEqual([]);
    expect(places(build.mcptrustchecker({ data: { commandFile: "a", evalFile: "b" } }))).toEqual(["file a", "file b"]);
  });

  it("passes its own words through, for each server", () => {
    const extras = {
      toxicFlows: [{ id: "flow-1" }],
      capability: { tags: ["code-exec"] },
      surfaceDigest: "ab12".repeat(16),
    };
    const report = { ...build.mcptrustchecker({}), ...extras };
    const scans = read([report, report]);
    expect(scans.map(({ findings }) => findings.length)).toEqual([1, 1]);
    expect(scans[1].scanner.score).toEqual(report.score);
    expect(scans[1].scanner).toMatchObject({ scoreValue: 88, details: extras, caveats: ["No server was started."] });
  });

  it("says when a rule reached its cap", () => {
    expect(scanOf(build.mcptrustchecker(...Array(10).fill({}))).scanner.caveats[1]).toMatch(/^R1 reached/);
  });
});

it("stated caveats come through whole but for secrets, however long and many", () => {
  const caveats = Array.from({ length: 12 }, (_, index) => `${index}: ${"Not every tool was  seen. ".repeat(20)}`);
  const sent = [...caveats, `It used ${githubToken}`];
  for (const report of [
    { ...build.mcptrustchecker(), coverage: { caveats: sent } },
    { scanner: { name: "house", caveats: sent }, findings: [] },
  ]) {
    expect(scanOf(report).scanner.caveats).toEqual([...caveats, "It used [masked]"]);
  }
});

it("agentshield's rule is its id without the place", () => {
  expect(first(build.agentshield({ id: "open-hook-test/a.py" }))).toMatchObject({
    ruleId: "open-hook",
    locations: [{ base: "/repo" }],
  });
});

it("semgrep's trace counts, and its stand-in for a snippet does not", () => {
  const extra = {
    lines: "requires login",
    dataflow_trace: { taint_source: ["CliLoc", [{ path: "lib/b.py", start: { line: 1 } }, "x"]] },
  };
  expect(places(build.semgrep({ extra }))).toEqual(["file test/a.py", "file lib/b.py"]);
  expect(first(build.semgrep({ extra })).snippet).toBeUndefined();
});

describe("trivy", () => {
  const Results = [
    {
      Target: "package-lock.json",
      Packages: [{ ID: "pad@1", Locations: [{ StartLine: 9 }] }],
      Vulnerabilities: [
        { VulnerabilityID: "V1", PkgID: "pad@1" },
        { VulnerabilityID: "V2", PkgPath: "lib/a.jar" },
      ],
      Misconfigurations: [
        { ID: "M1", Status: "FAIL" },
        { ID: "M2", Status: "PASS" },
        { ID: "M3", Status: "EXCEPTION" },
      ],
      Licenses: [{ Name: "GPL-3.0", PkgName: "pad" }],
      ExperimentalModifiedFindings: [{}],
    },
  ];

  it("reads each list, and counts what is no finding", () => {
    const { scanner, findings } = scanOf({ ...build.trivy(), Results });
    expect(findings.map(({ ruleId, about, path, line }) => [ruleId, about, path, line])).toEqual([
      ["V1", "dependency", "package-lock.json", 9],
      ["V2", "dependency", "lib/a.jar", undefined],
      ["M1", "content", "package-lock.json", undefined],
      ["GPL-3.0", "dependency", "package-lock.json", undefined],
    ]);
    expect(scanner.skipped).toBe(3);
  });

  it("places nothing of an image in the tree", () => {
    expect(first({ ...build.trivy({}), ArtifactType: "container_image" })).toMatchObject({
      path: "test/a.py",
      locations: [],
    });
  });
});

it("osv-scanner gives one finding a problem, and loses none outside a group", () => {
  const report = build["osv-scanner"]({ ids: ["A", "B"], max_severity: "" });
  Object.assign(report.results[0].packages[0], {
    vulnerabilities: [{ id: "A" }, { id: "B", database_specific: { severity: "MODERATE" } }, { id: "C" }],
    license_violations: ["GPL-3.0"],
  });
  expect(findingsOf(report).map(({ ruleId, severity, about }) => `${ruleId} ${severity} ${about}`)).toEqual([
    "A medium dependency",
    "C unknown dependency",
    "license-violation unknown dependency",
  ]);
});

it("govulncheck's trace proves nothing by ending in a test", () => {
  const trace = [{ package: "example.com/pad", function: "Left" }, { position: { filename: "a_test.go", line: 8 } }];
  expect(first(build.govulncheck({ trace }))).toMatchObject({
    message: "Calls example.com/pad.Left: Pads too far",
    path: "a_test.go",
    locations: [],
    about: "dependency",
  });
});

it("capslock names the packages on its path, in old output too", () => {
  const path = [
    { name: "example.com/app.main" },
    { name: "(*example.com/app/lib.Client).Do" },
    { name: "os.Open", package: "os" },
  ];
  expect(first(build.capslock({ capabilityName: undefined, capability: "CAPABILITY_FILES", path }))).toMatchObject({
    ruleId: "FILES",
    locations: [{ kind: "go-package", path: "example.com/app", via: ["example.com/app", "example.com/app/lib", "os"] }],
  });
});

it("gitleaks tells history, and names a link too", () => {
  expect(first(build.gitleaks({ Commit: "abc" })).about).toBe("history");
  expect(places(build.gitleaks({ SymlinkFile: "lib/a.py" }))).toEqual(["file test/a.py", "file lib/a.py"]);
});

it.each([" High. ", "ＨＩＧＨ"])("reads the severity %j, and keeps it as written", (severity) => {
  expect(first(build.twokey({ severity, about: "History" }))).toMatchObject({
    severity: "high",
    rawSeverity: severity,
    about: "history",
  });
});

it("bandit's location covers the whole statement", () => {
  expect(first(build.bandit({ line_range: [2, 3, 4] }))).toMatchObject({
    line: 3,
    locations: [{ line: 2, endLine: 4 }],
  });
});

it.each([
  ["hardcoded-secret", "", true],
  ["HardcodedApiKey", "", true],
  ["R1", "Possible hardcoded password", true],
  ["R1", "Call to eval: hardcoded password", false],
  ["password-logged", "", false],
  ["tokenizer-overflow", "", false],
  ["command-injection", "", false],
])("tells whether the rule %s with %j detects secrets", (ruleId, message, expected) => {
  expect(first(build.twokey({ ruleId, message })).secretRule).toBe(expected);
});

it.each([
  [
    "incomplete",
    { ...cisco(), summary: { total_skills_scanned: 1, skills_skipped: [{ skill: "a", reason: "too big" }] } },
  ],
  ["incomplete", { ...cisco().results[0], analyzers_failed: [{ analyzer: "llm" }] }],
  ["incomplete", cisco({ rule_id: "LOW_ANALYZABILITY" })],
  ["not_applicable", { ...cisco(), results: [] }],
  ["incomplete", kit({ ruleId: "AAK-INTERNAL-SCANNER-FAIL", filePath: "<scanner>" })],
  ["incomplete", { ...kit(), summary: { total: 1, info: 1 } }],
  ["complete", { ...kit(), summary: { total: 1, info: 1, complete: true } }],
  ["incomplete", { ...kit(), summary: { complete: false } }],
  ["not_applicable", { ...kit(), summary: { filesScanned: 0 } }],
  ["not_applicable", { ...build.mcptrustchecker(), coverage: { level: "empty" } }],
  ["not_applicable", { ...build.agentshield(), summary: { filesScanned: 0 } }],
  ["incomplete", { ...build.semgrep(), errors: [{ level: "warn", type: ["PartialParsing", []], path: "a.go" }] }],
  ["incomplete", { ...build.semgrep(), skipped_rules: [{}] }],
  ["not_applicable", { ...build.semgrep(), paths: { scanned: [] } }],
  ["incomplete", { ...build.bandit(), errors: [{ filename: "a.py", reason: "syntax error" }] }],
  ["not_applicable", { ...build.bandit(), metrics: { _totals: { loc: 0 } } }],
  ["incomplete", build.govulncheck().slice(0, 1)],
  ["complete", { ...build.trivy(), Results: undefined }],
  ["incomplete", { scanner: { name: "house", status: "Incomplete" }, findings: [] }],
])("tells a run that is %s (%#)", (status, report) => {
  expect(scanOf(report).scanner.status).toBe(status);
});
