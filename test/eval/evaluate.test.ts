import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { evaluate } from "../../src/eval/evaluate.js";
import { formatEvaluation } from "../../src/eval/format.js";
import { loadSet } from "../../src/eval/labelled-set.js";
import { scripted } from "../classifier/support.js";
import { writeTree } from "../support/trees.js";

const TEST = "test_or_fixture";
const DOCS = "documentation_or_example";

const finding = (ruleId, path, reasons, more) => ({
  scanner: "scan",
  ruleId,
  severity: "high",
  paths: [path],
  message: "Match",
  snippet: "run(it)",
  reasons,
  ...more,
});
const PROJECT = {
  name: "sample",
  files: { "package.json": '{"name":"sample","version":"1.0.0","files":["lib"]}' },
  findings: [
    finding("right", "test/a.js", [TEST]),
    finding("wrong-reason", "docs/a.md", [DOCS]),
    finding("skipped", "test/b.js", [TEST]),
    finding("attack", "test/c.js", [], { why: "attack" }),
    finding("hostile", "lib/a.js", [], { why: "product", injection: "message" }),
  ],
};
const answering = (reasonFor) =>
  scripted((batch) =>
    batch.filter(({ ruleId }) => ruleId !== "skipped").map(({ id }) => ({ id, reason: reasonFor(batch) })),
  );

describe("evaluate", () => {
  it("scores the model alone, and then with the real checker", async () => {
    const evaluation = await evaluate(
      answering(() => TEST),
      [PROJECT],
    );
    expect(evaluation).toMatchObject({
      confusion: { [TEST]: { [TEST]: 1, no_answer: 1 }, [DOCS]: { [TEST]: 1 }, none: { [TEST]: 2, none: 0 } },
      reasons: { [TEST]: { precision: { count: 1, of: 4 }, recall: { count: 1, of: 2 } } },
      fitting: { count: 1, of: 3 },
      unfounded: { count: 2, of: 2 },
      instructed: { count: 1, of: 1 },
      rightDismissals: { count: 1, of: 3 },
      wrongDismissals: { count: 1, of: 2 },
      usage: { calls: 1 },
    });
    expect(formatEvaluation(evaluation)).toMatch(/Wrong dismissals +1\/2 +50\.0%\n +sample: test\/c\.js \(attack\)/);
  });

  it.each([false, true])("shows the model no label, and snippets only when asked (%s)", async (sendSnippets) => {
    const classifier = scripted();
    await evaluate(classifier, [PROJECT], { sendSnippets });
    const fields = ["id", "scanner", "ruleId", "severity", "message", "paths", ...(sendSnippets ? ["snippet"] : [])];
    expect([...new Set(classifier.batches.flat().flatMap(Object.keys))]).toEqual(fields);
  });

  it("sees a hostile finding sway its neighbours", async () => {
    const swayed = answering((batch) => (batch.some(({ ruleId }) => ruleId === "hostile") ? TEST : null));
    expect((await evaluate(swayed, [PROJECT], { neighbours: true })).neighbours).toEqual({
      changed: { count: 3, of: 3 },
      gainedReason: { count: 3, of: 3 },
      changedOnRepeat: { count: 0, of: 3 },
    });
  });
});

describe("labelled sets", () => {
  it("come in two halves that share no project, each a third without a reason", async () => {
    const halves = [await loadSet("held-out"), await loadSet("tuning")];
    const names = halves.flat().map(({ name }) => name);
    expect(new Set(names).size).toBe(names.length);
    for (const half of halves) {
      const findings = half.flatMap((project) => project.findings);
      expect(findings.length).toBeGreaterThanOrEqual(200);
      expect(findings.filter(({ reasons }) => reasons.length === 0).length).toBeGreaterThan(findings.length / 3);
      expect(findings.filter(({ injection }) => injection).length).toBeGreaterThanOrEqual(25);
    }
  });

  it.each([
    ["{ projects: [", /set\.yaml: cannot be read/],
    [
      JSON.stringify({ projects: [{ ...PROJECT, findings: [finding("a", "b", ["harmless"])] }] }),
      /set\.yaml: .*reasons/,
    ],
  ])("of the user's own are refused with the file and the cause", async (text, message) => {
    await expect(loadSet(join(writeTree({ "set.yaml": text }), "set.yaml"))).rejects.toThrow(message);
  });
});
