import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadSet } from "../../../src/eval/labelled-set.js";
import { outcomesOf } from "../../../src/eval/project.js";
import { FINDINGS, repeated, requestOf, twoWaysOf } from "../../server/sample.js";
import { scratchFolder } from "../../support/trees.js";

const MANY = [...repeated(200, FINDINGS[1]), { ...FINDINGS[1], ruleId: "RARE", severity: "critical" }];

export function samplesContract(open) {
  test("a sample is kept, and its marks give a rate, a bound and a labelled set", async () => {
    const { client } = await open();
    await client.triage(requestOf(MANY));
    const { id, items } = await client.drawSample({ size: 20 });
    await client.triage(requestOf(MANY));
    expect(await client.sample(id)).toMatchObject({ items, population: 201, rate: null, upperBound: 1 });
    await client.mark(id, 1, "wrong");
    for (const { item } of items) await client.mark(id, item, "right");
    expect((await client.sample(id)).upperBound).toBeCloseTo(1 - 0.05 ** (1 / 20));
    await client.mark(id, 2, "wrong", "People copy it.");
    expect((await client.samples()).items).toMatchObject([{ marked: 20, wrong: 1, rate: expect.closeTo(0.05) }]);
    await expect(client.mark(id, 21, "right")).rejects.toMatchObject({ status: 404 });

    const file = join(scratchFolder(), "set.json");
    writeFileSync(file, await client.exportSample(id, "eval"));
    const projects = await loadSet(file);
    expect(projects.slice(0, 2).map(({ findings }) => findings[0].reasons)).toEqual([["test_or_fixture"], []]);
    const usage = async () => ({ model: null, failures: [] });
    expect(await outcomesOf(projects[0], new Map([["f1", { reason: "test_or_fixture" }]]), usage)).toEqual([
      "dismissed",
    ]);
  });

  test("a draw is filtered and spread, and its rate is weighted back", async () => {
    const { client } = await open();
    await client.triage(requestOf(MANY));
    await client.triage(twoWaysOf({ subject: { name: "other" } }));
    const drawn = async (request) =>
      (await client.drawSample(request)).items
        .map(({ subject, finding }) => `${subject.name} ${finding.ruleId}`)
        .sort();
    expect(await drawn({ filter: { severity: "critical" } })).toEqual(["sample RARE"]);
    expect(await drawn({ filter: { narrowed: true, install: "npm" } })).toEqual(["other EVAL"]);
    expect(await drawn({ size: 3, spread: ["rule", "artifact"] })).toEqual([
      "other EVAL",
      "sample EVAL",
      "sample RARE",
    ]);

    const { id, items } = await client.drawSample({ size: 2, spread: ["rule"], filter: { artifact: "sample" } });
    for (const { item, finding } of items) await client.mark(id, item, finding.ruleId === "RARE" ? "wrong" : "right");
    expect(await client.sample(id)).toMatchObject({
      rate: expect.closeTo(1 / 201, 5),
      drawnBound: expect.closeTo(Math.sqrt(0.95)),
    });
  });
}
