import { describe, expect, it } from "vitest";
import { resultOf } from "../export/result.js";
import { build, findingsOf, sarifLog, scanOf } from "./samples.js";

const first = (report) => findingsOf(report)[0];
const statusOf = (report) => scanOf(report).scanner.status;

it("reads gosec's ranges, errors and empty scans", () => {
  expect(first(build.gosec({ line: "3-5" }))).toMatchObject({ line: 3, locations: [{ line: 3, endLine: 5 }] });
  expect(first(build.gosec({ rule_id: "G101" })).secretRule).toBe(true);
  expect(statusOf({ ...build.gosec(), "Golang errors": { "a.go": [{ error: "undefined: x" }] } })).toBe("incomplete");
  expect(statusOf({ Issues: null, Stats: { files: 0, nosec: 0 } })).toBe("not_applicable");
});

it("gives Grype's findings a file only in a scan of a folder", () => {
  const report = build.grype({ vulnerability: { id: "R1", severity: "Negligible" } });
  expect(first(report)).toMatchObject({ severity: "info", about: "dependency", locations: [{ path: "test/a.py" }] });
  for (const type of ["image", "file", undefined]) expect(first({ ...report, source: { type } }).locations).toEqual([]);
  expect(scanOf({ ...report, ignoredMatches: [{}] }).scanner.skipped).toBe(1);
});

describe("npm-audit", () => {
  const url = "https://github.com/advisories/GHSA-aaaa-bbbb-cccc";

  it("gives a package one finding, under its worst advisory", () => {
    const via = [{ source: 1, title: "Slow", severity: "low" }, { url, title: "Runs code", severity: "high" }, "dep"];
    expect(findingsOf(build["npm-audit"]({ via }, { via: ["pad0"] }))).toMatchObject([
      { ruleId: "GHSA-aaaa-bbbb-cccc", message: "pad0: Runs code; Slow; depends on a vulnerable dep" },
      { ruleId: "vulnerable-dependency", about: "dependency", locations: [] },
    ]);
  });

  it("reads npm 6, and a failure", () => {
    const advisories = { 7: { id: 7, module_name: "pad", title: "Slow", severity: "moderate" } };
    expect(first({ advisories, metadata: { vulnerabilities: {} } })).toMatchObject({ ruleId: "7", severity: "medium" });
    expect(statusOf({ error: { code: "ENOLOCK", summary: "No lockfile", detail: "" } })).toBe("incomplete");
  });
});

describe("gitlab", () => {
  it.each([
    [{ file: "a", dependency: { package: {} } }, "content", 1],
    [{ file: "a", dependency: { package: { name: "pad" } } }, "dependency", 1],
    [{ file: "a", image: "app:1", dependency: { package: { name: "pad" } } }, "content", 0],
    [{ file: "a", commit: { sha: "0000000" } }, "content", 1],
    [{ file: "a", commit: { sha: "0a1b2c3" } }, "history", 1],
    [{ hostname: "https://example.com", path: "/test/a.py" }, "content", 0],
  ])("at %j is about %s", (location, about, count) => {
    const finding = first(build.gitlab({ location }));
    expect([finding.about, finding.locations.length]).toEqual([about, count]);
  });

  it("concerns each step of a flow", () => {
    const details = { flow: { type: "code-flows", items: [[{ file_location: { file_name: "lib/a.js" } }]] } };
    expect(first(build.gitlab({ details })).locations.map(({ path }) => path)).toEqual(["test/a.py", "lib/a.js"]);
  });

  it("takes its scanner's name and status", () => {
    const report = build.gitlab();
    const failed = { ...report, scan: { ...report.scan, status: "failure" } };
    expect(scanOf(failed).scanner).toMatchObject({ name: "linter", format: "gitlab", status: "incomplete" });
  });
});

it("reads semgrep without its paths", () => {
  expect(scanOf({ ...build.semgrep({}), paths: undefined }).scanner).toMatchObject({ format: "semgrep" });
});

it("reads trivy's cluster scans and its oldest form, whose paths are not of the tree", () => {
  const { Results } = build.trivy({});
  for (const list of ["Resources", "Vulnerabilities", "Misconfigurations"])
    expect(findingsOf({ ClusterName: "", [list]: [{ Results }] })).toMatchObject([{ ruleId: "R1", locations: [] }]);
  expect(statusOf({ ClusterName: "c", Resources: [{ Name: "web", Error: "no image" }] })).toBe("incomplete");
  expect(findingsOf([{ ...Results[0], Type: "npm" }])).toMatchObject([{ ruleId: "R1", locations: [] }]);
  expect(scanOf("null", "trivy")).toMatchObject({ scanner: { status: "complete" }, findings: [] });
});

describe("one scan sent twice", () => {
  const sarif = (name, ...rules) =>
    sarifLog(
      rules.map((ruleId) => ({ ruleId })),
      {},
      { name },
    );
  const json = build.semgrep({}, {});

  it.each(["Semgrep OSS", "Opengrep OSS"])("by %s counts once in coverage, and keeps its findings", async (name) => {
    const { coverage, notices, counts } = await resultOf([sarif(name, "R1", "R1"), json]);
    expect([coverage, counts.total]).toEqual([{ examined: 1, total: 1 }, 4]);
    expect(notices).toMatchObject([{ code: "repeated_scan", message: expect.stringMatching(/report 1 and report 2/) }]);
  });

  it("is not assumed of other rules, another scanner or the same format", async () => {
    const { coverage, notices } = await resultOf([
      sarif("Semgrep", "R1", "R2"),
      sarif("other", "R1", "R1"),
      json,
      json,
    ]);
    expect([coverage.total, notices]).toEqual([4, []]);
  });
});
