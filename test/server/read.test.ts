import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { DOWNLOAD_FORMATS } from "../../src/server/download.js";
import { queueDeliveries } from "../../src/store/deliveries.js";
import { allPages, FINDINGS, repeated, requestOf, serviceFor } from "./sample.js";

test("findings are filtered and paged", async () => {
  const { client } = await serviceFor();
  const { id, findings } = await client.triage(requestOf([...FINDINGS, ...repeated(1120, FINDINGS[1])]));
  const ids = async (query) =>
    (await allPages((page) => client.findings(id, page), query)).map((finding) => finding.id);
  expect(await ids({ limit: 170 })).toEqual(findings.map((finding) => finding.id));
  expect(await ids({ outcome: "dismissed", reason: "test_or_fixture", limit: 500 })).toHaveLength(1121);
  expect(await ids({ code: "installed" })).toEqual(["f1"]);
  expect(await ids({ severity: "low", scanner: "sample-scanner" })).toEqual(["f3"]);
  expect(await ids({ rule: "EXEC" })).toEqual(["f1"]);
  expect([await ids({ path: "docs/" }), await ids({ path: "doc" }), await ids({ path: "lib/index.js" })]).toEqual([
    ["f3"],
    [],
    ["f1"],
  ]);
  expect(await ids({ path: "./docs" })).toEqual(["f3"]);
  expect(await ids({ scanner: "another" })).toEqual([]);
});

test.each([
  "refusals?cod=x",
  "refusals?code=x",
  "refusals?from=2026-02-30",
  "refusals?from=x&format=csv",
  "refusals?cursor=x",
  "refusals?rule=EXEC&rule=EVAL",
  "triage?limit=501",
  "triage/x?format=pdf",
])("a mistaken query is refused and not ignored: %s", async (path) =>
  expect((await (await serviceFor()).get(`/v1/${path}`)).status).toBe(400),
);

test("every format shows a reinstatement, and only the raw report shows a secret", async () => {
  const { client, get, logs } = await serviceFor();
  const secret = ["ghp", "Zk3vQ8mW1xT7bN4cR9yL2dH6sJ0fA5gPeUiO"].join("_");
  const { id } = await client.triage(
    requestOf([{ ...FINDINGS[2], message: `Found ${secret}`, snippet: secret }, FINDINGS[1]]),
  );
  await client.reinstate(id, "f2", "Phones home");
  const texts = await Promise.all(
    DOWNLOAD_FORMATS.map(async (format) => (await get(`/v1/triage/${id}?format=${format}`)).text()),
  );
  for (const text of texts) expect(text).toMatch(/reinstated/i);
  texts.push(
    await (await get("/v1/refusals?format=csv")).text(),
    await (await get(`/triage/${id}/reports/0/masked`)).text(),
    JSON.stringify(logs),
  );
  for (const text of texts) expect(text).not.toContain(secret);
  expect(Buffer.from(await client.rawReport(id, 0)).toString()).toContain(secret);
});

test("the CSV holds every refusal once, with formulas defused", async () => {
  const { client, get } = await serviceFor();
  const { id } = await client.triage(requestOf(repeated(1100, { ...FINDINGS[2], ruleId: "=cmd()" })));
  await client.annotate(id, "f1", "Checker is right");
  const [header, ...rows] = (await (await get("/v1/refusals?format=csv")).text()).trimEnd().split("\r\n");
  expect(header).toMatch(/^run,.*,model_reason,.*,checker_objection,/);
  expect(new Set(rows).size).toBe(1100);
  expect(rows[0]).toMatch(/,'=cmd\(\),.*reason_mismatch.*admin: Checker is right,true,npm:\.,docs\/setup.md,$/);
  expect((await (await get("/v1/refusals?format=csv&sample=3")).text()).trimEnd().split("\r\n")).toHaveLength(4);
});

test("every JSON answer fits the OpenAPI document", async () => {
  const { store, app, client, get } = await serviceFor();
  await client.triage(requestOf([]));
  const { id } = await client.triage(requestOf());
  const webhook = await client.addWebhook({ url: "http://127.0.0.1/never-sent" });
  await client.reinstate(id, "f2", "Real.");
  await client.assess(id, "f1", "appealed", "Not so.");
  const sample = await client.drawSample();
  await client.mark(sample.id, 1, "right");
  await client.verifyChain();
  await client.shareRun(id);
  await queueDeliveries(store);
  const document = await (await app.request("/openapi.json")).json();
  expect(document.openapi).toBe("3.1.0");
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  const faultsOf = (schema, value) => {
    const validate = ajv.compile({ ...schema, components: document.components });
    return validate(value) ? [] : validate.errors;
  };

  const checked = [];
  for (const [path, { get: operation }] of Object.entries(document.paths)) {
    const schema = operation?.responses[200].content["application/json"]?.schema;
    if (!schema) continue;
    const url = path
      .replace("{id}", path.includes("webhooks") ? webhook.id : path.includes("samples") ? sample.id : id)
      .replace("{finding}", "f1");
    expect(faultsOf(schema, await (await get(url)).json()), path).toEqual([]);
    checked.push(path);
  }
  expect(checked).toHaveLength(28);
  const request = { $ref: "#/components/schemas/TriageRequest" };
  expect(faultsOf(request, requestOf())).toEqual([]);
  expect(faultsOf(request, requestOf([], { artifact: "/repo" }))).not.toEqual([]);
  expect(faultsOf({ $ref: "#/components/schemas/Problem" }, await (await get("/v1/nothing")).json())).toEqual([]);
});
