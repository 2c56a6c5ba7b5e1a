import { execFileSync } from "node:child_process";
import { afterAll, expect, test, vi } from "vitest";
import { requestOf } from "../../server/sample.js";
import { startPostgres } from "../../support/postgres.mjs";
import { runCommand } from "../../support/server-process.mjs";
import { modelForTest, newSqlite, PATIENCE, serverForTest } from "./cluster.js";

const postgres = await startPostgres();
afterAll(postgres.remove);

const expectIntact = async (db) => expect(await runCommand(["verify", "--db", db])).toMatchObject({ code: 0 });

test("a disk that takes no more gives 507, reads go on, and writes return with the room", async () => {
  const [db, model] = [newSqlite(), await modelForTest()];
  const { client, pid } = await serverForTest(db, model.flags);
  const limitFiles = (bytes) => execFileSync("prlimit", ["--pid", `${pid}`, `--fsize=${bytes}:`]);
  const before = await client.triage(requestOf());

  limitFiles(1024);
  const full = { status: 507, code: "storage_full" };
  await expect(client.triage(requestOf())).rejects.toMatchObject(full);
  await expect(client.enqueue(requestOf())).rejects.toMatchObject(full);
  expect(await client.run(before.id)).toEqual(before);

  limitFiles("unlimited");
  await client.waitForRun((await client.enqueue(requestOf())).id);
  expect((await client.runs()).items).toHaveLength(2);
  await expectIntact(db);
});

test.each(["fast", "immediate"])(
  "a restart of PostgreSQL (%s) gives 503, and the job in hand finishes",
  async (mode) => {
    const [db, model] = [await postgres.newDatabase(), await modelForTest()];
    const { client, get } = await serverForTest(db, model.flags);
    const answer = model.hold();
    const job = await client.enqueue(requestOf());
    await vi.waitFor(() => expect(model.calls).toBeGreaterThan(0), PATIENCE);

    await postgres.stop(mode);
    answer();
    try {
      const away = { status: 503, code: "database_unavailable" };
      await expect(client.triage(requestOf())).rejects.toMatchObject(away);
      await expect(client.refusals()).rejects.toMatchObject(away);
      expect([(await get("/healthz")).status, (await get("/readyz")).status]).toEqual([200, 503]);
      expect(await (await get("/metrics")).text()).toContain("twokey_database_up 0");
    } finally {
      await postgres.start();
    }
    expect((await client.waitForRun(job.id)).counts).toMatchObject({ dismissed: 2, notReviewed: 0 });
    expect((await get("/readyz")).status).toBe(200);
    expect((await client.runs()).items).toHaveLength(1);
    await expectIntact(db);
  },
);

test("a paused PostgreSQL gives 503, and the job in hand finishes when it goes on", async () => {
  const [db, model] = [await postgres.newDatabase(), await modelForTest()];
  const { client, get } = await serverForTest(db, [...model.flags, "--db-timeout", "5"]);
  const answer = model.hold();
  const job = await client.enqueue(requestOf());
  await vi.waitFor(() => expect(model.calls).toBeGreaterThan(0), PATIENCE);

  postgres.signalAll("SIGSTOP");
  answer();
  try {
    const calls = [() => client.triage(requestOf()), () => client.enqueue(requestOf()), () => client.runs()];
    const away = { status: 503, code: "database_unavailable" };
    await Promise.all(Array.from({ length: 30 }, (_, index) => expect(calls[index % 3]()).rejects.toMatchObject(away)));
    expect((await get("/readyz")).status).toBe(503);
    expect(await (await get("/metrics")).text()).toContain("twokey_database_up 0");
  } finally {
    postgres.signalAll("SIGCONT");
  }
  expect((await client.waitForRun(job.id)).counts.total).toBe(3);
  await expectIntact(db);
});

test("a model outage leaves findings not reviewed, and the next run is whole", async () => {
  const model = await modelForTest();
  const { client, get } = await serverForTest(newSqlite(), model.flags);
  model.status = 503;
  const during = await client.triage(requestOf());
  expect(during.findings.map(({ code }) => code)).toEqual(["installed", "model_unavailable", "model_unavailable"]);
  expect((await (await get("/readyz")).json()).model).toEqual({ status: "degraded", fault: "server_error" });

  model.status = 200;
  expect((await client.triage(requestOf())).counts).toMatchObject({ dismissed: 2, notReviewed: 0 });
  expect(await (await get("/metrics")).text()).toContain('twokey_model_tokens_total{direction="input"} 200');

  model.status = 401;
  await client.triage(requestOf(undefined, { subject: { name: "uncached" } }));
  expect(await (await get("/readyz")).json()).toMatchObject({ ready: false, model: { fault: "bad_key" } });
});
