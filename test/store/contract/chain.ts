import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { COVERED } from "../../../src/store/chain.js";
import { openStore } from "../../../src/store/open-store.js";
import { countExpired, prune } from "../../../src/store/prune.js";
import { createToken, listTokens, revokeToken } from "../../../src/store/tokens.js";
import { verifyChain } from "../../../src/store/verify-chain.js";
import { requestOf, settableClock } from "../../server/sample.js";

const TABLES = ["chain", ...Object.keys(COVERED)];
const CUTOFF = "2025-01-01T00:00:00.000Z";

/** The faults after a change by someone who can drop triggers. The change is then undone. */
async function faultsAfter(store, table, statements, earlierHead) {
  const trx = await store.db.startTransaction().execute();
  try {
    const on = store.engine === "postgres" ? ` on ${table}` : "";
    const unguard = ["update", "delete"].map((act) => `drop trigger ${table}_no_${act}${on}`);
    for (const statement of [...unguard, statements].flat()) await sql.raw(statement).execute(trx);
    return (await verifyChain({ ...store, db: trx }, earlierHead)).faults;
  } finally {
    await trx.rollback().execute();
  }
}

export function chainContract(open, newDatabase) {
  /** Leaves a row in every table. */
  async function withEveryRecord() {
    const clock = settableClock("2024-06-01T00:00:00Z");
    const opened = await open({ clock, worker: false });
    const { client, store, cache } = opened;
    const old = await client.triage(requestOf());
    // An answer is dated when it is written.
    await cache.flush();
    await client.reinstate(old.id, "f2", "Real.");
    clock.time = CUTOFF;
    const kept = await client.triage(requestOf());
    await client.mark((await client.drawSample({ filter: { from: CUTOFF } })).id, 1, "right");
    await revokeToken(store, "read");
    expect([await countExpired(store, CUTOFF), await prune(store, CUTOFF)]).toEqual([1, 1]);
    return { ...opened, old, kept };
  }

  test("the database refuses every update and delete", async () => {
    const { store } = await withEveryRecord();
    for (const table of TABLES) {
      for (const statement of [`update ${table} set seq = seq`, `delete from ${table}`]) {
        await expect(sql.raw(statement).execute(store.db), statement).rejects.toThrow("append-only");
      }
    }
  });

  test("an edit to any column of any table is found", async () => {
    const { store } = await withEveryRecord();
    expect((await verifyChain(store)).faults).toEqual([]);
    for (const table of TABLES) {
      const [row] = (await sql.raw(`select * from ${table} order by seq limit 1`).execute(store.db)).rows;
      for (const [column, value] of Object.entries(row)) {
        const changed = { number: `${column} + 1000`, string: `${column} || 'x'` }[typeof value] ?? "'x'";
        const statement = `update ${table} set ${column} = ${changed} where seq = ${row.seq}`;
        expect(await faultsAfter(store, table, statement), statement).not.toEqual([]);
      }
    }
  });

  test("a removed row of any table is found, first or last", async () => {
    const { store } = await withEveryRecord();
    for (const table of TABLES) {
      for (const end of ["min", "max"]) {
        const statement = `delete from ${table} where seq = (select ${end}(seq) from ${table})`;
        expect(await faultsAfter(store, table, statement), statement).not.toEqual([]);
      }
    }
  });

  test("the last verification is kept, names each fault's run, and outweighs links that hold", async () => {
    const { store, client, kept, get } = await withEveryRecord();
    expect(await client.chain()).toMatchObject({ intact: true, lastVerification: null });
    await sql.raw(`drop trigger runs_no_update${store.engine === "postgres" ? " on runs" : ""}`).execute(store.db);
    await sql`update runs set badge = 'clean'`.execute(store.db);
    const lastVerification = await client.verifyChain();
    expect(lastVerification).toMatchObject({ by: "admin", faults: [{ runId: kept.id }] });
    expect(await client.chain()).toMatchObject({ intact: false, linksHold: true, lastVerification });
    expect(await (await get("/audit")).text()).toMatch(new RegExp(`>Altered<.*href="/triage/${kept.id}">Open its run`));
  });

  test("a token slipped in beside the chain is found", async () => {
    const { store } = await open();
    await store.db.insertInto("tokens").values({ seq: 900, at: "", name: "x", sha256: "x", scopes: "admin" }).execute();
    expect((await verifyChain(store)).faults).toEqual(["The table tokens has rows outside the chain: 900."]);
  });

  test("a prune's list cannot be used to remove a later run", async () => {
    const { store, kept } = await withEveryRecord();
    const seq = Number.parseInt(kept.record, 10);
    const removal = ["runs", "documents", "parts", "decisions"].map(
      (table) => `delete from ${table} where seq = ${seq}`,
    );
    const faults = await faultsAfter(store, "pruned", [
      `insert into pruned select seq, ${seq}, 'x' from prunes`,
      ...removal,
    ]);
    expect(faults).toEqual([expect.stringContaining("was removed"), expect.stringContaining("was changed")]);
  });

  test("a chain that was cut short with care is found by an earlier head", async () => {
    const { store, client } = await open({ worker: false });
    const { head } = await client.chain();
    const cut = [
      "delete from tokens where seq = 4",
      store.engine === "postgres" ? "drop trigger chain_no_delete on chain" : "drop trigger chain_no_delete",
      "delete from chain where seq = 4",
      "update head set seq = 3, hash = (select hash from chain where seq = 3)",
    ];
    expect(await faultsAfter(store, "tokens", cut)).toEqual([]);
    expect(await faultsAfter(store, "tokens", cut, head)).toEqual([expect.stringContaining("cut short or rewritten")]);
    await client.triage(requestOf());
    expect((await verifyChain(store, head)).faults).toEqual([]);
  });

  test("prune removes only old runs, and the chain and reinstatements outlive them", async () => {
    const { store, client, old, kept } = await withEveryRecord();
    expect((await client.runs()).items.map(({ id }) => id)).toEqual([kept.id]);
    await expect(client.rawReport(old.id, 0)).rejects.toMatchObject({ status: 404 });
    expect((await client.refusals()).totals.total).toBe(1);
    expect(await store.db.selectFrom("answers").select("key").execute()).toEqual([]);
    expect((await client.run(kept.id)).findings[1].reinstated.note).toBe("Real.");
    expect(await verifyChain(store, old.record)).toMatchObject({ faults: [], prunedRuns: 1, prunedBefore: CUTOFF });
    const state = await client.chain();
    expect(state).toMatchObject({ intact: true, prunedRuns: 1, records: 11, checked: 11, formatVersion: 5 });
    expect([await prune(store, CUTOFF), await client.chain()]).toEqual([0, state]);
  });

  test("many writers, and a verification beside them, keep one chain", async () => {
    const { store, client } = await open();
    const writes = Array.from({ length: 20 }, () => client.triage(requestOf()));
    await writes[0];
    expect((await verifyChain(store)).faults).toEqual([]);
    expect(new Set((await Promise.all(writes)).map(({ record }) => Number.parseInt(record, 10))).size).toBe(20);
    expect(await verifyChain(store)).toMatchObject({ faults: [], records: 24 });
  });

  test("tokens are stored hashed, end when revoked, and never share a name", async () => {
    const { store, service } = await open();
    const secret = await createToken(store, "ci", ["read", "submit"]);
    expect(JSON.stringify(await store.db.selectFrom("tokens").selectAll().execute())).not.toContain(secret.slice(7));
    expect(await service.authenticate(secret)).toEqual({ name: "ci", scopes: ["submit", "read"] });
    await revokeToken(store, "ci");
    expect(await service.authenticate(secret)).toBeUndefined();
    expect((await listTokens(store)).at(-1)).toMatchObject({ name: "ci", revokedAt: expect.any(String) });
    await expect(createToken(store, "ci", ["read"])).rejects.toThrow("is taken");
    await expect(createToken(store, "other", ["read", "root"])).rejects.toThrow("scopes");
    await expect(createToken(store, "TWOKEY_TOKEN", ["read"])).rejects.toThrow("lower-case");
  });

  test("a database from a later twokey is refused, and so is an empty one where none may be made", async () => {
    const { db, store } = await open();
    await store.db.insertInto("migrations").values({ name: "999-later", timestamp: "" }).execute();
    await expect(openStore(db)).rejects.toThrow("has format version 6, and this twokey knows 5");
    await expect(openStore(await newDatabase(), { create: false })).rejects.toThrow(
      /is no twokey database|cannot open/,
    );
  });

  test("a database reopens with its record", async () => {
    const { db, client } = await open();
    const { record } = await client.triage(requestOf());
    const reopened = await openStore(db, { create: false });
    onTestFinished(reopened.close);
    expect(await verifyChain(reopened)).toMatchObject({ head: record, faults: [] });
  });
}
