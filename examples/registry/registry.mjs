// A registry in one file. docs/api.md walks through it.
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import { html } from "hono/html";
import { Webhook } from "standardwebhooks";
import { ApiError, TwokeyClient } from "twokey/client";

const { TWOKEY_URL = "http://127.0.0.1:8080", TWOKEY_TOKEN, WEBHOOK_SECRET, PORT = 3000 } = process.env;
const twokey = new TwokeyClient({ url: TWOKEY_URL, token: TWOKEY_TOKEN });
const webhook = new Webhook(WEBHOOK_SECRET);
/** By name. A real registry keeps these in its database. */
const links = new Map();

const page = (body) => html`<!doctype html>
  <html lang="en"><title>A small registry</title>
  <body style="font-family: sans-serif; max-width: 70rem; margin: 2rem auto">${body}</body></html>`;

const app = new Hono();

app.get("/", (c) =>
  c.html(
    page(html`<h1>Publish a server</h1>
      <form method="post" action="/publish" enctype="multipart/form-data">
        <p><label>Source archive <input type="file" name="artifact" required></label></p>
        <p><label>server.json <input type="file" name="serverJson" required></label></p>
        <p><label>Scanners' reports <input type="file" name="report" multiple required></label></p>
        <button>Publish</button>
      </form>`),
  ),
);

// A real registry checks the publisher and the record, and runs the scanners itself.
app.post("/publish", async (c) => {
  const { artifact, serverJson, report } = await c.req.parseBody({ all: true });
  const { name, version } = JSON.parse(await serverJson.text());
  if (!links.has(name)) links.set(name, await twokey.shareArtifact(name));
  // The record's packages choose the install that the verdict is for.
  const job = await twokey.enqueue({ subject: { name, version } }, { files: { artifact, serverJson, report } });
  return c.redirect(`/servers/${encodeURIComponent(name)}?job=${job.id}`, 303);
});

/** What became of each job. An event may come twice, or before its job's id is known here. */
const ended = new Map();

app.post("/webhook", async (c) => {
  let event;
  try {
    event = webhook.verify(await c.req.text(), c.req.header());
  } catch {
    return c.text("Bad signature", 400);
  }
  const { type, data } = event;
  if (type === "job.failed") ended.set(data.id, `Refused: ${data.error.detail}`);
  if (type === "run.completed") ended.set(data.id, `Checked, with ${data.counts.dismissed} dismissed`);
  return c.body(null, 204);
});

app.get("/servers/:name", (c) => {
  const { name } = c.req.param();
  const link = links.get(name);
  if (!link) return c.notFound();
  const job = c.req.query("job");
  const status = job && (ended.get(job) ?? "Being checked");
  if (job && !ended.has(job)) c.header("refresh", "1");
  return c.html(
    page(html`<h1>${name} <img src="${link.badgeUrl}" alt="Raw scan"></h1>
      <p role="status">${status}</p>
      <iframe src="${link.url}" title="Security review" style="width: 100%; height: 75vh; border: 0"></iframe>`),
  );
});

app.onError((error, c) => c.text(error.message, error instanceof ApiError ? error.status : 400));

serve({ fetch: app.fetch, hostname: "127.0.0.1", port: Number(PORT) }, ({ port }) =>
  console.log(`The registry is listening on http://127.0.0.1:${port}`),
);
