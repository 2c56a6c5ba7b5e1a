import { expect, test } from "vitest";
import { allPages, FINDINGS, repeated, requestOf } from "../../server/sample.js";
import { PACKAGE, reportOf } from "../../support/triage.js";

/** A test file with a finding on each `eval` line, and nothing else to tell them apart. */
const versionOf = (...lines) =>
  requestOf(
    lines.flatMap((text, at) => (text.startsWith("eval") ? { path: "test/a.test.js", line: at + 1 } : [])),
    { artifact: { files: { ...PACKAGE, "test/a.test.js": lines.join("\n") } } },
  );
const having = ({ findings }, field) => findings.filter((each) => each[field]).map(({ id }) => id);

export function reviewsContract(open) {
  test("one record covers a filter or a selection, and moves no outcome or score", async () => {
    const { client } = await open();
    const run = await client.triage(requestOf([...FINDINGS, ...repeated(120, FINDINGS[1])]));
    const { records } = await client.chain();
    expect((await client.reinstate(run.id, { filter: { scanner: "sample-scanner" } }, "CI.")).findings).toHaveLength(
      121,
    );
    expect((await client.withdraw(run.id, { findings: ["f1", "f2", "f99"] }, "No.")).findings).toEqual(["f2", "f99"]);
    await client.annotate(run.id, "f1", "It stands, and takes a note.");
    await client.assess(run.id, { filter: { outcome: "left" } }, "accepted_risk", "Known.");
    expect((await client.chain()).records).toBe(records + 4);
    expect((await client.findings(run.id, { outcome: "left" })).items).toEqual([]);
    expect(await client.run(run.id)).toMatchObject({ counts: run.counts, score: run.score });
    expect((await allPages((query) => client.remarks(query), { limit: 3 })).map(({ kind }) => kind)).toEqual([
      "assessment",
      "annotation",
      "withdrawal",
      "reinstatement",
    ]);
    await expect(client.withdraw(run.id, "f2", "Again.")).rejects.toMatchObject({ code: "not_reinstated" });
    await expect(client.reinstate(run.id, { filter: { rule: "none" } }, "x")).rejects.toMatchObject({
      code: "nothing_selected",
    });
    await expect(client.reinstate(run.id, { findings: ["f2", "f999"] }, "x")).rejects.toMatchObject({ status: 404 });
    await expect(client.reinstate(run.id, {}, "x")).rejects.toMatchObject({ status: 400 });
  });

  test("of two reinstatements at once, one is stored", async () => {
    const { client } = await open();
    const { id } = await client.triage(requestOf());
    const both = await Promise.allSettled(["One.", "Two."].map((note) => client.reinstate(id, "f2", note)));
    expect(both.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  });

  test.each([
    ["a new repeat comes first", ["eval(new)", "eval(a)", "", "", "eval(b)"], ["f3"], ["f3"]],
    ["the same line comes elsewhere", ["eval(b)", "x", "eval(a)", "", "", "eval(b)"], ["f3"], ["f3"]],
    ["nothing tells them apart", ["eval(b)", "eval(b)", "eval(a)"], ["f1", "f2"], ["f1"]],
    ["its line is edited", ["eval(a)", "eval(c)", "eval(d)"], ["f2", "f3"], []],
    ["its line is gone", ["eval(a)"], [], []],
  ])("acts follow the source's text when %s", async (_, lines, reinstated, assessed) => {
    const { client } = await open();
    const { id } = await client.triage(versionOf("eval(a)", "", "", "eval(b)"));
    await client.reinstate(id, "f2", "It runs.");
    await client.assess(id, "f2", "real", "It does.");
    const next = await client.triage(versionOf(...lines));
    expect([having(next, "reinstated"), having(next, "assessment")]).toEqual([reinstated, assessed]);
    await client.withdraw(id, "f2", "It does not.");
    expect(having(await client.run(next.id), "reinstated")).toEqual([]);
  });

  test("without the source's text a reinstatement covers every repeat, and a withdrawal carries over", async () => {
    const { client } = await open();
    const request = requestOf([0, 1].map(() => ({ path: "test/a.test.js" })));
    await client.reinstate((await client.triage(request)).id, "f2", "It runs.");
    const next = await client.triage(request);
    expect(having(next, "reinstated")).toEqual(["f1", "f2"]);
    await client.withdraw(next.id, "f1", "Not this one.");
    expect(having(await client.triage(request), "reinstated")).toEqual(["f2"]);
  });

  test("the diff names the new repeat, and sets a missing scanner's findings apart", async () => {
    const { client } = await open();
    const first = versionOf("eval(a)");
    await client.triage({ ...first, reports: [...first.reports, reportOf([FINDINGS[0]], "other")] });
    const { id } = await client.triage(versionOf("eval(new)", "eval(a)"));
    expect(await client.diff(id)).toMatchObject({
      new: [{ line: 1 }],
      gone: [],
      notRescanned: [{ scanner: "other" }],
      unchanged: 1,
    });
    expect(await client.diff(id, undefined, { scanner: "other" })).toMatchObject({ new: [], notRescanned: [{}] });
  });

  test("the inbox lists an appeal or a critical once, until it is assessed", async () => {
    const { client, clientWith } = await open({ public: true });
    const request = requestOf([{ ...FINDINGS[0], severity: "critical" }, ...FINDINGS.slice(1)]);
    const waiting = async () =>
      (await allPages((query) => client.inbox(query), { limit: 1 })).map(({ runId, appeals, criticals }) => [
        runId,
        appeals,
        criticals,
      ]);
    const first = await client.triage(request);
    await client.assess(first.id, "f3", "appealed", "It is a guide.");
    const next = await client.triage(request);
    const other = await client.triage({ ...request, subject: { name: "other" } });
    expect(await waiting()).toEqual([
      [other.id, 0, 1],
      [next.id, 1, 1],
    ]);
    await client.assess(next.id, { filter: { outcome: "urgent" } }, "false_positive", "So it is.");
    expect(await waiting()).toEqual([[other.id, 0, 1]]);
    expect(having(await client.run(next.id), "assessment")).toEqual(["f1", "f3"]);
    expect(having(await clientWith().run(next.id), "assessment")).toEqual([]);
  });
}
