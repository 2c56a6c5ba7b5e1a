import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readEvidence } from "../../../src/store/evidence.js";
import { openStore } from "../../../src/store/open-store.js";
import { prune } from "../../../src/store/prune.js";
import { verifyChain } from "../../../src/store/verify-chain.js";
import { serviceFor } from "../../server/sample.js";

/** What version 0.1.0 wrote: a run with a token in a file's name, a reinstatement that quotes it, and a queued job. */
export const releasedDatabase = (name) => gunzipSync(readFileSync(new URL(`../releases/${name}.gz`, import.meta.url)));

/** `restore` gives the path or URL of a copy of that database. */
export function upgradeContract(restore) {
  test("format 1 is verified and pruned without an upgrade", async () => {
    const store = await openStore(await restore(), { create: false });
    expect(await verifyChain(store)).toMatchObject({ records: 2, faults: [] });
    expect(await prune(store, "9999")).toBe(1);
    expect(await store.db.selectFrom("migrations").select("name").execute()).toHaveLength(1);
    await store.close();
  });

  test("format 1 gives a replay its evidence without an upgrade", async () => {
    const store = await openStore(await restore(), { create: false });
    const { id } = await store.db.selectFrom("runs").select("id").executeTakeFirstOrThrow();
    expect((await readEvidence(store, id)).artifacts).toHaveLength(1);
    await store.close();
  });

  test("format 1's run enters the catalogue, and can be searched, shared and signed", async () => {
    const { client, app } = await serviceFor({ db: await restore(), worker: false });
    const [{ id, subject, record }] = (await client.runs()).items;
    expect((await client.artifacts()).items).toMatchObject([
      { name: subject.name, runId: id, afterReview: { dismissed: 0, reinstated: 1, left: 1 } },
    ]);
    expect((await client.searchFindings({ outcome: "dismissed" })).items).toMatchObject([
      { runId: id, finding: { reinstated: { note: "Uses [masked]" } } },
    ]);
    expect((await client.events()).items).toEqual([]);
    expect((await app.request((await client.shareRun(id)).url)).status).toBe(200);
    const { predicate } = JSON.parse(Buffer.from((await client.attestation(id)).payload, "base64").toString());
    expect(predicate).toMatchObject({ record, installs: [], dismissals: [{ reinstated: true }] });
  });

  test("format 1 is upgraded with its run, its reinstatement and its job, and shows no token", async () => {
    const { client, store, worker } = await serviceFor({ db: await restore(), worker: false });
    const [[run], [job]] = [(await client.runs()).items, (await client.jobs()).items];
    worker.start();
    for (const { findings } of [await client.run(run.id), await client.waitForRun(job.id)]) {
      expect(findings).toMatchObject([{ outcome: "dismissed", reinstated: { note: "Uses [masked]" } }]);
    }
    expect((await client.manifests(run.id)).artifact.files[0].path).toBe("docs/%5Bmasked%5D.md");
    await expect(client.run(run.id, { install: "npm" })).rejects.toThrow("an earlier release made it");
    await expect(client.findings(run.id, { install: "npm" })).rejects.toMatchObject({ status: 400 });
    await expect(client.diff(job.id, run.id, { install: "npm" })).rejects.toThrow(`run ${run.id}: `);
    expect((await client.dismissals({ overall: true })).items).toMatchObject([
      { runId: job.id, installs: ["npm:."] },
      { runId: run.id, installs: [], finding: { reinstated: {} } },
    ]);

    const [{ severity }] = (await client.run(run.id)).findings;
    const drawn = async (filter) => (await client.drawSample({ filter })).items.map(({ runId }) => runId);
    expect(await drawn({ severity, narrowed: false })).toEqual([job.id, run.id]);
    expect([await drawn({ severity: "unknown" }), await drawn({ narrowed: true })]).toEqual([[], []]);
    expect((await client.remarks()).items).toMatchObject([
      { kind: "reinstatement", findings: ["f1"], note: "Uses [masked]" },
    ]);
    await client.withdraw(run.id, "f1", "It is not run.");
    expect((await client.finding(job.id, "f1")).reinstated).toBeUndefined();
    expect((await verifyChain(store, run.record)).faults).toEqual([]);
  });
}
