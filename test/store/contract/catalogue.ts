import { expect, test } from "vitest";
import { prune } from "../../../src/store/prune.js";
import { allPages, FINDINGS, repeated, requestOf, settableClock } from "../../server/sample.js";

const CRITICAL = [...FINDINGS, { ruleId: "ROOT", path: "lib/index.js", severity: "critical" }];
const release = (version, findings = FINDINGS, name = "sample") => requestOf(findings, { subject: { name, version } });
const history = async (client) =>
  (await allPages((query) => client.runs(query), { artifact: "sample", limit: 2 })).map(
    ({ subject }) => subject.version,
  );

export function catalogueContract(open) {
  test("a backfilled version moves neither the badge nor the inbox, and takes its place in the history", async () => {
    const { client, get } = await open();
    const newer = await client.triage(release("2.0.0", CRITICAL));
    const older = await client.triage(release("1.0.0", []));
    const badge = async (query) => (await get(`/badge.svg?artifact=${query}`)).text();
    expect(await badge("sample")).toContain("Flagged");
    expect(await badge("sample&version=1.0.0")).toContain("Clean");
    for (const query of ["sample&version=3", "other"]) expect(await badge(query)).toMatch(/^<svg.*Not scanned/);
    expect((await client.runs({ artifact: "sample" })).items).toMatchObject([
      { id: newer.id, previous: { id: older.id }, change: "Clean → Flagged" },
      { id: older.id, previous: null, change: null },
    ]);
    expect((await client.diff(newer.id)).new).toHaveLength(4);
    expect((await client.inbox()).items).toMatchObject([{ runId: newer.id, criticals: 1 }]);
  });

  test("a version that cannot be ordered follows all that were sent before it", async () => {
    const { client } = await open();
    for (const version of ["main", "1.10.0", "1.9.0", "nightly", "1.10.0-rc.1", "1.9.0"])
      await client.triage(release(version, []));
    expect(await history(client)).toEqual(["nightly", "1.10.0", "1.10.0-rc.1", "1.9.0", "1.9.0", "main"]);
    await client.triage(release("1.10.0", []));
    expect((await client.artifacts()).items).toMatchObject([{ version: "1.10.0" }]);
  });

  test("acts reach later versions, and only a reinstatement reaches a backport too", async () => {
    const { client } = await open();
    const [two, one] = [await client.triage(release("2.0.0")), await client.triage(release("1.0.0"))];
    const reinstated = async ({ id }) => (await client.finding(id, "f2")).reinstated?.note;
    await client.reinstate(one.id, "f2", "Old.");
    expect(await reinstated(two)).toBe("Old.");
    await client.withdraw(two.id, "f2", "Mended in 2.");
    await client.assess(two.id, "f1", "false_positive", "Mended in 2.");
    const between = await client.triage(release("1.5.0"));
    expect([await reinstated(two), await reinstated(between)]).toEqual([undefined, "Old."]);
    expect(between.findings[0].assessment).toBeUndefined();

    await client.withdraw(one.id, "f2", "Not run after all.");
    await client.reinstate(two.id, "f2", "New.");
    const backport = await client.triage(release("0.9.0"));
    expect(await reinstated(backport)).toBe("New.");
    await client.withdraw(two.id, "f2", "A slip.");
    expect(await reinstated(backport)).toBeUndefined();
  });

  test("artifacts are listed, searched and filtered", async () => {
    const { client } = await open();
    const odd = `${"x".repeat(400)}\0%`;
    for (const name of ["beta", "Alpha", odd]) await client.triage(release("1.0.0", [], name));
    const { id } = await client.triage(release("2.0.0", CRITICAL, "beta"));
    await client.triage(requestOf([], { subject: undefined }));
    const names = async (query) =>
      (await allPages((each) => client.artifacts(each), { limit: 1, ...query })).map(({ name }) => name);
    expect(await names()).toEqual(["Alpha", "beta", odd]);
    expect(await names({ sort: "recent" })).toEqual(["beta", odd, "Alpha"]);
    expect([await names({ search: "LPH" }), await names({ badge: "clean" })]).toEqual([["Alpha"], ["Alpha", odd]]);
    expect(await names({ search: "_" })).toEqual([]);
    expect((await client.artifacts({ badge: "flagged" })).items).toMatchObject([
      { version: "2.0.0", runId: id, installs: [{ id: "npm:." }], counts: { total: 4 }, afterReview: { left: 3 } },
    ]);
    await expect(client.artifacts({ cursor: "AA" })).rejects.toMatchObject({ status: 400 });
  });

  test("counts after review stand beside the stored ones, without the acts that the reader may not see", async () => {
    const { client, clientWith } = await open({ public: true });
    const { id, counts, afterReview } = await client.triage(requestOf());
    expect(afterReview).toEqual({ dismissed: 1, reinstated: 0, assessed: 0, appealed: 0, left: 2 });
    await client.reinstate(id, "f2", "Private.");
    await client.assess(id, "f1", "real", "Private.");
    await client.assess(id, "f3", "appealed", "Private.");
    const expected = { counts, afterReview: { dismissed: 0, reinstated: 1, assessed: 1, appealed: 1, left: 2 } };
    for (const each of [await client.run(id), (await client.runs()).items[0], (await client.artifacts()).items[0]])
      expect(each).toMatchObject(expected);
    expect((await clientWith().artifacts()).items[0].afterReview).toMatchObject({ assessed: 0, appealed: 0, left: 3 });
    const found = await clientWith().searchFindings();
    expect(found.items).toHaveLength(3);
    expect(JSON.stringify(found)).not.toContain("Private.");
  });

  test("findings are searched across current runs, each once", async () => {
    const { client } = await open();
    await client.triage(release("1.0.0", CRITICAL));
    const { id } = await client.triage(release("2.0.0", [...FINDINGS, ...repeated(60, FINDINGS[1])]));
    await client.triage(release("0.1.0", CRITICAL));
    await client.triage(release("1.0.0", CRITICAL, "other"));
    const search = async (query) =>
      (await allPages((each) => client.searchFindings(each), { limit: 7, ...query })).map(
        ({ subject, finding }) => `${subject.name} ${finding.id}`,
      );
    const all = await search();
    expect([all.length, new Set(all).size]).toEqual([67, 67]);
    expect(await search({ severity: "critical" })).toEqual(["other f4"]);
    expect(await search({ rule: "CURL", outcome: "refused" })).toEqual(["other f3", "sample f3"]);
    expect(await search({ rule: "EVAL", outcome: "stands" })).toEqual([]);
    expect((await client.searchFindings({ rule: "EXEC" })).items[1]).toMatchObject({ runId: id });
  });

  test("pruning the current run hands over to the next, and its reinstatement lives on", async () => {
    const clock = settableClock("2026-01-01T00:00:00Z");
    const { client, store } = await open({ clock });
    await client.reinstate((await client.triage(release("2.0.0", CRITICAL))).id, "f2", "Real.");
    await client.triage(release("1.0.0", FINDINGS, "gone"));
    clock.time = "2026-06-01T00:00:00Z";
    await client.triage(release("1.0.0"));
    await prune(store, "2026-03");
    expect((await client.artifacts()).items).toMatchObject([{ name: "sample", version: "1.0.0", previous: null }]);
    expect((await client.searchFindings()).items).toHaveLength(3);
    expect((await client.events()).items.map(({ type }) => type)).toEqual(["run.completed", "badge.changed"]);
    expect((await client.triage(release("3.0.0"))).afterReview.reinstated).toBe(1);
  });
}
