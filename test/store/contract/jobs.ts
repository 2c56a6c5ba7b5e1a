import { sql } from "kysely";
import { expect, test, vi } from "vitest";
import { countJobs } from "../../../src/store/job-list.js";
import { claimJob, failJob, renewLeases, requeueAbandoned } from "../../../src/store/jobs.js";
import { createToken } from "../../../src/store/tokens.js";
import { allPages, requestOf } from "../../server/sample.js";
import { voting } from "../../support/triage.js";

const HOUR = 3_600_000;

function deferred() {
  const pending = {};
  pending.promise = new Promise((resolve) => Object.assign(pending, { resolve }));
  return pending;
}

export function jobsContract(open) {
  test("a job waits, runs, and leaves only its run", async () => {
    const { client, store, worker } = await open({ worker: false });
    const job = await client.enqueue(requestOf());
    expect(job).toMatchObject({ status: "queued", submittedBy: "admin" });
    expect(await countJobs(store)).toEqual({ queued: 1, running: 0, failed: 0 });
    worker.start();
    expect(await client.waitForRun(job.id)).toMatchObject({ id: job.id, counts: { dismissed: 1 } });
    expect(await countJobs(store)).toEqual({ queued: 0, running: 0, failed: 0 });
    expect(await store.db.selectFrom("job_parts").selectAll().execute()).toEqual([]);
  });

  test("each job goes to one worker, and comes back only when its lease has run out", async () => {
    const { client, store, worker } = await open({ worker: false });
    const ids = [(await client.enqueue(requestOf())).id, (await client.enqueue(requestOf())).id];
    const claims = await Promise.all([0, 1, 2, 3].map(() => claimJob(store, HOUR)));
    expect(claims.flatMap((claim) => claim?.id ?? []).sort()).toEqual(ids.toSorted());
    expect(await requeueAbandoned(store)).toBe(0);

    await renewLeases(store, [ids[0]], 0);
    worker.start();
    await client.waitForRun(ids[0]);
    expect((await client.job(ids[1])).status).toBe("running");
  });

  test("one token's backfill does not hold up another's jobs", async () => {
    const { client, clientWith, store, tokens } = await open({ worker: false });
    const taken = async (count) => {
      const names = [];
      while (names.length < count) names.push((await claimJob(store, HOUR)).token);
      return names;
    };
    for (let count = 0; count < 30; count++) await client.enqueue(requestOf());
    await taken(5);
    for (let count = 0; count < 3; count++) await clientWith(tokens.submit).enqueue(requestOf());
    expect((await taken(6)).toSorted()).toEqual(["admin", "admin", "admin", "submit", "submit", "submit"]);
  });

  test("jobs are listed newest first, filtered and paged, and a submitter sees only its own", async () => {
    let now = Date.parse("2026-01-01T12:00:00Z");
    const { client, clientWith, tokens, get } = await open({ worker: false, clock: () => new Date(now) });
    const submitter = clientWith(tokens.submit);
    const ids = [];
    for (const sender of [client, submitter, client]) {
      ids.push((await sender.enqueue(requestOf())).id);
      now += 24 * HOUR;
    }
    const done = await client.triage(requestOf());
    await client.cancelJob(ids[0]);
    const listed = async (query, reader = client) =>
      (await allPages((page) => reader.jobs(page), { ...query, limit: 1 })).map(({ id }) => id);
    expect(await listed({})).toEqual(ids.toReversed());
    expect(await listed({ status: "failed" })).toEqual([ids[0]]);
    expect(await listed({ status: "done" })).toEqual([done.id]);
    expect(await listed({ status: "queued", submittedBy: "admin" })).toEqual([ids[2]]);
    expect(await listed({ from: "2026-01-02", to: "2026-01-02" })).toEqual([ids[1]]);
    expect([await listed({}, submitter), await listed({ submittedBy: "admin" }, submitter)]).toEqual([[ids[1]], []]);
    await expect(client.jobs({ cursor: "odd" })).rejects.toMatchObject({ status: 400 });
    expect((await (await get("/readyz")).json()).oldestJobAgeSeconds).toBe(2 * 24 * 3600);
  });

  test("a queued job is cancelled by its submitter or an admin, and gives up its key", async () => {
    const { client, clientWith, store, tokens, worker } = await open({ worker: false });
    const [submitter, key] = [clientWith(tokens.submit), { idempotencyKey: "once" }];
    const [own, other] = [await submitter.enqueue(requestOf(), key), await client.enqueue(requestOf())];
    await expect(submitter.cancelJob(other.id)).rejects.toMatchObject({ status: 404 });
    const both = clientWith(await createToken(store, "both", ["submit", "read"]));
    await expect(both.cancelJob(other.id)).rejects.toMatchObject({ status: 403 });
    const cancelled = { status: "failed", error: { code: "cancelled" } };
    expect([await submitter.cancelJob(own.id), await client.cancelJob(own.id)]).toMatchObject([cancelled, cancelled]);
    await expect(submitter.waitForRun(own.id)).rejects.toMatchObject({ code: "cancelled" });

    await submitter.enqueue(requestOf([]), key);
    worker.start();
    expect((await client.waitForRun(own.id)).counts.total).toBe(0);
    await expect(client.cancelJob(own.id)).rejects.toMatchObject({ status: 409, code: "job_ended" });
  });

  test("a running job stores nothing once cancelled, even if its worker has not heard", async () => {
    const { promise: answered, resolve: answer } = deferred();
    const classify = vi.fn((questions) => answered.then(() => voting(null).classify(questions)));
    const { client, store, worker } = await open({ classifier: { id: "slow", classify } });
    const { id } = await client.enqueue(requestOf());
    await vi.waitFor(() => expect(classify).toHaveBeenCalled(), 30_000);
    await failJob(store, id, { status: 409, code: "cancelled", detail: "" });
    answer();
    await worker.stop(new Promise(() => {}));
    expect([(await client.job(id)).error.code, (await client.runs()).items]).toEqual(["cancelled", []]);
  });

  test("cancelling a job stops its call to the model", async () => {
    const classify = vi.fn(() => new Promise(() => {}));
    const { client, get } = await open({ classifier: { id: "slow", classify } });
    const { id } = await client.enqueue(requestOf());
    await vi.waitFor(() => expect(classify).toHaveBeenCalled(), 30_000);
    await client.cancelJob(id);
    await vi.waitFor(() => expect(classify.mock.calls[0][1].aborted).toBe(true), 30_000);
    expect((await (await get("/readyz")).json()).model).toEqual({ status: "ok" });
  });

  test("a job with a bad report fails with the cause, and gives up its key", async () => {
    const { client } = await open();
    const key = { idempotencyKey: "once" };
    const { id } = await client.enqueue(requestOf([], { reports: [{ name: "odd\0.json", content: "{}" }] }), key);
    await expect(client.waitForRun(id)).rejects.toMatchObject({ status: 422, message: expect.stringContaining("odd") });
    await client.enqueue(requestOf(), key);
    expect((await client.waitForRun(id)).counts.total).toBe(3);
  });

  test("a job that keeps killing its worker is failed in the end", async () => {
    const { client, store, worker } = await open({ worker: false });
    const { id } = await client.enqueue(requestOf());
    await store.db.updateTable("jobs").set({ attempts: 25 }).execute();
    worker.start();
    await expect(client.waitForRun(id)).rejects.toMatchObject({ code: "job_abandoned" });
  });

  test("jobs that have outlived several workers are taken one at a time, so that a death counts against one", async () => {
    const running = [];
    const classify = async (questions) => {
      const { items } = await client.jobs({ status: "running" });
      running.push(items.length);
      return questions.map(({ id }) => ({ id, reason: null }));
    };
    const { client, store, worker } = await open({ worker: false, classifier: { id: "counting", classify } });
    const jobs = [];
    for (const name of ["a", "b", "c"]) jobs.push(await client.enqueue(requestOf(undefined, { subject: { name } })));
    await store.db.updateTable("jobs").set({ attempts: 3 }).execute();
    worker.start();
    for (const { id } of jobs) await client.waitForRun(id);
    expect(running).toEqual([1, 1, 1]);
  });

  test("a failure that cannot be stored is logged, and the job is not lost", async () => {
    const { client, store, worker, logs } = await open({ worker: false });
    const { id } = await client.enqueue(requestOf([], { reports: [{ content: "{}" }] }));
    await sql`alter table jobs rename column error to hidden`.execute(store.db);
    worker.start();
    const logged = expect.objectContaining({ job: id, msg: expect.stringContaining("could not be stored") });
    await vi.waitFor(() => expect(logs).toContainEqual(logged), 30_000);
    await sql`alter table jobs rename column hidden to error`.execute(store.db);
    await expect(client.waitForRun(id)).rejects.toMatchObject({ status: 422 });
  });

  test("a slow job keeps its lease, and a shutdown gives it back", async () => {
    const classify = vi.fn(() => new Promise(() => {}));
    const { client, store, worker } = await open({ classifier: { id: "slow", classify } });
    await client.enqueue(requestOf());
    await vi.waitFor(() => expect(classify).toHaveBeenCalled(), 30_000);
    const lease = async () => (await store.db.selectFrom("jobs").select("lease_until").executeTakeFirst()).lease_until;
    const first = await lease();
    await vi.waitFor(async () => expect(await lease()).toBeGreaterThan(first), 30_000);
    await worker.stop(Promise.resolve());
    expect(await requeueAbandoned(store)).toBe(1);
  });
}
