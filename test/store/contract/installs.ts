import { expect, test } from "vitest";
import { readEvidence } from "../../../src/store/evidence.js";
import { verifyChain } from "../../../src/store/verify-chain.js";
import { replay } from "../../../src/triage/replay.js";
import { allPages, FINDINGS, repeated, requestOf, TWO_WAYS, twoWaysOf } from "../../server/sample.js";

export function installsContract(open) {
  test("the auditor's lists hold verdicts for single installs, and say for which", async () => {
    const { client, store, get } = await open();
    const run = await client.triage(twoWaysOf());
    expect(run.counts).toMatchObject({ stands: 3, dismissed: 0, refused: 0 });
    const own = { runId: run.id, overall: false, installs: ["npm:."], shownFor: "npm:." };
    expect((await client.dismissals()).items).toMatchObject([
      { ...own, finding: { id: "f2", outcome: "dismissed", checker: { status: "outside" } } },
    ]);
    expect((await client.refusals()).items).toMatchObject([{ ...own, finding: { id: "f3", code: "reason_mismatch" } }]);
    expect((await client.dismissals({ sample: 5 })).items).toEqual((await client.dismissals()).items);
    expect(await (await get("/v1/dismissals?format=csv&install=npm")).text()).toMatch(
      /,overall,installs,file,assessment\r\n.*,f2,.*,dismissed,.*,false,npm:\.,test\/a.test.js,\r\n$/,
    );
    expect(await client.refusalRate()).toMatchObject([{ refused: 1, dismissed: 1 }]);
    expect((await verifyChain(store)).faults).toEqual([]);
  });

  test("a stored run replays with its choice of installs", async () => {
    const { client, store } = await open();
    const { id } = await client.triage(twoWaysOf({ installs: ["plugin"] }));
    const { result, policy, reports } = await readEvidence(store, id);
    const replayed = (files) =>
      replay(result, { artifact: { files }, policy, reports: reports.map(({ content }) => ({ content })) });
    expect(await replayed(TWO_WAYS)).toEqual([]);
    const shipsTests = { ...TWO_WAYS, "package.json": '{"name": "sample", "version": "1.0.0"}' };
    expect(JSON.stringify(await replayed(shipsTests))).toContain("npm:.");
  });

  test("they are filtered by any selector, and by whether they hold overall", async () => {
    const { client } = await open();
    await client.triage(twoWaysOf({}, repeated(60, FINDINGS[1])));
    await client.triage(requestOf());
    for (const [filter, total] of [
      [{}, 61],
      [{ install: "npm:." }, 61],
      [{ install: " NPM " }, 61],
      [{ install: "pkg:npm/sample@2.0.0", overall: false }, 60],
      [{ overall: true }, 1],
      [{ install: "plugin" }, 0],
      [{ install: "npm:" }, 0],
      [{ install: "npm:_" }, 0],
      [{ install: "pkg:npm/sam" }, 0],
    ]) {
      const items = await allPages((query) => client.dismissals(query), filter);
      expect([filter, items.length, (await client.dismissals(filter)).totals.total]).toEqual([filter, total, total]);
    }
    await expect(client.dismissals({ install: "pkg:npm" })).rejects.toThrow("is no package URL");
  });

  test("a dismissal for several installs is listed once, as it is for the one asked about", async () => {
    const { client } = await open();
    const files = { ...TWO_WAYS, Dockerfile: "FROM scratch\nCOPY lib /lib\n" };
    await client.triage(requestOf(FINDINGS, { artifact: { files } }));
    const { items } = await client.dismissals({ install: "docker" });
    expect(items.map(({ installs }) => installs.toSorted())).toEqual([["docker:.", "npm:."]]);
    expect(items[0]).toMatchObject({
      shownFor: "docker:.",
      finding: { checker: { files: [{ evidence: [{ route: "docker" }] }] } },
    });
  });

  test("a dismissal for one install is reinstated in every view, and in rescans", async () => {
    const { client } = await open();
    const { id } = await client.triage(twoWaysOf());
    expect((await client.run(id, { install: "npm" })).findings[1].reinstated).toBeUndefined();
    await expect(client.reinstate(id, "f3", "Refused")).rejects.toMatchObject({ code: "wrong_outcome" });
    await client.annotate(id, "f3", "Rightly refused");
    await client.reinstate(id, "f2", "It is run");
    await expect(client.reinstate(id, "f2", "Again")).rejects.toMatchObject({ code: "already_reinstated" });

    const rescan = await client.triage(twoWaysOf());
    const reinstated = { reinstated: { note: "It is run" } };
    expect(rescan.findings[1]).toMatchObject({ outcome: "stands", ...reinstated });
    for (const run of [id, rescan.id]) {
      for (const install of [undefined, "npm", "plugin"]) {
        expect((await client.run(run, { install })).findings[1]).toMatchObject(reinstated);
        expect((await client.findings(run, { install })).items[1]).toMatchObject(reinstated);
      }
      expect(await client.export(run, "sarif", { install: "npm" })).toMatch(/"status": ?"rejected"/);
    }
    expect((await client.dismissals()).items).toMatchObject([{ finding: reinstated }, { finding: reinstated }]);
    expect((await client.refusals()).items[1].finding.annotations).toMatchObject([{ note: "Rightly refused" }]);
  });
}
