import { triage } from "../../src/index.js";
import { build } from "../reports/samples.js";

const artifact = {
  files: {
    "package.json": '{"name":"app","version":"1.0.0","files":["lib"]}',
    "lib/a.js": "",
    "test/a.py": "",
    "test/größe #1.js": "",
    "docs/a.md": "",
  },
};

/** Calls everything a test, except under the rules "kept" and "skipped". */
const classifier = {
  id: "scripted",
  classify: async (questions) =>
    questions
      .filter(({ ruleId }) => ruleId !== "skipped")
      .map(({ id, ruleId }) => ({ id, reason: ruleId === "kept" ? null : "test_or_fixture" })),
  summarise: async () => ({ text: "One shell call ships.", concern: "high" }),
};

export const resultOf = (reports, more = {}) =>
  triage({
    artifact,
    reports: reports.map((report) => ({ content: JSON.stringify(report) })),
    classifier,
    scanRoot: "/repo",
    ...more,
  });

/** One finding of each fate, and a scanner that never reported. */
export async function everyFate() {
  const report = build.twokey(
    { ruleId: "mild", severity: "low", path: "lib/a.js" },
    { ruleId: "grave", severity: "critical", path: "lib/a.js" },
    { ruleId: "grave", severity: "critical", path: "lib/a.js", line: 9 },
    { ruleId: "kept" },
    { ruleId: "gone" },
    { ruleId: "narrow" },
    { ruleId: "back" },
    { ruleId: "misnamed", path: "docs/a.md" },
    { ruleId: "skipped" },
  );
  const result = await resultOf([report], { subject: { name: "app" }, scan: { expectedScanners: ["house", "trivy"] } });
  result.findings[5].narrowed = true;
  result.findings[6].reinstated = { by: "kim", at: "2026-01-02", note: "It runs in CI" };
  return result;
}

/** Puts `text` wherever a scanner, a model, a caller or a reviewer has a say. */
export async function saying(text) {
  const findings = [{ ruleId: text, message: text, path: text, severity: text }, { ruleId: text }];
  const report = { ...build.twokey(...findings), scanner: { name: text, version: text, caveats: [text] } };
  const result = await resultOf([report], { subject: { name: text } });
  result.findings[1].reinstated = { by: text, at: text, note: text };
  result.review.summary = { text, concern: "low" };
  result.notices.push({ code: "other", message: text });
  return result;
}
