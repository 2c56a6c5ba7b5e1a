import fc from "fast-check";
import { expect, test } from "vitest";
import { checkerAnswerSchema, findingSchema } from "../../src/domain/finding.js";
import { triage } from "../../src/index.js";
import { packConclusion } from "../../src/store/pack-run.js";
import { skimFindings } from "../../src/store/skim-findings.js";
import { PACKAGE, reportOf } from "../support/triage.js";

const fieldsOf = (schema, value) => Object.fromEntries(Object.keys(schema.shape).map((name) => [name, value[name]]));
const read = (finding) => ({
  ...fieldsOf(findingSchema, finding),
  checker: fieldsOf(checkerAnswerSchema, finding.checker),
});

async function stored(findings, rationale = "A test.") {
  const classify = async (questions) => questions.map(({ id }) => ({ id, reason: "test_or_fixture", rationale }));
  const artifact = { files: { ...PACKAGE, 'test/"b".js': "" } };
  const result = await triage({ artifact, reports: [reportOf(findings)], classifier: { id: "scripted", classify } });
  return { findings: result.findings, parts: packConclusion(result).findings.parts };
}

test("every field of a skimmed finding reads as it was stored, whatever its texts", async () => {
  const piece = fc.constantFrom('"', "\\", "\n", "\u2028", "é", "a", '","outcome":"dismissed', '},"checker":{');
  const text = fc.array(piece, { minLength: 1, maxLength: 5 }).map((pieces) => `x${pieces.join("")}`);
  const path = fc.constantFrom("lib/index.js", "test/a.test.js", 'test/"b".js', "test", "docs/setup.md", "gone.js");
  const finding = fc.record(
    { ruleId: text, message: text, snippet: text, path, line: fc.constant(1) },
    { requiredKeys: [] },
  );
  await fc.assert(
    fc.asyncProperty(fc.array(finding, { maxLength: 8 }), text, async (reported, rationale) => {
      const { findings, parts } = await stored(reported, rationale);
      expect(skimFindings(parts, new Set()).map(read)).toEqual(findings.map(read));
    }),
    { numRuns: 40 },
  );
});

test("usual findings are skimmed, except those that will be copied", async () => {
  const { findings, parts } = await stored(
    ["lib/index.js", "test/a.test.js", "docs/setup.md"].map((path) => ({ path })),
  );
  const skimmed = skimFindings(parts, new Set([findings[2].fingerprint]));
  expect(skimmed.map((finding) => Object.hasOwn(finding, "record"))).toEqual([false, false, true]);
});
