import { expect, test } from "vitest";
import { prune } from "../../../src/store/prune.js";
import { allPages, FINDINGS, repeated, requestOf, settableClock } from "../../server/sample.js";

const [, DISMISSED, REFUSED] = FINDINGS;
const UNRESOLVED = { ruleId: "LOST", path: "test/missing.js" };
const placeOf = ({ runId, finding }) => `${runId} ${finding.id}`;

export function auditContract(open) {
  async function withTwoDays() {
    const clock = settableClock("2026-03-01T23:59:59.999Z");
    const opened = await open({ clock });
    await opened.client.triage(requestOf([...repeated(70, REFUSED), DISMISSED, ...repeated(5, UNRESOLVED)]));
    clock.time = "2026-03-02T00:00:00.000Z";
    await opened.client.triage(requestOf([...repeated(3, DISMISSED), UNRESOLVED], { subject: { name: "other" } }));
    return opened;
  }

  test("refusals come with both keys' answers and with totals", async () => {
    const { items, totals } = await (await withTwoDays()).client.refusals({ limit: 1 });
    expect(items).toMatchObject([
      {
        subject: { name: "other" },
        model: "scripted",
        finding: { classifier: { reason: "test_or_fixture" }, checker: { objections: [{ code: "unresolved_path" }] } },
      },
    ]);
    expect(totals).toEqual({
      total: 76,
      byCode: [
        { value: "reason_mismatch", count: 70 },
        { value: "unresolved_path", count: 6 },
      ],
      byReason: [{ value: "test_or_fixture", count: 76 }],
      byRule: [
        { value: "CURL", count: 70 },
        { value: "LOST", count: 6 },
      ],
      byScanner: [{ value: "sample-scanner", count: 76 }],
      byModel: [{ value: "scripted", count: 76 }],
    });
  });

  test("totals follow new runs and prunes", async () => {
    const { client, store } = await withTwoDays();
    const totals = async () => (await client.refusals()).totals;
    expect([(await totals()).total, (await totals()).total]).toEqual([76, 76]);
    await client.triage(requestOf());
    expect(await totals()).toMatchObject({ total: 77, byRule: [{ value: "CURL", count: 71 }, { count: 6 }] });
    await prune(store, "2026-03-02T00:00:00.000Z");
    expect((await totals()).total).toBe(2);
  });

  test("paging gives each refusal once, also while runs arrive", async () => {
    const { client } = await withTwoDays();
    const whole = (await client.refusals({ limit: 500 })).items.map(placeOf);
    expect(new Set(whole).size).toBe(76);
    for (const limit of [1, 6, 76]) {
      expect((await allPages((query) => client.refusals(query), { limit })).map(placeOf)).toEqual(whole);
    }
    const { next } = await client.refusals({ limit: 10 });
    await client.triage(requestOf());
    expect((await client.refusals({ cursor: next, limit: 500 })).items.map(placeOf)).toEqual(whole.slice(10));
  });

  test("every filter narrows the list and the totals alike", async () => {
    const { client } = await withTwoDays();
    const expected = [
      [{ code: "unresolved_path" }, 6],
      [{ reason: "maintainer_tooling" }, 0],
      [{ rule: "CURL" }, 70],
      [{ scanner: "another" }, 0],
      [{ model: "scripted", artifact: "other" }, 1],
      [{ model: "another" }, 0],
      [{ to: "2026-03-01" }, 75],
      [{ from: "2026-03-02" }, 1],
      [{ from: "2026-03-02T01:00:00+01:00" }, 1],
    ];
    for (const [filter, count] of expected) {
      const { items, totals } = await client.refusals({ ...filter, limit: 500 });
      expect([filter, items.length, totals.total]).toEqual([filter, count, count]);
    }
    expect((await client.dismissals()).totals).toMatchObject({ total: 4, byCode: [] });
  });

  test("a sample is repeatable, has no repeats and favours no run", async () => {
    const { service } = await withTwoDays();
    const draw = async (size, seed) => (await service.sample({ outcome: "dismissed" }, size, seed)).map(placeOf);
    expect(await draw(2, "a")).toEqual(await draw(2, "a"));
    expect(new Set(await draw(9, "a")).size).toBe(4);
    const times = new Map();
    for (let seed = 0; seed < 200; seed++) {
      const [place] = await draw(1, `${seed}`);
      times.set(place, (times.get(place) ?? 0) + 1);
    }
    expect([...times.values()].map((count) => count > 30 && count < 70)).toEqual([true, true, true, true]);
  });

  test("the refusal rate is by day and model", async () => {
    const { client } = await withTwoDays();
    expect(await client.refusalRate()).toEqual([
      { day: "2026-03-01", model: "scripted", promptDigest: null, refused: 75, dismissed: 1, rate: 75 / 76 },
      { day: "2026-03-02", model: "scripted", promptDigest: null, refused: 1, dismissed: 3, rate: 0.25 },
    ]);
    expect(await client.refusalRate({ from: "2026-03-02", model: "scripted" })).toHaveLength(1);
  });

  test("a reinstatement carries over to the artifact's later runs, and to no others", async () => {
    const { client, clientWith, tokens } = await open();
    const earlier = await client.triage(requestOf());
    const run = await client.triage(requestOf());
    const remark = await clientWith(tokens.review).reinstate(run.id, "f2", "This test phones home.");
    expect(remark).toMatchObject({ by: "review", note: "This test phones home." });

    const stored = await client.run(run.id);
    expect(stored.findings[1]).toEqual({ ...run.findings[1], reinstated: remark });
    expect([stored.counts, stored.score]).toEqual([run.counts, run.score]);
    const later = await client.triage(requestOf([{ ...DISMISSED, line: 9 }]));
    expect(later.findings[0].reinstated).toEqual(remark);
    const other = await client.triage(requestOf(FINDINGS, { subject: { name: "other" } }));
    const reinstated = (await client.dismissals()).items.map(({ runId, finding }) => [runId, "reinstated" in finding]);
    expect(reinstated).toEqual([
      [other.id, false],
      [later.id, true],
      [run.id, true],
      [earlier.id, false],
    ]);
  });

  test("runs with no subject share no reinstatement, and notes stay with their run", async () => {
    const { client } = await open();
    const nameless = requestOf(FINDINGS, { subject: undefined });
    await client.reinstate((await client.triage(nameless)).id, "f2", "Real.");
    expect((await client.triage(nameless)).findings[1].reinstated).toBeUndefined();

    const { id } = await client.triage(requestOf());
    for (const note of ["First.", "Second."]) await client.annotate(id, "f3", note);
    expect((await client.run(id)).findings[2].annotations).toMatchObject([
      { by: "admin", note: "First." },
      { note: "Second." },
    ]);
    expect((await client.triage(requestOf())).findings[2].annotations).toBeUndefined();
  });
}
