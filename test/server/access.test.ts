import { expect, test } from "vitest";
import { requestOf, serviceFor, settableClock } from "./sample.js";

/** Every route under /v1, from the OpenAPI document, so that a new one cannot be left out. */
async function statusesFor({ app, client, tokens }, scope) {
  const { id } = await client.triage(requestOf());
  await client.triage(requestOf());
  const sample = await client.drawSample();
  const webhook = await client.addWebhook({ url: "http://127.0.0.1/never-sent" });
  const { paths } = await (await app.request("/openapi.json")).json();
  const statuses = {};
  for (const [path, methods] of Object.entries(paths)) {
    for (const [method, { operationId }] of Object.entries(methods)) {
      const url = path
        .replace("{id}", path.includes("samples") ? sample.id : path.includes("webhooks") ? webhook.id : id)
        .replace("{item}", "1")
        .replace("{finding}", "f2")
        .replace("{index}", "0")
        .replace(/diff$/, `diff?from=${id}`);
      const own = {
        triage: requestOf(),
        drawSample: {},
        markSampleItem: { verdict: "right" },
        shareRun: {},
        shareArtifact: { artifact: "sample" },
        addWebhook: { url: webhook.url },
      }[operationId];
      const act = {
        note: "A note.",
        ...(operationId.startsWith("assess") && { verdict: "real" }),
        ...(operationId.endsWith("All") && { findings: ["f2"] }),
      };
      const body = method === "post" ? JSON.stringify(own ?? act) : undefined;
      const headers = {
        "content-type": "application/json",
        ...(scope && { authorization: `Bearer ${tokens[scope]}` }),
      };
      statuses[operationId] = (await app.request(url, { method, headers, body })).status;
    }
  }
  return statuses;
}

const REVIEWING = ["reinstate", "withdraw", "assess", "annotate"]
  .flatMap((act) => [act, `${act}All`])
  .concat("drawSample", "markSampleItem");
const OPERATING = ["addWebhook", "listWebhooks", "removeWebhook", "listDeliveries", "redeliver"];
const answering = (status, names) => Object.fromEntries(names.map((name) => [name, status]));
// By then the act on the one finding has been made.
const REPEATED = { reinstateAll: 409, withdrawAll: 409 };

const having = (statuses, ...wanted) =>
  Object.keys(statuses)
    .filter((name) => wanted.includes(statuses[name]))
    .sort();
const failing = (statuses) => Object.fromEntries(Object.entries(statuses).filter(([, status]) => status >= 300));

test("with no token only the probes and the public keys answer", async () => {
  const statuses = await statusesFor(await serviceFor());
  expect(having(statuses, 200)).toEqual(["healthz", "listKeys", "readyz"]);
  expect(new Set(Object.values(statuses))).toEqual(new Set([200, 401]));
});

test("--public opens reads, but not writes, raw reports or people's work", async () => {
  const statuses = await statusesFor(await serviceFor({ public: true }));
  expect(failing(statuses)).toEqual(
    answering(401, [
      "triage",
      "cancelJob",
      "getRawReport",
      "listRemarks",
      "listInbox",
      "verifyChain",
      "listSamples",
      "getSample",
      "listEvents",
      "getAttestation",
      "shareRun",
      "shareArtifact",
      "listLinks",
      "revokeLink",
      ...OPERATING,
      ...REVIEWING,
    ]),
  );
});

test.each([
  ["read", { ...answering(403, ["triage", "cancelJob", ...REVIEWING, ...OPERATING]), revokeLink: 404 }],
  ["review", { ...answering(403, ["triage", "cancelJob", ...OPERATING]), revokeLink: 404, ...REPEATED }],
  // The job is done by then, and the webhook removed.
  ["admin", { cancelJob: 409, ...answering(404, ["revokeLink", "listDeliveries", "redeliver"]), ...REPEATED }],
])("the scope %s is refused only %j", async (scope, refused) => {
  expect(failing(await statusesFor(await serviceFor(), scope))).toEqual(refused);
});

test("a submitter reads nothing but its own jobs, and no raw report even when reads are public", async () => {
  const opened = await serviceFor();
  const statuses = await statusesFor(opened, "submit");
  expect(having(statuses, 200, 201)).toEqual(["healthz", "listJobs", "listKeys", "readyz", "triage"]);
  expect(statuses.getJob).toBe(404);
  const submitter = opened.clientWith(opened.tokens.submit);
  const { id } = await submitter.enqueue(requestOf());
  expect(await submitter.job(id)).toMatchObject({ id, submittedBy: "submit" });
  expect((await statusesFor(await serviceFor({ public: true }), "submit")).getRawReport).toBe(403);
});

test("a wrong token is refused even where none is needed", async () => {
  const { app } = await serviceFor({ public: true });
  for (const authorization of ["Bearer wrong", "Basic abc", "Bearer "]) {
    const response = await app.request("/v1/refusals", { headers: { authorization } });
    expect([response.status, response.headers.get("www-authenticate")]).toEqual([401, "Bearer"]);
  }
});

test("TWOKEY_TOKEN is an admin, and is not stored", async () => {
  const { clientWith, store } = await serviceFor({ adminToken: "from-the-environment" });
  expect((await clientWith("from-the-environment").triage(requestOf())).submittedBy).toBe("TWOKEY_TOKEN");
  expect(await store.db.selectFrom("tokens").select("name").execute()).toHaveLength(4);
});

test("nobody can dismiss by hand, or change or remove a run", async () => {
  const { app, client, tokens, post } = await serviceFor();
  const run = await client.triage(requestOf());
  for (const method of ["PUT", "PATCH", "DELETE", "POST"]) {
    const response = await app.request(`/v1/triage/${run.id}`, {
      method,
      headers: { authorization: `Bearer ${tokens.admin}` },
    });
    expect([response.status, response.headers.get("allow")]).toEqual([405, "GET"]);
  }
  const findings = `/v1/triage/${run.id}/findings`;
  expect((await post({ note: "Fine." }, {}, `${findings}/f1/dismissals`)).status).toBe(404);
  expect((await post({ note: "Fine.", outcome: "dismissed" }, {}, `${findings}/f3/annotations`)).status).toBe(400);
  await expect(client.reinstate(run.id, "f3", "Fine.")).rejects.toMatchObject({ status: 409, code: "wrong_outcome" });
  await expect(client.reinstate(run.id, "f2", "  ")).rejects.toMatchObject({ status: 400 });
  await expect(client.reinstate(run.id, "f9", "Real.")).rejects.toMatchObject({ status: 404 });
  expect(await client.run(run.id)).toEqual(run);
  await client.reinstate(run.id, "f2", "Real.");
  await expect(client.reinstate(run.id, "f2", "Real.")).rejects.toMatchObject({ code: "already_reinstated" });
});

test("each token has its own allowance of requests, which comes back", async () => {
  const clock = settableClock("2026-01-01T00:00:00Z");
  const { get, clientWith, tokens } = await serviceFor({ clock, limits: { requestsPerMinute: 2 } });
  expect([(await get("/v1/chain")).status, (await get("/v1/chain")).status]).toEqual([200, 200]);
  clock.time = "2026-01-01T00:00:45Z";
  const refused = await get("/v1/chain");
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "15"]);
  expect((await clientWith(tokens.read).chain()).intact).toBe(true);
  clock.time = "2026-01-01T00:01:00Z";
  expect((await get("/v1/chain")).status).toBe(200);
});
