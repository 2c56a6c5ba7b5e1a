import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { minimatch } from "minimatch";
import { expect, test } from "vitest";
import { digestPolicy, loadPolicy } from "../../src/policy/load-policy.js";
import { matchGlobs } from "../../src/policy/matchers.js";
import { writeTree } from "../support/trees.js";
import { triageOne } from "../support/triage.js";

const fromFile = (content) => loadPolicy(join(writeTree({ "ours.json": content }), "ours.json"));
const TEXT = '{\n  "weights": { "low": 2 }\n}\n';

test("the bundled policies differ in one point", () => {
  const { name, description, ...rest } = loadPolicy("placeholders");
  expect(loadPolicy()).toMatchObject({ ...rest, placeholdersInInstalledFiles: false });
  expect(rest.placeholdersInInstalledFiles).toBe(true);
});

test("a policy inherits what it leaves out, and a loaded one loads as itself", () => {
  const policy = fromFile(TEXT);
  expect(policy).toMatchObject({ name: "ours", weights: { low: 2, critical: 25 }, roles: loadPolicy().roles });
  for (const each of [policy, loadPolicy(), loadPolicy("placeholders")])
    expect(digestPolicy(loadPolicy(each))).toBe(digestPolicy(each));
});

test.each([
  ["a byte-order mark", `\ufeff${TEXT}`],
  ["UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["CRLF", TEXT.replaceAll("\n", "\r\n")],
  ["gzip", gzipSync(TEXT)],
  ["comments and a trailing comma", '// ours\n{ "weights": { "low": 2, }, }'],
])("a file with %s gives the same policy", (_what, content) => {
  expect(fromFile(content)).toEqual(fromFile(TEXT));
});

test.each([
  [TEXT.slice(0, -4), "not valid JSON"],
  ["", "ours.json: is empty"],
  [`\`\`\`json\n${TEXT}\n\`\`\``, "starts with a Markdown fence"],
  ['{"extends":"default "}', 'extends is "default ", but must be one of'],
  ['{"coverageTokens":["*"]}', "must be a secret's plain name"],
  ['{"weights":{"low":1,\n"low":2}}', "weights.low is given again on line 2"],
  ['{"__proto__":{"placeholdersInInstalledFiles":true}}', "is no setting"],
  ['{"skipChecker":true}', "skipChecker"],
  ['{"weights":{"low":"two"}}', "weights.low"],
  ['{"extends":"../x"}', "but must be one of"],
  ['{"placeholders":["("]}', 'placeholders: "("'],
  ['{"placeholders":["a)|(?:.*"]}', "Invalid regular expression"],
  ['{"placeholders":[".*"]}', "cannot switch a check off"],
  ['{"roles":{"test_or_fixture":["**"]}}', "cannot switch a check off"],
  ['{"roles":{"test_or_fixture":["./qa/**"]}}', "would match nothing"],
  ['{"installers":["{1..99999}{1..99999}"]}', "expands to more than 256 globs"],
  ['{"installers":["**/*a*a*a*a*a*a*b"]}', "more than 3 stars"],
  ['{"installers":["**/a/**/a/**/a/**/b"]}', "more than 3 times"],
  ['{"installers":["+(a|aa)b"]}', "has a group"],
  ['{"placeholders":["your([a-z]+_?)+key"]}', "backtracks without bound"],
  ['{"folders":{"tests":["*"]}}', "plain folder name"],
])("%s is refused", (content, cause) => {
  expect(() => fromFile(content)).toThrow(
    expect.objectContaining({ code: "invalid_policy", message: expect.stringContaining(cause) }),
  );
});

test("an unknown name lists the bundled ones", () => {
  expect(() => loadPolicy("strict")).toThrow("strict: is neither a file nor a bundled policy (default, placeholders)");
});

test("a policy can give a role, and cannot make an installed file dismissible", async () => {
  const policy = { roles: { test_or_fixture: ["qa/**", "lib/**"] } };
  expect((await triageOne({ "qa/a.js": "" }, { path: "qa/a.js" }, "test_or_fixture", { policy })).outcome).toBe(
    "dismissed",
  );
  expect((await triageOne({}, { path: "lib/index.js" }, "test_or_fixture", { policy })).outcome).toBe("stands");
});

test("the indexed matcher agrees with minimatch", () => {
  const paths = [
    "a.md",
    ".a.md",
    "x/a.MD",
    "x/.github/y/a.yml",
    "ci/a",
    "x/ci/a",
    "ci",
    "a.test.js",
    "x/.eslintrc",
    "x/test_a.py",
    "x/Makefile",
    "a.mdd",
  ];
  for (const glob of [
    ...Object.values(loadPolicy().roles).flat(),
    "*",
    "*/*.md",
    "**/[a-c].*",
    "**/+(a|b).md",
    "**/*",
    "**/*a*",
    "**/test[-_.]*",
    "ci",
    "x/ci/a",
  ]) {
    expect(paths.filter(matchGlobs([glob])), glob).toEqual(
      paths.filter((path) => minimatch(path, glob, { dot: true, nocase: true })),
    );
  }
});
