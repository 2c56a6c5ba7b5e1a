import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { afterAll, describe, expect, test, vi } from "vitest";
import { FINDINGS, requestOf } from "../../server/sample.js";
import { WITH_COSTLY_WORK } from "../../support/costly-work.mjs";
import { startPostgres } from "../../support/postgres.mjs";
import { runCommand } from "../../support/server-process.mjs";
import { scratchFolder, writeTree } from "../../support/trees.js";
import { PACKAGE, reportOf } from "../../support/triage.js";
import { modelForTest, newSqlite, PATIENCE, serverForTest } from "./cluster.js";

// No test here is timed. Where a small run must not wait, the costly ones beside it would take an hour.

const postgres = await startPostgres();
afterAll(postgres.remove);

const SLOTS = Math.min(availableParallelism(), 2);
const costly = (cost) => requestOf(FINDINGS, { subject: { name: `costly-${cost}` } });
const pastLimit = (flag) => ({ status: 422, code: "limit_exceeded", message: expect.stringContaining(flag) });
const processes = (...args) =>
  execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat=", ...args], { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith("Z"));

async function open(db, ...flags) {
  const defaults = ["--model", "none", "--run-timeout", "3600", "--concurrency", `${SLOTS}`];
  const SLOW_UNTIL_FILE = join(scratchFolder(), "enough");
  const server = await serverForTest(db, [...defaults, ...flags], { ...WITH_COSTLY_WORK, SLOW_UNTIL_FILE });
  const readiness = async () => (await server.get("/readyz")).json();
  const runsAre = (runs) => vi.waitFor(async () => expect((await readiness()).runs).toMatchObject(runs), PATIENCE);
  return { ...server, readiness, runsAre, endSlowWork: () => writeFileSync(SLOW_UNTIL_FILE, "") };
}

describe.each([
  ["SQLite", newSqlite],
  ["PostgreSQL", postgres.newDatabase],
])("on %s", (_, newDatabase) => {
  test("work that fills the heap, buffers or stack fails once, names the limit and spares its neighbour", async () => {
    const { client, output } = await open(await newDatabase(), "--run-memory", "128MB");
    for (const [cost, limit] of [
      ["heap", "128 MB of memory (--run-memory)"],
      ["buffers", "128 MB of memory (--run-memory)"],
      ["stack", "call stack"],
    ]) {
      const { id } = await client.enqueue(costly(cost));
      await Promise.all([
        expect(client.waitForRun(id)).rejects.toMatchObject(pastLimit(limit)),
        expect(client.triage(costly(cost))).rejects.toMatchObject(pastLimit(limit)),
        expect(client.triage(requestOf())).resolves.toMatchObject({ counts: { total: 3 } }),
      ]);
    }
    expect(output.stderr.match(/job refused/g)).toHaveLength(3);
    expect(output.stderr).not.toMatch(/"level":"(error|warn)"/);
  });

  test("work that spins fails at the timeout", async () => {
    const { client, runsAre } = await open(await newDatabase(), "--run-timeout", "2");
    const { id } = await client.enqueue(costly("spin"));
    await expect(client.triage(costly("spin"))).rejects.toMatchObject(pastLimit("2 s (--run-timeout)"));
    await expect(client.waitForRun(id)).rejects.toMatchObject(pastLimit("2 s (--run-timeout)"));
    await runsAre({ quick: 0, long: 0, waiting: 0 });
  });

  test("small runs and jobs pass more spinning jobs than there are slots, and cancelling frees them", async () => {
    const { client, get, readiness, runsAre } = await open(await newDatabase());
    const spinning = [];
    for (let count = 0; count <= 2 * SLOTS; count++) spinning.push(await client.enqueue(costly("spin")));
    await runsAre({ long: SLOTS });
    expect((await client.triage(requestOf())).counts.total).toBe(3);
    expect((await client.waitForRun((await client.enqueue(requestOf())).id)).counts.total).toBe(3);

    expect(await readiness()).toMatchObject({ ready: true, saturated: true });
    await vi.waitFor(async () => expect((await readiness()).oldestJobAgeSeconds).toBeGreaterThan(1), PATIENCE);
    expect(await (await get("/metrics")).text()).toContain(`twokey_pool_tasks{pool="runs",state="long"} ${SLOTS}`);
    for (const { id } of spinning) await client.cancelJob(id);
    await runsAre({ quick: 0, long: 0, waiting: 0 });
    expect(await readiness()).toMatchObject({ saturated: false, oldestJobAgeSeconds: 0 });
  });

  test("a job that another process cancels stops here", async () => {
    const db = await newDatabase();
    const { runsAre } = await open(db);
    const { client } = await open(db, "--no-worker");
    const { id } = await client.enqueue(costly("spin"));
    await runsAre({ long: 1 });
    await client.cancelJob(id);
    await runsAre({ quick: 0, long: 0 });
  });

  test("a client that leaves frees its slot", async () => {
    const { client, runsAre, output } = await open(await newDatabase());
    const leaving = new AbortController();
    const left = client.triage(costly("spin"), leaving).catch(() => {});
    await runsAre({ long: 1 });
    leaving.abort();
    await left;
    await runsAre({ quick: 0, long: 0 });
    expect(output.stderr).not.toContain('"level":"error"');
  });
});

test("long work that gave way to a small run is done after all", async () => {
  const { client, runsAre, endSlowWork } = await open(newSqlite(), "--concurrency", "1");
  const spinning = await client.enqueue(costly("spin"));
  await runsAre({ long: 1 });
  const slow = client.triage(costly("slow"));
  await runsAre({ quick: 1 });
  await client.triage(requestOf());
  await runsAre({ quick: 0, long: 1, waiting: 1 });
  endSlowWork();
  await client.cancelJob(spinning.id);
  expect((await slow).counts.total).toBe(3);
});

test("waiting for the model holds no slot, and does not count against the timeout", async () => {
  const model = await modelForTest();
  const answer = model.hold();
  const { client, readiness } = await open(newSqlite(), ...model.flags, "--run-timeout", "15");
  const run = client.triage(requestOf());
  await vi.waitFor(() => expect(model.calls).toBe(1), PATIENCE);
  expect((await readiness()).runs).toMatchObject({ quick: 0, long: 0 });
  await setTimeout(16_000);
  answer();
  expect((await run).counts.dismissed).toBe(2);
});

test("reads that never end delay no intake, and stop when their readers leave", async () => {
  const { client, url, get } = await open(newSqlite(), "--public");
  const { id } = await client.triage(requestOf());
  const reads = (state, count) =>
    vi.waitFor(async () => {
      expect(await (await get("/metrics")).text()).toContain(
        `twokey_pool_tasks{pool="reads",state="${state}"} ${count}\n`,
      );
    }, PATIENCE);
  const leaving = new AbortController();
  for (let page = 0; page < 20; page++) fetch(`${url}/triage/${id}?costly-spin=${page}`, leaving).catch(() => {});
  await reads("long", 1);
  expect((await client.waitForRun((await client.enqueue(requestOf())).id)).id).toBeTruthy();
  leaving.abort();
  for (const state of ["waiting", "quick", "long"]) await reads(state, 0);
});

test("a spinning child does not outlive a service that was killed", async () => {
  const { client, pid, runsAre, stop } = await open(newSqlite());
  await client.enqueue(costly("spin"));
  await runsAre({ long: 1 });
  const children = processes().flatMap(([child, parent]) => (parent === `${pid}` ? child : []));
  expect(children.length).toBeGreaterThan(0);
  await stop("SIGKILL");
  await vi.waitFor(() => expect(processes().filter(([each]) => children.includes(each))).toEqual([]), PATIENCE);
});

test("the command line ends in a refusal that names the limit", async () => {
  const folder = writeTree({ "report.json": reportOf(FINDINGS).content, "costly-heap/package.json": "{}" });
  const triage = ["triage", "--artifact", writeTree(PACKAGE), "--model", "none"];
  const refusal = (text) => ({ code: 2, stdout: "", stderr: `twokey: ${text}\n` });
  expect(await runCommand(["manifest", `${folder}/costly-heap`, "--run-memory", "128MB"], WITH_COSTLY_WORK)).toEqual(
    refusal("the work needs more than 128 MB of memory (--run-memory)"),
  );
  const spinning = [...triage, `${folder}/report.json`, "--name", "costly-spin", "--run-timeout", "1"];
  expect(await runCommand(spinning, WITH_COSTLY_WORK)).toEqual(refusal("the work takes more than 1 s (--run-timeout)"));
});

test("an honest report that is too large for the memory is refused, with nothing added to the process", async () => {
  const { client } = await serverForTest(newSqlite(), ["--model", "none", "--run-memory", "64MB"]);
  const report = new Blob([gzipSync(`{"scanner":{"name":"s"},"findings":[],"x":[${"{},".repeat(3e6)}0]}`)]);
  await expect(client.triage({ artifact: { files: PACKAGE } }, { files: { report } })).rejects.toMatchObject(
    pastLimit("--run-memory"),
  );
  expect((await client.triage(requestOf())).counts.total).toBe(3);
});
