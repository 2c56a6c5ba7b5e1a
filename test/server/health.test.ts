import { sql } from "kysely";
import { expect, test, vi } from "vitest";
import { ModelFault } from "../../src/classifier/fault.js";
import { voting } from "../support/triage.js";
import { FINDINGS, repeated, requestOf, serviceFor } from "./sample.js";

function modelThatFails(kind) {
  const model = {
    id: "failing",
    failing: true,
    async classify(questions) {
      if (model.failing) throw new ModelFault(kind, "The provider said no.");
      return voting("test_or_fixture").classify(questions);
    },
  };
  return model;
}

test.each(["bad_key", "model_not_found"])(
  "%s is loud everywhere, and readiness returns without a run",
  async (kind) => {
    const classifier = modelThatFails(kind);
    const { client, get, logs } = await serviceFor({ classifier });
    expect(await client.triage(requestOf())).toMatchObject({
      counts: { notReviewed: 2 },
      review: { failures: [{ kind }] },
    });
    const ready = await get("/readyz");
    expect([ready.status, (await ready.json()).model]).toEqual([503, { status: "failed", fault: kind }]);
    const metrics = await (await get("/metrics")).text();
    expect(metrics).toContain("twokey_model_up 0");
    expect(metrics).toContain(`twokey_model_failures_total{kind="${kind}"} 1`);
    expect(logs).toContainEqual(expect.objectContaining({ level: 50, kind }));
    expect((await get("/healthz")).status).toBe(200);

    classifier.failing = false;
    await vi.waitFor(async () => expect((await get("/readyz")).status).toBe(200), 30_000);
    expect((await client.triage(requestOf())).counts).toMatchObject({ notReviewed: 0, dismissed: 1 });
  },
);

test("a passing fault leaves the service ready", async () => {
  const { client, get } = await serviceFor({ classifier: modelThatFails("blocked") });
  await client.triage(requestOf());
  expect(await (await get("/readyz")).json()).toMatchObject({
    ready: true,
    model: { status: "degraded", fault: "blocked" },
  });
});

test("metrics count outcomes, calls, requests by route and the queue", async () => {
  const { client, get } = await serviceFor({ worker: false });
  await client.run((await client.triage(requestOf())).id);
  await client.enqueue(requestOf());
  expect((await (await get("/metrics")).text()).split("\n")).toEqual(
    expect.arrayContaining([
      'twokey_findings_total{outcome="dismissed"} 1',
      'twokey_findings_total{outcome="not_reviewed"} 0',
      "twokey_model_calls_total 1",
      'twokey_jobs{status="queued"} 1',
      "twokey_run_duration_seconds_count 1",
      'twokey_http_request_duration_seconds_count{method="GET",route="/v1/triage/:id",status="200"} 1',
    ]),
  );
});

test("a full database is a clear error, stores no half run, and a job waits it out", async () => {
  const { classify } = voting(null);
  const classifier = { id: "scripted", classify: vi.fn(classify) };
  const { client, get, store, service, logs } = await serviceFor({ classifier });
  classifier.classify.mockImplementationOnce(async (questions) => {
    // Past this cap SQLite answers as for a full disk. It is never set below the present size.
    await sql`pragma max_page_count = 1`.execute(store.db);
    return classify(questions);
  });
  const large = requestOf([FINDINGS[1], ...repeated(999, FINDINGS[0])]);
  const job = await client.enqueue(large);
  await vi.waitFor(() => expect(logs.map(({ msg }) => msg)).toContain("a job is waiting for the database"), 30_000);
  await expect(client.triage(large)).rejects.toMatchObject({ status: 507, code: "storage_full" });
  expect(await (await get("/readyz")).json()).toMatchObject({ ready: false, database: "full" });
  expect((await client.runs()).items).toEqual([]);

  await sql`pragma max_page_count = 1000000`.execute(store.db);
  expect((await client.waitForRun(job.id)).counts.total).toBe(1000);
  expect((await get("/readyz")).status).toBe(200);
  expect((await service.verify({ name: "auditor", scopes: ["read"] })).faults).toEqual([]);
});

test("a job that finds the disk full makes the process unready", async () => {
  const { client, get, store } = await serviceFor({ worker: false });
  await sql`pragma max_page_count = 1`.execute(store.db);
  await expect(client.enqueue(requestOf(repeated(999, FINDINGS[0])))).rejects.toMatchObject({ status: 507 });
  expect(await (await get("/readyz")).json()).toMatchObject({ ready: false, database: "full" });
});

test("a fault of ours is logged, and tells the caller nothing", async () => {
  const { get, store, logs } = await serviceFor();
  await sql`drop table decisions`.execute(store.db);
  const response = await get("/v1/refusals");
  expect([response.status, await response.text()]).toEqual([500, expect.not.stringContaining("decisions")]);
  expect(logs.at(-1)).toMatchObject({
    request: response.headers.get("x-request-id"),
    err: { message: "no such table: decisions" },
  });
});
