import { sql } from "kysely";
import pg from "pg";
import { afterAll, expect, test, vi } from "vitest";
import { withChain } from "../../../src/store/chain.js";
import { countJobs } from "../../../src/store/job-list.js";
import { claimJob, failJob, removeJob, renewLeases } from "../../../src/store/jobs.js";
import { openStore } from "../../../src/store/open-store.js";
import { requestOf, serviceFor } from "../../server/sample.js";
import { releasedDatabase, upgradeContract } from "../../store/contract/upgrade.js";
import { storeContract } from "../../store/contract.js";
import { freePort, startPostgres } from "../../support/postgres.mjs";

const postgres = await startPostgres();
afterAll(postgres.remove);

storeContract(postgres.newDatabase);
upgradeContract(async () => {
  const url = await postgres.newDatabase();
  const client = new pg.Client(url);
  await client.connect();
  await client.query(releasedDatabase("format-1.postgres.sql").toString()).finally(() => client.end());
  return url;
});

test("TRUNCATE is refused", async () => {
  const { store } = await serviceFor({ db: await postgres.newDatabase() });
  await expect(sql`truncate runs`.execute(store.db)).rejects.toThrow("append-only");
});

test("a job waits in pg-boss, and leaves it when done", async () => {
  const { client, store, worker } = await serviceFor({ db: await postgres.newDatabase(), worker: false });
  const waiting = async () => (await sql`select id from pgboss.job`.execute(store.db)).rows;
  const { id } = await client.enqueue(requestOf());
  expect(await waiting()).toEqual([{ id }]);
  worker.start();
  await client.waitForRun(id);
  expect(await waiting()).toEqual([]);
});

test("an error in pg-boss's query is not taken for an empty queue", async () => {
  const { client, get, store, worker, logs } = await serviceFor({ db: await postgres.newDatabase(), worker: false });
  const { id } = await client.enqueue(requestOf());
  await sql`alter table pgboss.job rename column start_after to hidden`.execute(store.db);
  worker.start();
  await vi.waitFor(async () => {
    expect(await (await get("/readyz")).json()).toMatchObject({ ready: false, queue: "failing" });
  }, 30_000);
  expect(logs.find(({ level }) => level === 50).err.message).toContain("start_after");
  await sql`alter table pgboss.job rename column hidden to start_after`.execute(store.db);
  await client.waitForRun(id);
  expect((await get("/readyz")).status).toBe(200);
});

test("a server that is away is named without the password", async () => {
  const address = `127.0.0.1:${await freePort()}/db`;
  const error = await openStore(`postgres://user:hunter2@${address}`).catch((thrown) => thrown);
  expect(error.message).toContain(`postgres://${address}: cannot open the database (connect ECONNREFUSED`);
  expect(error.message).not.toContain("hunter2");
});

async function withQueuedJob() {
  const { client, store } = await serviceFor({ db: await postgres.newDatabase(), worker: false });
  return { store, id: (await client.enqueue(requestOf())).id };
}

test.each([
  ["is done", (store, id) => withChain(store, (trx) => removeJob(store, trx, id))],
  ["fails", (store, id) => failJob(store, id, { status: 400, code: "invalid_input", detail: "" })],
])("a job that %s while it is being claimed causes no deadlock", async (_, end) => {
  const { store, id } = await withQueuedJob();
  const blocked = async () => (await sql`select 1 from pg_locks where not granted`.execute(store.db)).rows;
  let ending: Promise<void> | undefined;
  const take = async (trx) => {
    const taken = await store.dispatcher.take(trx);
    ending = end(store, id);
    await vi.waitFor(async () => expect(await blocked()).not.toEqual([]), 60_000);
    return taken;
  };
  expect(await claimJob({ ...store, dispatcher: { ...store.dispatcher, take } }, 1000)).toMatchObject({ id });
  await ending;
  expect(await countJobs(store)).toMatchObject({ queued: 0, running: 0 });
});

test("renewing leases does not wait for a job that is being ended", async () => {
  const { store, id } = await withQueuedJob();
  await claimJob(store, 1000);
  await withChain(store, async (trx) => {
    await removeJob(store, trx, id);
    await expect(renewLeases(store, [id], 1000)).resolves.toBeUndefined();
  });
});
