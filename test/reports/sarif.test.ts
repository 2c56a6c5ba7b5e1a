import { describe, expect, it } from "vitest";
import { at, build, findingsOf, read, sarifLog, scanOf } from "./samples.js";

const one = (result, run = {}, driver = {}) => findingsOf(sarifLog([{ ruleId: "R1", ...result }], run, driver))[0];
const places = (result, run?, driver?) => one(result, run, driver).locations.map(({ kind, path }) => `${kind} ${path}`);

describe("severity", () => {
  const noted = { rules: [{ id: "R1", defaultConfiguration: { level: "note" } }] };
  const overridden = {
    invocations: [{ ruleConfigurationOverrides: [{ descriptor: { index: 0 }, configuration: { level: "error" } }] }],
  };
  const scored = (score) => ({ properties: { "security-severity": score } });

  it.each([
    ["the standard's default", {}, {}, {}, "medium warning"],
    ["the rule's default", {}, {}, noted, "low note"],
    ["the parent rule's default", { ruleId: "R1/b" }, {}, noted, "low note"],
    ["the invocation's override", {}, overridden, noted, "high error"],
    ["its own level", { level: "warning" }, overridden, noted, "medium warning"],
    ["none for an undecided kind", { kind: "review" }, {}, noted, "info none"],
    ["the rule's score", { level: "warning" }, {}, { rules: [{ id: "R1", ...scored("9.0") }] }, "critical 9.0"],
    ["its own score", scored(3.9), {}, { rules: [{ id: "R1", ...scored("9.0") }] }, "low 3.9"],
    ["the level when the score is 0", { level: "error", ...scored("0.0") }, {}, {}, "high error"],
    ["cisco's word", { level: "error", properties: { severity: "CRITICAL" } }, {}, {}, "critical CRITICAL"],
    ["agent-audit-kit's info", scored("0.5"), {}, { name: "AgentAuditKit" }, "info 0.5"],
    ["nothing for gitleaks", {}, {}, { name: "Gitleaks" }, "unknown null"],
  ])("takes %s", (_, result, run, driver, expected) => {
    const { severity, rawSeverity } = one(result, run, driver);
    expect(`${severity} ${rawSeverity}`).toBe(expected);
  });
});

it("finds a rule by index, guid or extension", () => {
  const tool = {
    driver: { name: "linter", rules: [{ id: "own", guid: "g" }] },
    extensions: [{ name: "pack", rules: [{ id: "packed", defaultConfiguration: { level: "error" } }] }],
  };
  const results = [
    { ruleIndex: 0 },
    { rule: { guid: "g" } },
    { rule: { index: 0, toolComponent: { index: 0 } } },
    { rule: { index: 0, toolComponent: { name: "pack" } } },
    { ruleId: "packed", ruleIndex: -1 },
  ];
  expect(findingsOf(sarifLog(results, { tool })).map(({ ruleId, severity }) => `${ruleId} ${severity}`)).toEqual([
    "own medium",
    "own medium",
    "packed high",
    "packed high",
    "packed high",
  ]);
});

it("fills a message's arguments once", () => {
  const rules = [{ id: "R1", messageStrings: { used: { text: "{0} meets {1} in {{braces}} and {2}" } } }];
  expect(one({ message: { id: "used", arguments: ["{1}", "b"] } }, {}, { rules }).message).toBe(
    "{1} meets b in {braces} and {2}",
  );
});

describe("locations", () => {
  const originalUriBaseIds = {
    TOP: { uri: "file:///repo/" },
    LIB: { uri: "lib", uriBaseId: "TOP" },
    LOOP: { uri: "a/", uriBaseId: "LOOP" },
  };

  it.each([
    ["LIB", "file file:///repo/lib/a.js"],
    ["%SRCROOT%", "file a.js"],
    ["BINROOT", "unreliable a.js"],
    ["LOOP", "unreliable a.js"],
  ])("follows the base %s", (uriBaseId, expected) => {
    expect(places({ locations: [at("a.js", { uriBaseId })] }, { originalUriBaseIds })).toEqual([expected]);
  });

  it("follows an artifact's index, and a member to its archive", () => {
    const artifacts = [
      { location: { uri: "a.zip", uriBaseId: "LIB" } },
      { location: { uri: "/test/x.js" }, parentIndex: 0 },
    ];
    const indexed = (index) => ({ locations: [{ physicalLocation: { artifactLocation: { index } } }] });
    expect(places(indexed(0), { artifacts, originalUriBaseIds })).toEqual(["file file:///repo/lib/a.zip"]);
    expect(places(indexed(1), { artifacts, originalUriBaseIds })).toEqual(["file file:///repo/lib/a.zip!/test/x.js"]);
    expect(places(indexed(7), { artifacts })).toEqual(["unreliable (no file)"]);
  });

  it("takes related places, flow steps and stack frames too", () => {
    const result = {
      locations: [at("own"), at("second")],
      relatedLocations: [at("related")],
      codeFlows: [{ threadFlows: [{ locations: [{ location: at("step") }, { index: 0 }] }] }],
      stacks: [{ frames: [{ location: at("frame") }] }],
    };
    const found = one(result, { threadFlowLocations: [{ location: at("shared") }] }).locations;
    expect(found.map(({ path }) => path)).toEqual(["own", "second", "related", "step", "shared", "frame"]);
  });

  it("lets no related file stand in for a result that has none of its own", () => {
    const logical = { logicalLocations: [{ name: "main" }] };
    expect(places({ locations: [logical], relatedLocations: [at("test/a.js")] })).toEqual([]);
    expect(places({ locations: [at("test/a.js"), logical] })).toEqual(["file test/a.js", "unreliable (no file)"]);
  });

  it("knows the habits of cisco, Trivy and gitleaks", () => {
    const result = { locations: [at("a.js", { uriBaseId: "ROOTPATH" })] };
    const rootPath = { originalUriBaseIds: { ROOTPATH: { uri: "file:///" } } };
    expect(places(result, {}, { name: "skill-scanner" })).toEqual(["unreliable a.js"]);
    expect(places(result, rootPath, { name: "Trivy" })).toEqual(["file a.js"]);
    expect(places(result, { properties: { imageName: "app:1" } }, { name: "Trivy" })).toEqual([]);
    expect(one({ partialFingerprints: { commitSha: "abc" } }).about).toBe("history");
    expect(one({ ruleId: "GHSA-aaaa-bbbb-cccc", locations: [at("a.js")] }).about).toBe("dependency");
  });
});

it("counts what is no finding, and keeps what is suppressed", () => {
  const { scanner, findings } = scanOf(
    build.sarif(
      { kind: "pass" },
      { kind: "notApplicable" },
      { kind: "informational" },
      { baselineState: "absent" },
      { kind: "open" },
      { suppressions: [{ kind: "inSource" }] },
    ),
  );
  expect(findings).toHaveLength(2);
  expect(scanner).toMatchObject({
    skipped: 4,
    caveats: [expect.stringMatching(/^4 results/), expect.stringMatching(/^1 finding .* suppressed/)],
  });
});

it("reads each run as a scanner", () => {
  const timed = { invocations: [{ startTimeUtc: "2026-01-01T00:00:00Z", endTimeUtc: "2026-01-01T00:00:02Z" }] };
  const runs = [sarifLog([{}], timed, { version: "3" }), sarifLog([], {}, { name: "Semgrep OSS" })].flatMap(
    (log) => log.runs,
  );
  expect(read({ version: "2.1.0", runs }).map(({ scanner }) => scanner)).toMatchObject([
    { name: "linter", version: "3", durationMs: 2000 },
    { name: "semgrep", version: null, durationMs: null },
  ]);
});

const notifying = (notification) => ({
  invocations: [{ executionSuccessful: true, toolExecutionNotifications: [notification] }],
});
const crash = { notifications: [{ id: "N1", defaultConfiguration: { level: "error" } }] };

it.each([
  [{ version: "2.1.0", runs: null }, "incomplete"],
  [{ version: "2.1.0", runs: [] }, "not_applicable"],
  [sarifLog(undefined), "incomplete"],
  [sarifLog([], { invocations: [{ executionSuccessful: false }] }), "incomplete"],
  [sarifLog([], notifying({ level: "error" })), "incomplete"],
  [sarifLog([], notifying({ descriptor: { id: "N1" } }), crash), "incomplete"],
  [sarifLog([], { externalPropertyFileReferences: { results: [{}] } }), "incomplete"],
  [sarifLog([], notifying({ level: "warning" })), "complete"],
])("tells a run's status (%#)", (log, status) => {
  expect(scanOf(log).scanner.status).toBe(status);
});
