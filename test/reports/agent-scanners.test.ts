import { describe, expect, it } from "vitest";
import { at, build, findingsOf, sarifLog, scanOf } from "./samples.js";

const first = (report) => findingsOf(report)[0];
const places = (report) => first(report).locations.map(({ kind, path }) => `${kind} ${path}`);
const statusOf = (report) => scanOf(report).scanner.status;

describe("skillspector", () => {
  const one = build.skillspector({ code_snippet: "run(x)" });

  it("turns its risk into a score, and keeps its own words", () => {
    expect(scanOf(one).scanner).toMatchObject({ version: "2.9.6", score: one.risk_assessment, scoreValue: 75 });
    expect(first(one)).toMatchObject({ snippet: "run(x)", line: 3, locations: [{ base: "/repo" }] });
  });

  it("concerns every occurrence, and no file of what the skill only links to", () => {
    expect(places(build.skillspector({ occurrences: [{ file: "run.py" }] }))).toEqual([
      "file test/a.py",
      "file run.py",
    ]);
    expect(places(build.skillspector({ source_url: "https://example.com/other" }))).toEqual([]);
    expect(first(build.skillspector({ id: "SC4" })).about).toBe("dependency");
  });

  it("counts what a baseline suppressed", () => {
    expect(findingsOf({ ...one, suppressed: one.issues })).toHaveLength(2);
  });

  it.each([
    [{ execution_successful: false }, "incomplete"],
    [{ analysis_completeness: { is_complete: false } }, "incomplete"],
    [{ metadata: { llm_error: "no key" } }, "incomplete"],
    [{ analysis_completeness: { is_complete: true, ledger_exceptions: [] } }, "complete"],
    [{ issues: [], components: [] }, "not_applicable"],
  ])("with %j is %s", (more, status) => expect(statusOf({ ...one, ...more })).toBe(status));

  it("reads a recursive scan as one, with the worst risk", () => {
    const many = { multi_skill: true, max_risk_score: 70, skills: [one, one, { name: "b", error: "timed out" }] };
    expect(findingsOf(many)).toHaveLength(2);
    expect(scanOf(many).scanner).toMatchObject({
      scoreValue: 30,
      status: "incomplete",
      caveats: ["Left out b: timed out"],
    });
  });

  it("finds the snippet, the skill and the gaps in its SARIF", () => {
    const result = { ruleId: "P1", locations: [at("run.py")], properties: { code_snippet: "run(x)" } };
    const log = (run) => sarifLog([result], run, { name: "skillspector" });
    expect(first(log({}))).toMatchObject({ snippet: "run(x)", locations: [{ kind: "suffix", path: "run.py" }] });
    expect(places(log({ properties: { recursiveSkill: { path: "notes" } } }))).toEqual(["suffix notes/run.py"]);
    const saying = (status) => log({ invocations: [{ properties: { analysisCompleteness: { status } } }] });
    expect(["complete", "partial"].map((status) => statusOf(saying(status)))).toEqual(["complete", "incomplete"]);
  });
});

describe("cisco-mcp-scanner", () => {
  const mcp = build["cisco-mcp-scanner"];
  const [item] = mcp({}).scan_results;

  it("reads the bare list, a list for each configuration, and a prompt's own findings", () => {
    expect(findingsOf([item, item])).toHaveLength(2);
    expect(findingsOf({ "a.json": [], "b.json": [item] })).toHaveLength(1);
    const prompt = {
      prompt_name: "p",
      is_safe: false,
      findings: [{ severity: "LOW", summary: "Odd", analyzer: "LLM" }],
    };
    expect(first([prompt])).toMatchObject({ ruleId: "LLM", severity: "low", message: "p: Odd" });
  });

  it("takes no tool's name for a file", () => {
    expect(places([{ ...item, tool_name: "test/a.py" }])).toEqual([]);
    expect(places(mcp({ source_file: "test/a.py" }))).toEqual(["file test/a.py"]);
  });

  it("keeps a finding that it left rated SAFE, unless the item is safe", () => {
    const [unrated] = mcp({ severity: "SAFE" }).scan_results;
    expect(findingsOf([unrated])).toMatchObject([{ severity: "unknown" }]);
    expect(findingsOf([{ ...unrated, is_safe: true }])).toEqual([]);
  });

  it("tells a failed item from no item", () => {
    expect(statusOf([item, { ...item, status: "failed", findings: {} }])).toBe("incomplete");
    expect(statusOf(mcp())).toBe("not_applicable");
  });
});

describe("snyk-agent-scan", () => {
  const snyk = build["snyk-agent-scan"];
  const scored = (path) => ({ scan_path_responses: [{ path: "/repo/skills", ...path }] });

  it("puts a skill's issue in its folder, and a server's in no file", () => {
    expect(places(snyk({}))).toEqual(["file /repo/test/notes"]);
    for (const reference of [[1, 0], null]) expect(places(snyk({ reference }))).toEqual([]);
  });

  it("does not take a mere listing of tools for a clean scan", () => {
    const servers = [{ name: "notes", server: { type: "stdio" }, signature: { tools: [{ name: "add" }] } }];
    const scannerOf = (labels) => scanOf({ "mcp.json": { path: "mcp.json", servers, issues: [], labels } }).scanner;
    expect([scannerOf([]).status, scannerOf([]).partial]).toEqual(["incomplete", undefined]);
    expect(scannerOf([[{ destructive: 0 }]]).status).toBe("complete");
  });

  it("rates an issue by its code where it has no severity", () => {
    const report = snyk(...["E001", "W001", "X001"].map((code) => ({ code, extra_data: null })));
    expect(findingsOf(report).map(({ severity }) => severity)).toEqual(["high", "medium", "info"]);
    expect(statusOf(report)).toBe("incomplete");
  });

  it("reads scored risks", () => {
    const locations = [{ start: { path: "run.py", line: 2 } }];
    const risks = Object.fromEntries([100, 300, 600, 1000].map((score) => [`r${score}`, { score, locations }]));
    const report = scored({ skill_risks: [{ name: "notes", risk_indexes: { ...risks, none: null } }] });
    expect(findingsOf(report).map(({ severity }) => severity)).toEqual(["low", "medium", "high", "critical"]);
    expect(first(report)).toMatchObject({ ruleId: "r100", line: 2, locations: [{ kind: "suffix", path: "run.py" }] });
  });

  it.each([
    [{ server_risks: [{ name: "a" }] }, "complete"],
    [{ server_risks: [{ name: "a", error: { message: "declined", is_failure: false } }] }, "incomplete"],
    [{ server_risks: [{ name: "a" }], error: { message: "no answer", is_failure: true } }, "incomplete"],
    [{ error: { message: "no such file", is_failure: false } }, "not_applicable"],
  ])("with %j is %s", (path, status) => expect(statusOf(scored(path))).toBe(status));
});

describe("guarddog", () => {
  it("rates only the matches that form a risk, and turns the risk into a score", () => {
    const report = build.guarddog({}, { location: "a:b.py:7" });
    expect(findingsOf(report)).toMatchObject([{ severity: "high" }, { severity: "unknown", path: "a:b.py", line: 7 }]);
    expect(scanOf(report).scanner).toMatchObject({ scoreValue: 75, caveats: [expect.stringContaining("more files")] });
  });

  it("reads rules on metadata", () => {
    const report = { ...build.guarddog(), results: { quiet: null, typosquatting: "Close to another name" } };
    expect(findingsOf(report)).toMatchObject([{ ruleId: "typosquatting", locations: [] }]);
  });

  it("trusts no path inside a download, an archive or a dependency", () => {
    const one = build.guarddog({});
    expect(places(one)).toEqual(["file test/a.py"]);
    for (const more of [{ path: "/tmp/x" }, { package: "app-1.0.whl" }])
      expect(places({ ...one, ...more })).toEqual(["unreliable test/a.py"]);
    expect(first([{ dependency: "pad", result: one }])).toMatchObject({ about: "dependency", locations: [] });
  });

  it("examined nothing when its download failed", () => {
    const { scanner } = scanOf({ package: "app", issues: 0, errors: { "download-package": "404" } });
    expect([scanner.status, scanner.partial]).toEqual(["incomplete", undefined]);
  });
});

it.each([
  ["LLM_CONTEXT_BUDGET_EXCEEDED", "incomplete"],
  ["ARCHIVE_EXTRACTION_FAILED", "incomplete"],
  ["ARCHIVE_NESTED_TOO_DEEP", "incomplete"],
  ["UNICODE_ANALYSIS_INCOMPLETE", "incomplete"],
  ["ARCHIVE_FILE_DETECTED", "complete"],
])("cisco's %s leaves its scan %s, in JSON and in SARIF", (ruleId, status) => {
  expect(statusOf(build["cisco-skill-scanner"]({ rule_id: ruleId }))).toBe(status);
  expect(statusOf(sarifLog([{ ruleId }], {}, { name: "skill-scanner" }))).toBe(status);
});
