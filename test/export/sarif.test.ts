import { expect, it } from "vitest";
import { renderSarif } from "../../src/export/sarif/log.js";
import { at, build, findingsOf, githubToken, sarifLog } from "../reports/samples.js";
import { everyFate, resultOf, saying } from "./result.js";
import { sarifFaults } from "./sarif-schema.js";

function validLog(result) {
  const log = JSON.parse(renderSarif(result));
  expect(sarifFaults(log)).toEqual([]);
  return log;
}

it("is valid for every format that comes in, and for odd text", async () => {
  const result = await resultOf(Object.values(build).map((make) => make({}, {})));
  expect(validLog(result).runs.map(({ results }) => results.length)).toEqual(Object.keys(build).map(() => 2));
  validLog(await saying("a b%\\\ud800"));
});

it("keeps every level, and suppresses only what is dismissed", async () => {
  const [run, missing] = validLog(await everyFate()).runs;
  expect(
    run.results.map(({ ruleId, level, suppressions }) => [ruleId, level, suppressions?.[0].status].join(" ").trim()),
  ).toEqual([
    "mild note",
    "grave error",
    "grave error",
    "kept error",
    "gone error accepted",
    "narrow error accepted",
    "back error rejected",
    "misnamed error",
    "skipped error",
  ]);
  expect(run.results[4].suppressions).toMatchObject([
    {
      kind: "external",
      justification: expect.stringMatching(
        /^Key 1, the model scripted, named test_or_fixture. Key 2, the checker, agreed: test\/a.py/,
      ),
    },
  ]);
  expect(run.results[5].suppressions[0].justification).toContain("narrowed");
  expect(missing.invocations[0].executionSuccessful).toBe(false);
  expect(missing.results).toBeUndefined();
});

it("reads back with the same severities and places", async () => {
  const severities = ["critical", "high", "medium", "low", "info", "unknown"];
  const result = await resultOf([
    build.twokey(...severities.map((severity) => ({ severity, path: "test/größe #1.js" }))),
  ]);
  const log = validLog(result);
  expect(findingsOf(log).map(({ severity }) => severity)).toEqual(severities);
  expect((await resultOf([log])).findings[0]).toMatchObject({ files: ["test/größe #1.js"], line: 3 });
});

it("loses nothing of SARIF that came in but its secrets", async () => {
  const message = { text: "Runs a shell" };
  const results = [
    { ruleId: "R1", kind: "pass", message },
    {
      ruleIndex: 0,
      message,
      locations: [at("a.py", { uriBaseId: "T" })],
      suppressions: [{ kind: "inSource" }],
      properties: { a: 1 },
    },
    { ruleId: "R1", baselineState: "absent", message },
    { ruleId: "R1", level: "note", message: { text: `Sends ${githubToken}` }, locations: [at("lib/a.js")] },
  ];
  const run = {
    originalUriBaseIds: { T: { uri: "file:///repo/test/" } },
    columnKind: "utf16CodeUnits",
    properties: { b: 2 },
  };
  const given = { ...sarifLog(results, run, { rules: [{ id: "R1" }] }), properties: { c: 3 } };
  const log = validLog(await resultOf([given]));
  expect(log.runs[0].results[1].suppressions.pop().kind).toBe("external");
  expect(log).toMatchObject(JSON.parse(JSON.stringify(given).replace(githubToken, "[masked]")));
});

it("mends what breaks the schema, and keeps the original beside it", async () => {
  const fixes = [{ description: { text: "Remove it" } }];
  const given = build.sarif({
    level: "ERROR",
    fixes,
    locations: [at("test\\a b.py", {}, { startLine: "3", endLine: 0 })],
  });
  const [result] = validLog(await resultOf([given])).runs[0].results;
  expect(result).toMatchObject({ level: "error", properties: { original: { level: "ERROR", fixes } } });
  expect(result.locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: "test/a%20b.py", properties: { original: { uri: "test\\a b.py" } } },
    region: { startLine: 3, properties: { original: { startLine: "3", endLine: 0 } } },
  });
});
