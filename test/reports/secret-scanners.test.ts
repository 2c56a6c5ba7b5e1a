import { describe, expect, it } from "vitest";
import { forInstalls, triage } from "../../src/index.js";
import { maskedReportText } from "../../src/reports/read-report.js";
import { PACKAGE, verdictOf, voting } from "../support/triage.js";
import { at, build, findingsOf, read, sarifLog, scanOf } from "./samples.js";

const inFile = (file, source = "Filesystem", more = {}) => ({ Data: { [source]: { file, line: 1, ...more } } });
const oldLeak = (more) => [{ rule: "Key", offender: "x", line: "x", file: "test/a.py", lineNumber: 3, ...more }];

describe("a verified secret", () => {
  const line = 'api_key = "YOUR_API_KEY"\n';
  const plugin = { ".claude-plugin/plugin.json": '{"name":"sample"}' };
  const REPORTS = {
    trufflehog: (file, Verified) => build.trufflehog({ SourceMetadata: inFile(file), Verified }),
    "detect-secrets": (file, is_verified) => ({
      plugins_used: [],
      results: { [file]: [{ type: "Key", line_number: 1, is_verified }] },
    }),
    semgrep: (path, works) =>
      build.semgrep({
        check_id: "api-key",
        path,
        start: { line: 1 },
        end: { line: 1 },
        extra: { validation_state: works ? "CONFIRMED_VALID" : "NO_VALIDATOR" },
      }),
    twokey: (path, verified) => build.twokey({ path, line: 1, secretRule: true, verified }),
  };
  const run = (reports, reason, files = {}, options = {}) =>
    triage({
      artifact: { files: { ...PACKAGE, "test/a.py": line, "test/b.py": line, "lib/a.py": line, ...files } },
      reports: reports.map((report) => ({ content: JSON.stringify(report) })),
      classifier: voting(reason),
      ...options,
    });

  describe.each(Object.keys(REPORTS))("from %s", (format) => {
    it.each([
      ["test/a.py", "test_or_fixture", "default", {}],
      ["test/a.py", "placeholder_value", "default", {}],
      ["lib/a.py", "placeholder_value", "placeholders", {}],
      ["test/a.py", "test_or_fixture", "default", plugin],
    ])("in %s is not dismissed as %s under %s, as an unverified one is", async (path, reason, policy, files) => {
      for (const works of [false, true]) {
        const result = await run([REPORTS[format](path, works)], reason, files, { policy });
        expect(forInstalls(result, ["npm"]).counts.dismissed).toBe(works ? 0 : 1);
        if (works) expect([result, ...result.installs].filter(({ counts }) => counts.dismissed > 0)).toEqual([]);
      }
    });
  });

  it("keeps another scanner's findings in its file, and nothing else", async () => {
    const leaks = build.gitleaks({ File: "test/a.py", StartLine: 2 }, { File: "test/b.py", StartLine: 1 });
    const inSarif = sarifLog(
      [{ ruleId: "AWS", level: "error", locations: [at("test/a.py", {}, { startLine: 1 })] }],
      {},
      { name: "trufflehog" },
    );
    for (const verifying of [REPORTS.trufflehog("test/a.py", true), inSarif]) {
      const { findings } = await run([leaks, build.bandit({}, { line_number: 1 }), verifying], "test_or_fixture");
      expect(findings.slice(0, 4).map(verdictOf)).toEqual([
        "refused:live_secret",
        "dismissed",
        "refused:live_secret",
        "refused:live_secret",
      ]);
      expect(findings[4].outcome).toBe("refused");
    }
  });

  it.each([
    inFile("/pwd/test/a.py"),
    inFile("lib/a.py"),
    inFile("renamed.py", "Git", { commit: "0a1b" }),
    inFile("/app/test/a.py", "Docker"),
  ])("at %j keeps the findings in any file that holds it", async (SourceMetadata) => {
    const Raw = "plumcrumble-pie";
    const leaks = build.gitleaks({ File: "test/a.py", StartLine: 1 }, { File: "test/b.py", StartLine: 1 });
    for (const Verified of [true, false]) {
      const reports = [leaks, build.trufflehog({ SourceMetadata, Raw, Verified })];
      const result = await run(reports, "test_or_fixture", { "test/a.py": `key = "${Raw}"\n` });
      const verdicts = result.findings.slice(0, 2).map(verdictOf);
      expect(verdicts).toEqual([Verified ? "refused:live_secret" : "dismissed", "dismissed"]);
      expect(JSON.stringify(result)).not.toContain(Raw);
    }
  });
});

describe("trufflehog", () => {
  const log = (msg, more) => JSON.stringify({ level: "info-0", logger: "trufflehog", msg, ...more });
  const end = log("finished scanning", { chunks: 4, trufflehog_version: "3.90.0" });

  it("tells the tree from history and from other sources", () => {
    const sources = [inFile("a"), inFile("a", "Git", { commit: "0a1b" }), inFile("a", "Docker")];
    const findings = findingsOf(build.trufflehog(...sources.map((SourceMetadata) => ({ SourceMetadata }))));
    expect(findings.map(({ about, locations }) => `${about} ${locations.length}`)).toEqual([
      "content 1",
      "history 1",
      "content 0",
    ]);
  });

  it.each([
    [[log("running source"), end], "complete"],
    [[log("running source")], "incomplete"],
    [[log("cannot read", { level: "error" }), end], "incomplete"],
    [[log("finished scanning", { chunks: 0 })], "not_applicable"],
  ])("reads from its log how a scan without findings ended (%#)", (lines, status) => {
    expect(scanOf(lines.join("\n"))).toMatchObject({ scanner: { name: "trufflehog", status }, findings: [] });
  });
});

it("reads gitleaks 7, where zeros are no commit", () => {
  const abouts = ["", "0000000000", "0a1b"].map((commit) => findingsOf(oldLeak({ commit }))[0].about);
  expect(abouts).toEqual(["content", "content", "history"]);
  expect(findingsOf(oldLeak())).toMatchObject([{ ruleId: "Key", line: 3, secretRule: true }]);
});

it.each([
  ["trufflehog", (secret) => build.trufflehog({ Raw: secret })],
  ["trufflehog's second form", (secret) => build.trufflehog({ Raw: "id", RawV2: secret })],
  ["trufflehog's parts", (secret) => build.trufflehog({ SecretParts: { part: secret } })],
  ["trufflehog's author", (email) => build.trufflehog({ SourceMetadata: inFile("a", "Git", { commit: "a", email }) })],
  ["trufflehog 2", (secret) => [{ commitHash: "a", stringsFound: [secret], diff: `+ use ${secret} here` }]],
  ["gitleaks 7", (secret) => oldLeak({ offender: secret, line: `use ${secret} here` })],
  ["gitleaks 7's author", (author) => oldLeak({ commit: "a", author })],
  [
    "GitLab",
    (secret) => ({ ...build.gitlab({ raw_source_code_extract: secret }), scan: { type: "secret_detection" } }),
  ],
])("masks what %s names, though no pattern would", (_, reportOf) => {
  const secret = "plumcrumble-pie";
  const report = JSON.stringify(reportOf(secret));
  expect(JSON.stringify(read(report))).not.toContain(secret);
  expect(maskedReportText(report)).not.toContain(secret);
});

it("keeps the fingerprints that SkillSpector's SARIF had without snippets", async () => {
  const fingerprintOf = async (properties) => {
    const log = sarifLog(
      [{ ruleId: "P1", locations: [at("docs/setup.md")], properties }],
      {},
      { name: "skillspector" },
    );
    const { findings } = await triage({ artifact: { files: PACKAGE }, reports: [{ content: JSON.stringify(log) }] });
    return findings[0].fingerprint;
  };
  expect(await fingerprintOf({ code_snippet: "run(x)" })).toBe(await fingerprintOf({}));
});
