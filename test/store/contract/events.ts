import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { sql } from "kysely";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebhookSender } from "../../../src/server/webhook-sender.js";
import { withChain } from "../../../src/store/chain.js";
import { claimDelivery, queueDeliveries } from "../../../src/store/deliveries.js";
import { addEvent } from "../../../src/store/events.js";
import { openStore } from "../../../src/store/open-store.js";
import { allPages, FINDINGS, requestOf } from "../../server/sample.js";

const soon = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

/** A webhook to a receiver on loopback. It answers with `statuses` in turn, then 204. With 0 it never answers. */
async function subscribe(client, statuses = [], types = undefined) {
  const received = [];
  const server = createServer(async (request, response) => {
    const event = new Webhook(webhook.secret).verify(await text(request), request.headers);
    received.push({ path: request.url, id: request.headers["webhook-id"], event });
    const status = statuses.shift() ?? 204;
    if (status > 0) response.writeHead(status, { location: "/elsewhere" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const webhook = await client.addWebhook({ url: `http://127.0.0.1:${server.address().port}/hook`, types });
  return { ...webhook, received, log: async () => (await client.deliveries(webhook.id)).items };
}

function startSender({ store, runtime }, timing = {}) {
  const sender = new WebhookSender(
    { store, log: runtime.log },
    { pollMs: 10, timeoutMs: 20_000, retryMs: [10, 10], ...timing },
  );
  sender.start();
  const stop = () => sender.stop(Promise.resolve());
  onTestFinished(stop);
  return stop;
}

async function reopen(db) {
  const store = await openStore(db);
  onTestFinished(() => store.close());
  return store;
}

export function eventsContract(open) {
  test("each kind of event is in the feed, in order and without notes", async () => {
    const { client } = await open();
    const release = (version, findings) => client.triage(requestOf(findings, { subject: { name: "sample", version } }));
    await release("1.0.0", []);
    const { id, record } = await release("2.0.0", FINDINGS);
    await release("0.1.0", []);
    await client.reinstate(id, "f2", "Private.");
    await client.withdraw(id, "f2", "Private.");
    await client.assess(id, "f1", "appealed", "Private.");
    await client.assess(id, "f3", "real", "Private.");
    const job = await client.enqueue(requestOf([], { reports: [{ content: "{" }] }));
    await expect(client.waitForJob(job.id)).rejects.toThrow();
    const events = await allPages((query) => client.events(query), { limit: 3 });
    expect(events).toMatchObject([
      { type: "run.completed" },
      { type: "run.completed", data: { id, record, current: true, subject: { version: "2.0.0" } } },
      { type: "badge.changed", data: { id, from: "clean", to: "caution" } },
      { type: "run.completed", data: { current: false } },
      { type: "finding.reinstated", data: { id, findings: ["f2"], by: "admin" } },
      { type: "finding.withdrawn" },
      { type: "finding.appealed", data: { findings: ["f1"] } },
      { type: "job.failed", data: { id: job.id, error: { status: 422 } } },
    ]);
    expect(JSON.stringify(events)).not.toContain("Private.");
    expect((await client.events({ after: events[1].id, type: "run.completed" })).items).toEqual([events[3]]);
  });

  test("a run whose event cannot be written is not stored", async () => {
    const { client, store } = await open();
    await sql`alter table events rename to elsewhere`.execute(store.db);
    await expect(client.triage(requestOf())).rejects.toMatchObject({ status: 500 });
    expect([(await client.runs()).items, (await client.artifacts()).items]).toEqual([[], []]);
  });

  test("a reader that follows the feed beside several writers skips none", async () => {
    const { client, store, db } = await open();
    // Two SQLite connections on one thread would wait for each other.
    const stores = store.engine === "postgres" ? [store, await reopen(db), await reopen(db)] : [store];
    const write = (n) =>
      withChain(stores[n % stores.length], async (trx) => {
        await addEvent(trx, "2026", { type: "job.failed", data: { id: n } });
        await new Promise((resolve) => setTimeout(resolve, n % 7));
      });
    const written = Promise.all(Array.from({ length: 60 }, (_, n) => write(n)));
    let done = false;
    void written.finally(() => {
      done = true;
    });
    const seen = [];
    for (let last = false; !last; await new Promise(setImmediate)) {
      last = done;
      seen.push(...(await client.events({ after: seen.at(-1)?.id, limit: 100 })).items);
    }
    expect(new Set(seen.map(({ data }) => data.id)).size).toBe(60);
  });

  test("a webhook gets the later events of its types, signed, until it is removed", async () => {
    const opened = await open();
    const { client } = opened;
    await client.triage(requestOf());
    const [all, some] = [await subscribe(client), await subscribe(client, [], ["finding.reinstated"])];
    startSender(opened);
    await client.reinstate((await client.triage(requestOf())).id, "f2", "Real.");
    await soon(() => expect([all.received.length, some.received.length]).toEqual([2, 1]));
    expect(some.received[0].event).toEqual((await client.events()).items.at(-1));
    expect(JSON.stringify(await client.webhooks())).not.toContain("whsec_");
    await client.removeWebhook(some.id);
    await expect(some.log()).rejects.toMatchObject({ status: 404 });
    for (const url of ["file:///a", "http://user:secret@127.0.0.1/", "http://[/"])
      await expect(client.addWebhook({ url })).rejects.toMatchObject({ status: 400 });
  });

  test("failures and redirects are logged and tried again, and a failed delivery can be sent afresh", async () => {
    const opened = await open();
    const hook = await subscribe(opened.client, [500, 307, 404]);
    startSender(opened);
    await opened.client.triage(requestOf());
    const attempts = [{ status: 500 }, { status: 307 }, { status: 404 }];
    await soon(async () =>
      expect(await hook.log()).toMatchObject([{ status: "failed", nextAttemptAt: null, attempts }]),
    );
    const [{ id }] = await hook.log();
    await opened.client.redeliver(hook.id, id);
    await soon(async () =>
      expect(await hook.log()).toMatchObject([{ status: "delivered", attempts: [...attempts, { status: 204 }] }]),
    );
    expect(hook.received).toMatchObject(Array(4).fill({ id, path: "/hook" }));
  });

  test("a silent receiver is given up on, and the retry waits its turn", async () => {
    const opened = await open();
    const hook = await subscribe(opened.client, [0]);
    const stop = startSender(opened, { timeoutMs: 1000, retryMs: [3_600_000] });
    await opened.client.triage(requestOf());
    await soon(async () =>
      expect(await hook.log()).toMatchObject([{ status: "pending", attempts: [{ error: "No answer in 1000 ms" }] }]),
    );
    await stop();
    expect(await claimDelivery(opened.store, 1000)).toBeUndefined();
  });

  test("a delivery whose sender died is sent by the next process", async () => {
    const opened = await open({ worker: false });
    const hook = await subscribe(opened.client);
    await opened.client.triage(requestOf());
    await queueDeliveries(opened.store);
    const { id } = await claimDelivery(opened.store, 50);
    const stop = startSender({ ...opened, store: await reopen(opened.db) });
    await soon(() => expect(hook.received).toMatchObject([{ id }]));
    await stop();
  });
}
