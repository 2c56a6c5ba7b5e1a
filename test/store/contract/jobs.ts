import { sql } from "kysely";
import { expect, test, vi } from "vitest";
import { claimJob, countJobs, renewLeases, requeueAbandoned } from "../../../src/store/jobs.js";
import { requestOf } from "../../server/sample.js";

const HOUR = 3_600_000;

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
