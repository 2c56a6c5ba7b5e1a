import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { renderGithubSarif } from "../../src/export/sarif/github.js";
import { forInstalls, triage } from "../../src/index.js";
import { build, randomText } from "../reports/samples.js";
import { PACKAGE, reportOf, voting } from "../support/triage.js";
import { everyFate, resultOf } from "./result.js";
import { sarifFaults } from "./sarif-schema.js";

const LIMITS = { runs: 20, results: 25_000, gzippedBytes: 10_000_000 };

function runsOf(result, options, limits) {
  const log = JSON.parse(renderGithubSarif(result, options, limits));
  expect(sarifFaults(log)).toEqual([]);
  return log.runs;
}
const placeOf = ({ locations: [{ physicalLocation }] }) =>
  `${physicalLocation.artifactLocation.uri}:${physicalLocation.region.startLine}`;
const named = (name, ...findings) => ({ ...build.twokey(...findings), scanner: { name } });

it("holds what is not dismissed and what was reinstated, worst first, and no run for a scanner that never reported", async () => {
  const runs = runsOf(await everyFate());
  expect(runs.map(({ tool }) => tool.driver.name)).toEqual(["house (twokey)"]);
  const rules = ["grave", "grave", "kept", "back", "misnamed", "skipped", "mild"];
  expect(runs[0].results.map(({ ruleId }) => ruleId)).toEqual(rules);
  expect(JSON.stringify(runs)).not.toContain("suppressions");
});

it("follows the chosen installs, and keeps an empty run so that alerts close", async () => {
  const result = await triage({
    artifact: { files: { ...PACKAGE, ".claude-plugin/plugin.json": '{"name":"sample"}' } },
    reports: [reportOf([{ path: "test/a.test.js" }])],
    classifier: voting("test_or_fixture"),
  });
  expect(runsOf(result)).toMatchObject([{ results: [{ ruleId: "R1" }] }]);
  expect(runsOf(forInstalls(result, ["npm"]))).toMatchObject([{ results: [] }]);
});

it("gives every result a file and a line, from the repository's root", async () => {
  const findings = ["/repo/test/größe #1.js", null, "../lib/a.js"].map((path) => ({ ruleId: "kept", path }));
  const [{ results }] = runsOf(await resultOf([build.twokey(...findings)]), { repositoryPath: "./pkg/" });
  expect(results.map(placeOf)).toEqual(["pkg/test/gr%C3%B6%C3%9Fe%20%231.js:3", "(no%20file):1", "(no%20file):1"]);
  expect(results[2].message.text).toBe("Reported at ../lib/a.js. Runs a shell");
});

it("has fingerprints that tell repeats apart, and survive shifted lines and new findings", async () => {
  const printsOf = async (...findings) =>
    runsOf(await resultOf([build.twokey(...findings.map((f) => ({ path: "lib/a.js", ...f })))]))[0].results.map(
      ({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash,
    );
  const before = await printsOf({ line: 1 }, { line: 2 });
  expect(new Set(before).size).toBe(2);
  expect((await printsOf({ ruleId: "new" }, { line: 8 }, { line: 9 })).slice(1)).toEqual(before);
});

it("ranks a rule by its worst finding", async () => {
  const findings = ["low", "critical"].map((severity) => ({ ruleId: "kept", severity }));
  const [{ tool }] = runsOf(await resultOf([build.twokey(...findings)]));
  expect(tool.driver.rules).toMatchObject([{ id: "kept", properties: { "security-severity": "9.5" } }]);
});

it("has one run for each tool, at most 20 and at least one", async () => {
  const kept = { ruleId: "kept" };
  expect(runsOf(await resultOf([named("a", kept), named("A", kept)]))).toMatchObject([{ results: [{}, {}] }]);
  const runs = runsOf(await resultOf(Array.from({ length: 23 }, (_, at) => named(`s${at + 10}`, kept))));
  expect(new Set(runs.map(({ tool }) => tool.driver.name)).size).toBe(20);
  expect(runs[19].results.map(({ ruleId }) => ruleId)).toEqual(["s29/kept", "s30/kept", "s31/kept", "s32/kept"]);
  const failed = { scanner: { name: "a", status: "incomplete" }, findings: [] };
  expect(runsOf(await resultOf([failed]))).toMatchObject([{ tool: { driver: { name: "twokey" } }, results: [] }]);
});

it("leaves the mildest out past the limits on results and on size, and says so", async () => {
  const mild = Array.from({ length: 40 }, (_, at) => ({ severity: "low", message: randomText(`${at}`, 12) }));
  const findings = [...mild, { severity: "critical" }].map((finding) => ({ ...finding, path: "lib/a.js" }));
  const result = await resultOf([build.twokey(...findings)]);
  const [{ results, invocations }] = runsOf(result, {}, { ...LIMITS, results: 2 });
  expect(results.map(({ level }) => level)).toEqual(["error", "note"]);
  expect(invocations[0].toolExecutionNotifications[0].message.text).toMatch(/^39 findings did not fit/);
  const gzippedBytes = gzipSync(renderGithubSarif(result)).length - 200;
  const cut = renderGithubSarif(result, {}, { ...LIMITS, gzippedBytes });
  expect(gzipSync(cut).length).toBeLessThanOrEqual(gzippedBytes);
  expect(JSON.parse(cut).runs[0].results[0].level).toBe("error");
});

it("keeps a scanner's text text, and within GitHub's lengths", async () => {
  const text = `[click](https://example.com) \u202e${"long ".repeat(400)}`;
  const [{ tool, results }] = runsOf(await resultOf([named(text, { ruleId: text, message: text, path: "lib/a.js" })]));
  expect(results[0].message.text).toMatch(/^\\\[click\\\]/);
  expect(results[0].message.text.length).toBeLessThan(1100);
  expect(Math.max(tool.driver.name.length, results[0].ruleId.length)).toBeLessThanOrEqual(255);
  expect(JSON.stringify(results)).not.toContain("\u202e");
});

it("says that GuardDog's match outside the install may hide one inside", async () => {
  const resultAt = (location) =>
    triage({
      artifact: { files: PACKAGE },
      reports: [{ content: JSON.stringify(build.guarddog({ location })) }],
      classifier: voting("test_or_fixture"),
    });
  const result = await resultAt("test/a.test.js:1");
  const [{ results, invocations }] = runsOf(result);
  expect(result.notices).toMatchObject([{ code: "hidden_matches", message: expect.stringContaining("of: R1.") }]);
  expect(results).toEqual([]);
  expect(invocations[0].toolExecutionNotifications).toMatchObject([{ message: { text: result.notices[0].message } }]);
  expect((await resultAt("lib/index.js:1")).notices).toEqual([]);
});
