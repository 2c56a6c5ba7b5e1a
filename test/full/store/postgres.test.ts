import { sql } from "kysely";
import { afterAll, expect, test } from "vitest";
import { openStore } from "../../../src/store/open-store.js";
import { requestOf, serviceFor } from "../../server/sample.js";
import { storeContract } from "../../store/contract.js";
import { freePort, startPostgres } from "../../support/postgres.mjs";

const postgres = await startPostgres();
afterAll(postgres.remove);

storeContract(postgres.newDatabase);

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

test("a server that is away is named without the password", async () => {
  const address = `127.0.0.1:${await freePort()}/db`;
  const error = await openStore(`postgres://user:hunter2@${address}`).catch((thrown) => thrown);
  expect(error.message).toContain(`postgres://${address}: cannot open the database (connect ECONNREFUSED`);
  expect(error.message).not.toContain("hunter2");
});
