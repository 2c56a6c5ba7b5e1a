import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { allPages, FINDINGS, repeated, requestOf } from "../../server/sample.js";
import { PACKAGE, reportOf } from "../../support/triage.js";

const AWKWARD = "nul\0 lone\ud800 \\u0000 \"quote' %_! \u202e 😀";

export function runsContract(open) {
  test("a run comes back as it was answered, with its evidence", async () => {
    const { client } = await open();
    const run = await client.triage(requestOf([...FINDINGS, ...repeated(130, FINDINGS[1])]));
    expect(run).toMatchObject({ submittedBy: "admin", counts: { total: 133, stands: 1, dismissed: 131, refused: 1 } });
    expect(await client.run(run.id)).toEqual(run);
    expect((await client.manifests(run.id)).artifact.files.map(({ path }) => path)).toEqual(
      Object.keys(PACKAGE).sort(),
    );
    expect(await client.policy(run.id)).toMatchObject({ name: "default", placeholdersInInstalledFiles: false });
    expect((await client.runs()).items[0].artifacts).toEqual([
      { source: "artifact", digest: expect.stringMatching(/^sha256:/) },
    ]);
  });

  test("raw reports come back byte for byte, whatever their size and encoding", async () => {
    const { client } = await open();
    const utf16 = Buffer.from(`\ufeff${reportOf(FINDINGS).content}\r\n`, "utf16le");
    const large = Buffer.from(reportOf(FINDINGS).content + " ".repeat(9_000_000));
    const report = [new File([utf16], "utf16.json"), new File([large], "large.json")];
    const { id } = await client.enqueue(requestOf([]), { files: { report } });
    await client.waitForRun(id);
    expect((await client.reports(id)).slice(1)).toMatchObject([
      { index: 1, name: "utf16.json", bytes: utf16.length },
      { index: 2, name: "large.json", bytes: large.length },
    ]);
    expect(utf16.equals(await client.rawReport(id, 1))).toBe(true);
    expect(large.equals(await client.rawReport(id, 2))).toBe(true);
  });

  test("NUL, lone surrogates and wildcards are kept as text", async () => {
    const { client, service } = await open();
    const report = { ...reportOf([{ ...FINDINGS[2], ruleId: AWKWARD, message: AWKWARD }], AWKWARD), name: AWKWARD };
    const sources = [{ name: AWKWARD, artifact: { files: PACKAGE }, reports: [report] }];
    const run = await client.waitForRun((await client.enqueue({ sources, subject: { name: AWKWARD } })).id);
    await client.triage(requestOf());
    await client.annotate(run.id, "f1", AWKWARD);

    const [{ ruleId, scanner }] = run.findings;
    const filter = { outcome: "refused", rule: ruleId, scanner, artifact: AWKWARD };
    const { items } = await service
      .as({ name: "read", scopes: ["read"] }, new Request("http://localhost"))
      .decisions(filter);
    expect(items).toMatchObject([{ subject: { name: AWKWARD }, finding: { annotations: [{ note: AWKWARD }] } }]);
    expect((await service.totals(filter)).byRule).toEqual([{ value: ruleId, count: 1 }]);
    expect(await client.reports(run.id)).toMatchObject([{ source: AWKWARD }]);
    for (const search of ["\0", "%", "_", "!", "\\", "NUL"]) {
      expect((await service.runs({ search })).items.map(({ id }) => id)).toEqual([run.id]);
    }
    await expect(client.run("\0")).rejects.toMatchObject({ status: 404 });
    await expect(client.job("\0")).rejects.toMatchObject({ status: 404 });
  });

  test("a rule id too long for an index can still be filtered by", async () => {
    const { client } = await open();
    const words = [...randomBytes(3000)].map((byte) => String.fromCharCode(0x4e00 + byte * 7)).join("");
    const run = await client.triage(requestOf([{ ...FINDINGS[2], ruleId: words }, FINDINGS[2]]));
    const { totals } = await client.refusals({ rule: run.findings[0].ruleId });
    expect(totals.total).toBe(1);
    expect((await client.refusals({ rule: totals.byRule[0].value })).items).toMatchObject([{ finding: { id: "f1" } }]);
  });

  test("an artifact's history names each change, and keeps a halted scan", async () => {
    const { client } = await open();
    const first = await client.triage(requestOf([]));
    await client.triage(requestOf(FINDINGS, { subject: { name: "another" } }));
    await client.triage(requestOf([{ ...FINDINGS[0], severity: "critical" }]));
    await client.triage(requestOf([{ ...FINDINGS[1], severity: "critical" }]));
    await client.triage(requestOf([], { reports: [], scan: { status: "halted", expectedScanners: ["slow"] } }));

    const history = await allPages((query) => client.runs(query), { artifact: "sample", limit: 3 });
    expect(history).toMatchObject([
      { status: "halted", change: "Flagged → Unrated", scanners: [{ name: "slow", status: "no_report" }] },
      { status: "complete", change: null, score: { badge: "flagged" } },
      { change: "Clean → Flagged", previous: { id: first.id, badge: "clean" }, scanners: [{ status: "complete" }] },
      { id: first.id, change: null, previous: null },
    ]);
  });

  test("a diff sees through line shifts", async () => {
    const { client } = await open();
    await client.triage(requestOf());
    const later = [{ ...FINDINGS[0], line: 40 }, FINDINGS[1], { ruleId: "NEW", path: "README.md" }];
    const shipsTests = JSON.stringify({ name: "sample", version: "2.0.0", files: ["lib", "test"] });
    const { id } = await client.triage(
      requestOf(later, { artifact: { files: { ...PACKAGE, "package.json": shipsTests } } }),
    );
    expect(await client.diff(id)).toMatchObject({
      new: [{ ruleId: "NEW" }],
      gone: [{ ruleId: "CURL" }],
      changed: [{ before: { outcome: "dismissed" }, after: { outcome: "stands" } }],
      unchanged: 1,
    });
  });

  test("one idempotency key gives one run, however the tries overlap", async () => {
    const { client, clientWith, tokens } = await open();
    const key = { idempotencyKey: "sample@1" };
    const tries = [0, 1, 2].flatMap(() => [client.triage(requestOf(), key), client.enqueue(requestOf(), key)]);
    expect(new Set((await Promise.all(tries)).map(({ id }) => id)).size).toBe(1);
    expect((await client.runs()).items).toHaveLength(1);

    const conflict = { status: 409, code: "idempotency_conflict" };
    await expect(client.triage(requestOf([]), key)).rejects.toMatchObject(conflict);
    await expect(client.enqueue(requestOf([]), key)).rejects.toMatchObject(conflict);
    await clientWith(tokens.submit).triage(requestOf([]), key);
    expect((await client.runs()).items).toHaveLength(2);
  });
}
