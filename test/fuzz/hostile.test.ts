import { describe, expect, test } from "vitest";

import { DEFAULT_LIMITS } from "../../src/domain/limits.js";
import { triage } from "../../src/index.js";
import { maskText } from "../../src/redact/mask.js";
import { runTriage } from "../../src/triage/run-triage.js";
import { PACKAGE, reportOf, triageOne, verdictOf, voting } from "../support/triage.js";
import { expectReached, statusOf } from "./expect-reached.js";
import { EXHAUSTING, LONG_LINES, PATTERN_BAIT, PATTERN_PLACES, PATTERNS } from "./hostile-trees.mjs";
import { NAMES } from "./mutate.mjs";

const EXCLUDING = [".npmignore", ".dockerignore", ".mcpbignore", "COPY"];

test.for(Object.keys(PATTERN_PLACES))("no pattern in %s hangs, or leaves out what it does not match", async (place) => {
  for (const [name, pattern] of Object.entries(PATTERNS)) {
    const files = { ...PATTERN_BAIT, ...PATTERN_PLACES[place](pattern) };
    const status = await statusOf(files);
    expect(Object.keys(status), name).toEqual(Object.keys(files).sort());
    if (EXCLUDING.includes(place))
      expect(
        Object.keys(PATTERN_BAIT).map((path) => status[path]),
        name,
      ).not.toContain("outside");
  }
});

test.for(Object.entries(EXHAUSTING))("what is reached through %s is not outside", expectReached);

describe("a very long line", () => {
  test.for(Object.entries(LONG_LINES))("in %s hides nothing", expectReached);

  const PIECES = [
    " ",
    "a",
    "a.",
    "a/",
    "-",
    '"',
    "[a](",
    "npm ",
    "npm run a ",
    "uses: a/",
    "cd a ",
    "key=",
    "://a:",
    "-----BEGIN PRIVATE KEY-----",
  ];
  test.for(PIECES)("of %j hides no publishing command and no token", async (piece) => {
    const line = piece.repeat(100_000 / piece.length);
    const steps = `      - name: ${JSON.stringify(line)}\n      - run: npm publish\n`;
    const files = { ".github/workflows/a.yml": `jobs:\n  a:\n    steps:\n${steps}`, "README.md": line };
    const finding = await triageOne(files, { path: ".github/workflows/a.yml", line: 1 }, "ci_or_editor_config");
    expect(verdictOf(finding)).toMatch(/:reason_mismatch$/);
    const broken = { ...files, ".github/workflows/a.yml": `${line}\nrun: npm publish\n` };
    const unread = await triageOne(broken, { path: ".github/workflows/a.yml", line: 1 }, "ci_or_editor_config");
    expect(verdictOf(unread)).toMatch(/^refused:/);
    const token = `ghp_${"q7Zr2Kx9Lm4V".repeat(3)}`;
    expect(maskText(`${line}\n${token}`)).not.toContain(token);
  });
});

test.for(NAMES)("%s is a name like any other", async (name) => {
  const own = (value) => Object.fromEntries([[name, value]]);
  const manifest = {
    name,
    version: "1.0.0",
    files: [],
    scripts: { prepare: `npm run ${name}`, ...own(`cat docs/${name}`) },
  };
  const files = { "package.json": JSON.stringify(manifest), [`docs/${name}`]: "", [`docs/a/${name}`]: "" };
  const reported = [`docs/${name}`, `docs/a/${name}`].map((path) => ({ ruleId: name, path }));
  const { findings } = await triage({
    sources: [{ name, artifact: { files }, reports: [reportOf(reported, name)] }],
    classifier: voting("documentation_or_example"),
  });
  expect(findings.map(({ checker }) => checker.status)).toEqual(["installed", "outside"]);
});

test("findings on a folder may name ten times as many files as a run may hold", async () => {
  const docs = Object.fromEntries(Array.from({ length: 15 }, (_, i) => [`docs/${i}.md`, ""]));
  const run = (count) =>
    runTriage(
      { artifact: { files: { ...PACKAGE, ...docs } }, reports: [reportOf(Array(count).fill({ path: "." }))] },
      { limits: { ...DEFAULT_LIMITS, files: 30, findings: 30 } },
    );
  expect((await run(15)).result.findings).toHaveLength(15);
  await expect(run(16)).rejects.toMatchObject({ code: "limit_exceeded" });
});

test("many findings that each span a large file are judged by all of it", async () => {
  const text = `${"key = 1\n".repeat(200_000)}ghp_${"q7Zr2Kx9Lm4V".repeat(3)}\n`;
  const spanning = Array(2000).fill({ ruleId: "hardcoded-secret", path: "test/a.js", line: 1, endLine: 199_999 });
  const { findings } = await triage({
    artifact: { files: { ...PACKAGE, "test/a.js": text } },
    reports: [reportOf(spanning)],
    classifier: voting("test_or_fixture"),
  });
  expect(new Set(findings.map(({ code }) => code))).toEqual(new Set(["live_secret"]));
});
