import { expect, it } from "vitest";
import { maskedReportText } from "../../src/reports/read-report.js";
import { at, build, findingsOf, githubToken, randomText, read, sarifLog } from "../reports/samples.js";

const random = randomText("report", 24);
const hex = Buffer.from(random).toString("hex");
const cisco = build["cisco-skill-scanner"];

it.each([
  [
    "gitleaks' secret in its match",
    "a plain phrase",
    build.gitleaks({ Secret: "a plain phrase", Match: "use a plain phrase now" }),
  ],
  ["gitleaks' secret that holds asterisks", "b****c9", build.gitleaks({ Secret: "b****c9", Match: "x b****c9" })],
  ["gitleaks' whole line", "swordfish", build.gitleaks({ Secret: "swordfish", Line: "login swordfish now" })],
  [
    "a long passphrase that another field repeats",
    "correcthorsebattery",
    build.gitleaks({ Secret: "correcthorsebattery", Tags: ["saw correcthorsebattery"] }),
  ],
  ["gitleaks' author", "Kim Doe", build.gitleaks({ Commit: "abc", Author: "Kim Doe" })],
  [
    "gitleaks' address in SARIF",
    "kim@example.com",
    build.sarif({ partialFingerprints: { commitSha: "abc", email: "kim@example.com" } }),
  ],
  [
    "a snippet that is all secret",
    "plainword",
    sarifLog([{ locations: [at("a", {}, { snippet: { text: "plainword" } })] }], {}, { name: "gitleaks" }),
  ],
  [
    "bandit's password in its code",
    "it's odd",
    build.bandit({
      test_id: "B107",
      issue_text: "Possible hardcoded password: 'it's odd'",
      code: '3 def f(p="it\'s odd"):',
    }),
  ],
  [
    "bandit's password in a neighbour's code",
    "plainword",
    build.bandit(
      { code: "2 go('plainword')" },
      { test_id: "B106", issue_text: "Possible hardcoded password: 'plainword'" },
    ),
  ],
  ["agentshield's fix", hex, build.agentshield({ category: "secrets", evidence: "7137...", fix: { before: hex } })],
  ["cisco's description", hex, cisco({ category: "hardcoded_secrets", description: `Matched ${hex}` })],
  [
    "Trivy's context line",
    "plainword",
    build.trivy({ Code: { Lines: [{ Content: "export DB_PASSWORD=plainword" }] } }),
  ],
  [
    "semgrep's message",
    "plainword",
    build.semgrep({
      check_id: "a.hardcoded-password",
      extra: { message: 'Found "plainword" in a call', lines: "requires login" },
    }),
  ],
  [
    "a SARIF argument",
    "plainword",
    build.sarif({ ruleId: "secret", message: { text: "Found {0} in a call", arguments: ["plainword"] } }),
  ],
  ["an unnamed literal", "plainword", build.twokey({ ruleId: "hardcoded-secret", snippet: 'connect("plainword")' })],
  [
    "an encoded literal",
    "plainword",
    build.twokey({ ruleId: "hardcoded-secret", snippet: 'Buffer.from(b"plainword")' }),
  ],
  ["a repeat in another finding", hex, build.twokey({ message: `sends ${hex}` }, { snippet: `token = "${hex}"` })],
  [
    "a repeat that was cut short",
    hex.slice(0, 20),
    build.twokey({ message: `sends ${hex.slice(0, 20)}…` }, { snippet: `token = "${hex}"` }),
  ],
  ["a command line", "plainword", sarifLog([], { invocations: [{ commandLine: "lint --token=plainword" }] })],
  [
    "an environment",
    "plainword",
    sarifLog([], { invocations: [{ environmentVariables: { DB_PASSWORD: "plainword" } }] }),
  ],
  [
    "a caveat",
    githubToken,
    { ...build.bandit(), errors: [{ filename: "a.py", reason: `${"word ".repeat(57)}${githubToken}` }] },
  ],
  [
    "a server's address",
    "plainword",
    { ...build.mcptrustchecker(), target: { id: "https://example.com/mcp?api_key=plainword" } },
  ],
  ["a path", githubToken, build.twokey({ path: `test/${githubToken}.txt` })],
  ["a scanned folder", githubToken, { ...build.agentshield({}), targetPath: `/tmp/${githubToken}` }],
  ["a key", githubToken, build.twokey({ seen: { [githubToken]: 1 } })],
])("masks %s", (_, secret, report) => {
  const text = JSON.stringify(report);
  expect(text).toContain(secret);
  expect(JSON.stringify(read(text))).not.toContain(secret.slice(0, 12));
  expect(maskedReportText(text)).not.toContain(secret.slice(0, 12));
});

it("lets no password change a severity, a rule or a path", () => {
  const report = build.twokey(
    { ruleId: "rule-77x", severity: "critical", path: "python3-app/a.py" },
    { snippet: 'password = "critical"; token = "python3-app"; secret = "rule-77x"' },
  );
  expect(findingsOf(report)[0]).toMatchObject({
    ruleId: "rule-77x",
    severity: "critical",
    locations: [{ kind: "file", path: "python3-app/a.py" }],
    record: report.findings[0],
  });
});

it("leaves the rest of a secret finding readable", () => {
  const code = '2 user = "bob"\n3 password = "plainword"\n4 assert result == expected';
  const [bandit] = findingsOf(
    build.bandit({ test_id: "B105", issue_text: "Possible hardcoded password: 'plainword'", code }),
  );
  expect(bandit.snippet).toBe(code.replace("plainword", "[masked]"));
  const stated = {
    ruleId: "hardcoded-secret",
    message: "oauth2_token in src/app2.py, see CWE-798",
    snippet: 'config["api_key"] = "YOUR_API_KEY"',
  };
  expect(findingsOf(build.twokey(stated))[0]).toMatchObject({ ...stated, tokenProvider: undefined });
});

it("keeps fingerprints, and a location that masking changed supports no dismissal", () => {
  expect(findingsOf(build.sarif({ fingerprints: { v1: random } }))[0].record.fingerprints).toEqual({ v1: random });
  expect(findingsOf(build.twokey({ path: `test/${githubToken}` }))[0].locations[0].kind).toBe("unreliable");
});
