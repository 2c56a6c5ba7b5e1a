import { createPublicKey, generateKeyPairSync } from "node:crypto";
import { crypto, dsse } from "@sigstore/core";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { revokeToken } from "../../../src/store/tokens.js";
import { FINDINGS, requestOf, settableClock, twoWaysOf } from "../../server/sample.js";

export function sharingContract(open) {
  test("a link shows one run to anyone, with no private note and no way onward", async () => {
    const { client, app, tokens, logs } = await open();
    const earlier = await client.triage(requestOf());
    const { id } = await client.triage(requestOf());
    await client.reinstate(id, "f2", "A private word.");
    await client.annotate(id, "f1", "A public word.", { public: true });
    const authorization = `Bearer ${tokens.admin}`;
    const made = await app.request(`/v1/triage/${id}/links`, { method: "POST", headers: { authorization } });
    const { url, badgeUrl } = await made.json();
    for (const headers of [{}, { authorization }]) {
      const page = await (await app.request(url, { headers })).text();
      expect(page).toContain("A public word.");
      for (const hidden of ["A private word.", earlier.id, 'href="/']) expect(page).not.toContain(hidden);
    }
    expect(await (await app.request(badgeUrl)).text()).toContain("Caution");
    expect((await app.request(`/triage/${id}`)).status).toBe(401);
    expect((await app.request(`${url}x`)).status).toBe(404);
    expect(JSON.stringify([logs, await client.links()])).not.toContain(url.split("/").at(-1));
    await expect(client.shareRun(id, { install: ["cargo"] })).rejects.toMatchObject({ status: 400 });
    await expect(client.shareRun("missing")).rejects.toMatchObject({ status: 404 });
  });

  test("an artifact's link follows its current version", async () => {
    const { client, app } = await open({ embedOrigins: ["https://registry.example"] });
    const { url, badgeUrl } = await client.shareArtifact("sample", { install: ["npm"] });
    expect(await (await app.request(badgeUrl)).text()).toContain("Not scanned");
    for (const version of ["1.0.0", "3.0.0", "2.0.0"])
      await client.triage(twoWaysOf({ subject: { name: "sample", version } }));
    const response = await app.request(url);
    expect(response.headers.get("content-security-policy")).toContain("frame-ancestors https://registry.example");
    expect(await response.text()).toMatch(/<title>sample 3\.0\.0.*The verdict below is for the npm/s);
  });

  test("a link ends when it expires, when it is revoked, and with its token", async () => {
    const clock = settableClock("2026-01-01T00:00:00Z");
    const { client, clientWith, tokens, app, store } = await open({ clock });
    const { id } = await client.triage(requestOf());
    const reader = clientWith(tokens.read);
    const links = [await client.shareRun(id, { expiresIn: 60 }), await client.shareRun(id), await reader.shareRun(id)];
    const statuses = () => Promise.all(links.map(async ({ url }) => (await app.request(url)).status));
    await expect(reader.revokeLink(links[1].id)).rejects.toMatchObject({ status: 404 });
    expect((await reader.links()).items).toMatchObject([{ id: links[2].id, runId: id }]);
    expect(await statuses()).toEqual([200, 200, 200]);
    clock.time = "2026-01-01T00:01:00Z";
    expect(await statuses()).toEqual([404, 200, 200]);
    await client.revokeLink(links[1].id);
    expect(await statuses()).toEqual([404, 404, 200]);
    await revokeToken(store, "read");
    expect(await statuses()).toEqual([404, 404, 404]);
  });

  test("a verdict is signed with the first key, as another DSSE library confirms", async () => {
    const signingKeys = [generateKeyPairSync("ed25519").privateKey, generateKeyPairSync("ed25519").publicKey];
    const { client, clientWith } = await open({ signingKeys });
    const { id, record, review } = await client.triage(twoWaysOf({}, [...FINDINGS, { ...FINDINGS[1], ruleId: "R2" }]));
    await client.reinstate(id, "f4", "A private word.");
    const { payloadType, payload, signatures } = await client.attestation(id, { install: "npm" });
    const body = Buffer.from(payload, "base64");
    const signature = Buffer.from(signatures[0].sig, "base64");
    const keys = await clientWith().keys();
    const signed = dsse.preAuthEncoding(payloadType, body);
    expect(keys.map(({ pem }) => crypto.verify(signed, createPublicKey(pem), signature))).toEqual([true, false]);
    expect(keys).toMatchObject([{ keyid: signatures[0].keyid, active: true }, { active: false }]);

    const statement = JSON.parse(body.toString());
    expect(statement).toMatchObject({
      _type: "https://in-toto.io/Statement/v1",
      subject: [{ digest: { twokeyTree: (await client.runs()).items[0].artifacts[0].digest.slice(7) } }],
      predicate: {
        record,
        head: (await client.chain()).head,
        score: { badge: "caution" },
        review: { checkerVersion: review.checkerVersion, policyDigest: review.policyDigest, model: "scripted" },
        dismissals: [
          { id: "f2", classifier: { reason: "test_or_fixture" }, checker: { status: "outside" }, reinstated: false },
          { id: "f4", reinstated: true },
        ],
      },
    });
    expect(statement.predicate.installs.filter(({ chosen }) => chosen)).toMatchObject([
      { id: "npm:.", dismissed: ["f2"], reinstated: ["f4"] },
    ]);
    expect(body.toString()).not.toContain("A private word.");
  });

  test("nothing is signed without a key, nor for a run that was changed", async () => {
    const keyless = (await open({ signingKeys: [] })).client;
    await expect(keyless.attestation((await keyless.triage(requestOf())).id)).rejects.toMatchObject({
      code: "no_signing_key",
    });
    const { client, store } = await open();
    const { id } = await client.triage(requestOf());
    await sql.raw(`drop trigger runs_no_update ${store.engine === "postgres" ? "on runs" : ""}`).execute(store.db);
    await store.db.updateTable("runs").set({ badge: "clean" }).execute();
    await expect(client.attestation(id)).rejects.toMatchObject({ code: "record_changed" });
  });
}
