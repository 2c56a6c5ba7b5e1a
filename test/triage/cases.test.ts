import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { resultSchema } from "../../src/domain/result.js";
import { triage } from "../../src/index.js";
import { tarOf } from "../support/archives.js";
import { verdictOf } from "../support/triage.js";

// Model-written runs. A vote is a reason, null, "(silent)" or "(throws)", by rule.
const folder = new URL("fixtures/", import.meta.url);
const cases = readdirSync(folder).map((file) => [file, JSON.parse(readFileSync(new URL(file, folder), "utf8"))]);

test.each(cases)("%s", async (_file, { files, reports, published, options, votes, strayAnswers = [], ...wanted }) => {
  const shown = [];
  const classify = async (questions) => {
    shown.push(...questions);
    if (questions.some(({ ruleId }) => votes[ruleId] === "(throws)")) throw new Error("model not found");
    const answered = questions.filter(({ ruleId }) => votes[ruleId] !== "(silent)");
    return [...strayAnswers, ...answered.map(({ id, ruleId }) => ({ id, reason: votes[ruleId] ?? null }))];
  };
  const inline = Object.entries(files).map(([path, file]) => [
    path,
    file.hex ? { base64: Buffer.from(file.hex, "hex").toString("base64") } : file,
  ]);
  const packed = Object.entries(published ?? {}).map(([path, text]) => ({ path: `package/${path}`, text }));

  const result = await triage({
    artifact: { files: Object.fromEntries(inline) },
    reports: reports.map((report) => ({ content: JSON.stringify(report) })),
    published: published && { archive: tarOf(packed) },
    classifier: { id: "scripted", classify },
    ...options,
  });

  expect(result.findings.map(({ ruleId }) => ruleId).sort()).toEqual(Object.keys(wanted.expect).sort());
  for (const finding of result.findings) {
    const allowed = [wanted.expect[finding.ruleId]].flat();
    expect(allowed, wanted.why).toContain(allowed.includes(finding.outcome) ? finding.outcome : verdictOf(finding));
  }
  // The source around a match is kept for reviewers, and only in its excerpt.
  const output = JSON.stringify([shown, { ...result, findings: result.findings.map(({ excerpt, ...rest }) => rest) }]);
  for (const text of wanted.neverShown ?? []) expect(output).not.toContain(text);
  if (wanted.badge) expect(result.score.badge).toBe(wanted.badge);
  expect(resultSchema.parse(JSON.parse(JSON.stringify(result)))).toEqual(result);
});
