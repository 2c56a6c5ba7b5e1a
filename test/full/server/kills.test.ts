import { randomInt } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { TwokeyClient } from "../../../src/client/index.js";
import { allPages } from "../../server/sample.js";
import { freePort, startPostgres } from "../../support/postgres.mjs";
import { launch, runCommand } from "../../support/server-process.mjs";
import { loadRequest } from "../../support/service-load.mjs";
import { ENV, modelForTest, newSqlite, PATIENCE, TOKEN } from "./cluster.js";

const KILLS = Number(process.env.TWOKEY_KILLS ?? 4);
/** Unfinished jobs for each sender. Without a bound, a slow machine would never drain the queue. */
const BACKLOG = 40;
const REQUEST = loadRequest({ files: 50, findings: 30 });

const postgres = await startPostgres();
afterAll(postgres.remove);

/** Sends each request once. What got its 201 or 202 must be stored; what did not may be, but once at most. */
function startLoad(client) {
  const load = { accepted: new Map(), sent: 0, running: true };
  const send = async (method) => {
    const waiting = [];
    while (load.running) {
      await setTimeout(randomInt(200));
      if (waiting.length >= BACKLOG) {
        const job = await client.job(waiting[0]).catch(() => undefined);
        if (job?.status === "done") waiting.shift();
        else waiting.push(waiting.shift());
        continue;
      }
      const version = String(++load.sent);
      const answer = await client[method]({ ...REQUEST, subject: { name: "load", version } }).catch((error) => {
        if (error.status !== undefined) throw error;
      });
      if (answer) load.accepted.set(answer.id, version);
      if (answer?.status) waiting.push(answer.id);
    }
  };
  return Object.assign(load, { ended: Promise.all(["enqueue", "enqueue", "triage"].map(send)) });
}

test.each([
  ["SQLite", newSqlite, 0],
  ["PostgreSQL with two workers", postgres.newDatabase, 2],
])(`${KILLS} kills lose and double no accepted job on %s`, async (name, newDatabase, workers) => {
  const [db, port, model] = [await newDatabase(), await freePort(), await modelForTest()];
  model.delayMs = 150;
  const commands = [
    ["serve", "--port", `${port}`, ...(workers > 0 ? ["--no-worker"] : [])],
    ...Array.from({ length: workers }, () => ["worker", "--port", "0"]),
  ];
  const everStarted = [];
  const start = (command) => {
    const started = launch([...command, "--db", db, "--no-cache", ...model.flags], ENV);
    everStarted.push(started);
    return started;
  };
  const processes = commands.map(start);
  onTestFinished(() => Promise.all(processes.map(({ stop }) => stop("SIGKILL"))));
  await Promise.all(processes.map(({ url }) => url));

  const client = new TwokeyClient({ url: `http://127.0.0.1:${port}`, token: TOKEN, retries: 0 });
  const load = startLoad(client);
  for (let kill = 0; kill < KILLS; kill++) {
    const victim = (kill + 1) % processes.length;
    // Every other kill waits until the victim is storing runs. The rest come as it starts or takes its first jobs.
    const { output, url } = processes[victim];
    if (kill % 2 === 0) await vi.waitFor(() => expect(output.stderr).toContain("run stored"), PATIENCE);
    else if (kill % 4 === 1) await url;
    await setTimeout(randomInt(1000));
    await processes[victim].stop("SIGKILL");
    processes[victim] = start(commands[victim]);
  }
  load.running = false;
  await Promise.all([load.ended, ...processes.map(({ url }) => url)]);

  const metrics = () => fetch(`http://127.0.0.1:${port}/metrics`, { headers: { authorization: `Bearer ${TOKEN}` } });
  await vi.waitFor(async () => {
    expect((await (await metrics()).text()).match(/^twokey_jobs.* 0$/gm)).toHaveLength(3);
  }, PATIENCE);
  const runs = await allPages((query) => client.runs(query), { limit: 500 });
  const stored = new Map(runs.map(({ id, subject }) => [id, subject.version]));
  expect(load.accepted.size).toBeGreaterThan(0);
  expect([...load.accepted].filter(([id, version]) => stored.get(id) !== version)).toEqual([]);
  expect(new Set(stored.values()).size).toBe(runs.length);
  expect(runs.filter(({ counts }) => counts.total !== 30 || counts.notReviewed > 0)).toEqual([]);
  expect(await runCommand(["verify", "--db", db])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`Records: ${runs.length}.`),
  });

  const resumed = everStarted
    .flatMap(({ output }) => [...output.stderr.matchAll(/"jobs":(\d+)/g)])
    .reduce((sum, [, jobs]) => sum + Number(jobs), 0);
  console.log(`${name}: ${load.accepted.size} accepted, ${runs.length} stored, ${resumed} taken over from the dead`);
});
