import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { triage } from "../../../src/index.js";
import { tarOf } from "../../support/archives.js";
import { writeTree } from "../../support/trees.js";
import { PACKAGE, reportOf } from "../../support/triage.js";

const { content } = reportOf([{ path: "test/a.test.js" }, { path: "lib/index.js" }]);
const cwd = writeTree({
  ...Object.fromEntries(Object.entries(PACKAGE).map(([path, text]) => [`app/${path}`, text])),
  "app.tgz": tarOf(Object.entries(PACKAGE).map(([path, text]) => ({ path: `package/${path}`, text }))),
  "report.json": content,
  "reports/a.json": content,
  "reports/more/b.json.gz": gzipSync(content),
  "loads/package.json": '{"name":"a","version":"1.0.0","files":["lib"],"scripts":{"postinstall":"node setup.js"}}',
  "loads/setup.js": 'require("node:fs").copyFileSync(process.argv[2], "lib/a.js");',
  "mixed/a.json": content,
  "mixed/logs/run.txt": "started",
  "mixed/more/.scan.log": "started",
  "mixed/more/sbom.json": '{"bomFormat":"CycloneDX"}',
  "empty.json": "[]",
  "cut.json": content.slice(0, -20),
  "other.json": '{"hello":1}',
  "policy.json": '{"weights":{"low":-1}}',
  "config/sources.json": JSON.stringify([
    { name: "repository", artifact: "../app", reports: ["../report.json"] },
    { name: "registry", artifact: "../app.tgz", reports: [{ path: "../report.json" }], provenance: "attested" },
  ]),
});

function twokey(line, { input, env } = {}) {
  const args = [resolve("dist/cli/main.js"), "triage", ...line.split(" ")];
  return spawnSync(process.execPath, args, {
    cwd,
    input,
    encoding: "utf8",
    env: { ...process.env, TWOKEY_MODEL: "none", ...env },
  });
}
const resultOf = (line, options) => JSON.parse(twokey(`${line} --format json`, options).stdout);

test("gives the library's result", async () => {
  const input = { artifact: join(cwd, "app"), reports: [{ content, name: "report.json" }], subject: { name: "app" } };
  expect(resultOf("report.json --artifact app")).toEqual(await triage(input));
});

test("reads standard input, a folder of reports and a named format", () => {
  const { counts, scanners } = resultOf("- reports empty.json --input-format empty.json=gitleaks --artifact app", {
    input: content,
  });
  expect([counts.total, scanners.length, scanners[3].name]).toEqual([6, 4, "gitleaks"]);
});

test("takes several sources from a file", () => {
  const { sources } = resultOf("--sources config/sources.json");
  expect(sources.map(({ name, counts, provenance }) => [name, counts.stands, provenance])).toEqual([
    ["repository", 1, undefined],
    ["registry", 2, "attested"],
  ]);
});

test("writes the chosen format and the panel to files", () => {
  expect(twokey("report.json --artifact app --format sarif -o out/a.sarif --panel out/a.html")).toMatchObject({
    status: 0,
    stdout: "",
  });
  expect(JSON.parse(readFileSync(join(cwd, "out/a.sarif"), "utf8")).runs[0].results).toHaveLength(2);
  expect(readFileSync(join(cwd, "out/a.html"), "utf8")).toContain("lib/index.js");
});

test("writes several formats in one run", () => {
  const also = "--also github-sarif=many/a=b.sarif --also csv=many/a.csv --repository-path packages/app";
  expect(resultOf(`report.json --artifact app ${also}`).counts.total).toBe(2);
  expect(readFileSync(join(cwd, "many/a=b.sarif"), "utf8")).toContain('"uri": "packages/app/lib/index.js"');
  expect(readFileSync(join(cwd, "many/a.csv"), "utf8").trim().split("\n")).toHaveLength(3);
});

test("leaves files out of a folder by name, folder or path, but no report that is named itself", () => {
  const patterns = ["*.log", "logs", "more/sbom.json", "report.json"].map((each) => `--exclude-report ${each}`);
  const { sources } = resultOf(`mixed report.json --artifact app ${patterns.join(" ")}`);
  expect(sources[0].settings.reports.map(({ name }) => name)).toEqual([join("mixed", "a.json"), "report.json"]);
});

test("fails loudly, and writes no result, when the JavaScript parser cannot load", () => {
  const env = { NAPI_RS_NATIVE_LIBRARY_PATH: join(cwd, "gone.node") };
  const { status, stdout, stderr } = twokey("report.json --artifact loads", { env });
  expect([status, stdout, stderr]).toEqual([70, "", expect.stringContaining("oxc-parser, cannot load on Node")]);
});

test("a dry run shows what would be sent, and only that", () => {
  const { status, stdout } = twokey(
    "report.json --artifact app --model gemini --base-url http://127.0.0.1:9 --dry-run --no-cache",
  );
  expect([status, stdout]).toEqual([0, expect.stringContaining("test/a.test.js")]);
  expect(stdout).toContain("Findings to review: 1");
});

test.each([
  ["gone.json --artifact app", "gone.json: no such file"],
  ["cut.json --artifact app", "cut.json"],
  ["other.json --artifact app", "other.json"],
  ["report.json --artifact gone", "gone: no such folder or archive"],
  ["report.json --artifact other.json", "other.json: is not a zip"],
  ["report.json", "give --artifact"],
  ["--artifact app", "at least one report"],
  ["report.json --artifact app --policy policy.json", "policy.json: invalid policy: weights.low"],
  ["report.json --artifact app --route gem", "routes"],
  ["report.json --artifact app --format xml", "xml"],
  ["report.json --artifact app --model oracle", "oracle"],
  ["report.json --artifact app -o report.json", "one of the inputs"],
  ["report.json --artifact app -o out.txt --panel out.txt", "the same place as another output"],
  ["report.json --artifact app -o out.txt --also csv=./out.txt", "the same place as another output"],
  ["report.json --artifact app --also csv=-", "the same place as another output"],
  ["report.json --artifact app --also csv=report.json", "one of the inputs"],
  ["report.json --artifact app --also out.csv", "FORMAT=FILE"],
  ["report.json --artifact app --repository-path ../app", "below the repository's root"],
  ["mixed --artifact app", "leave it out with --exclude-report"],
  ["mixed --artifact app --exclude-report *", "all of the folder's files are excluded"],
  ["report.json --artifact app -o app", "is a folder"],
])("%s is bad input", (line, cause) => {
  const { status, stderr } = twokey(line);
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});
