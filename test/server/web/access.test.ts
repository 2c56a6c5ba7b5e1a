import { expect, test } from "vitest";
import { textOf } from "../../pages/sample.js";
import { openSite } from "./site.js";

const READS = [
  "",
  "/embed",
  "/findings",
  "/files",
  "/lists/targets?source=artifact",
  "/history",
  "/reports/0",
  "/reports/0/masked",
  "/download/json",
  "/badge.svg",
];

test.each([
  [false, 401],
  [true, 200],
])("when public is %s, a read without a token gets %i", async (isPublic, status) => {
  const site = await openSite({ public: isPublic });
  const run = await site.send();
  const below = READS.map((path) => run.url + path);
  for (const url of [
    "/",
    "/audit",
    "/audit/decisions.csv",
    "/badge.svg?artifact=sample",
    run.urlOf("eval-use"),
    `${run.url}/diff/${run.id}`,
    ...below,
  ]) {
    expect([url, (await site.get(url, null)).status]).toEqual([url, status]);
    expect([url, (await site.get(url, "read")).status]).toEqual([url, 200]);
  }
});

test("writes and unmasked reports need a token even when reads are public", async () => {
  const site = await openSite({ public: true });
  const run = await site.send();
  const reinstate = `${run.urlOf("eval-use")}/reinstate`;
  expect((await site.get(`${run.url}/reports/0/raw`, null)).status).toBe(401);
  expect((await site.post("/audit/verify", {}, null)).status).toBe(401);
  expect((await site.post("/upload", new FormData(), null)).status).toBe(401);
  expect((await site.post("/upload", new FormData(), "review")).status).toBe(403);
  expect((await site.post(reinstate, { note: "No." }, null)).status).toBe(401);
  expect((await site.post(reinstate, { note: "No." }, "read")).status).toBe(403);
  expect(await site.html(run.url, "read")).not.toContain("/reinstate");
});

test("signing in sets a cookie that scripts and other sites' forms cannot use", async () => {
  const site = await openSite();
  expect(await site.html("/audit?rule=a", null)).toContain('name="next" value="/audit?rule=a"');
  const response = await site.post("/sign-in", { token: ` ${site.tokens.read} `, next: "/audit?rule=a" }, null);
  expect([response.status, response.headers.get("location")]).toEqual([303, "/audit?rule=a"]);
  expect(response.headers.get("set-cookie")).toBe(
    `twokey_token=${site.tokens.read}; Max-Age=43200; Path=/; HttpOnly; SameSite=Lax`,
  );
  expect((await site.post("/sign-out")).headers.get("set-cookie")).toContain("twokey_token=; Max-Age=0");
});

test("behind HTTPS the cookie is Secure, and the Origin is compared with the outer scheme", async () => {
  const site = await openSite();
  const headers = { "x-forwarded-proto": "https", origin: "https://localhost" };
  const response = await site.post("/sign-in", { token: site.tokens.read }, null, headers);
  expect(response.headers.get("set-cookie")).toContain("Secure");
});

test("a wrong token is refused, and attempts are limited", async () => {
  const site = await openSite({ limits: { requestsPerMinute: 2 }, clock: () => new Date(0) });
  const attempt = () => site.post("/sign-in", { token: "wrong" }, null);
  const first = await attempt();
  expect([first.status, first.headers.get("set-cookie")]).toEqual([401, null]);
  expect(textOf(await first.text())).toContain("That token is unknown");
  await attempt();
  expect((await attempt()).status).toBe(429);
});

test.each([
  "//other.example",
  "https://other.example/",
  "/\\other.example",
  "/.//other.example",
  "/\t/other.example",
  "javascript:1",
  "//[",
])("signing in never leads to %j", async (next) => {
  const site = await openSite();
  expect((await site.post("/sign-in", { token: site.tokens.read, next }, null)).headers.get("location")).toBe("/");
});

test.each([
  [{ "sec-fetch-site": "cross-site" }],
  [{ "sec-fetch-site": "same-site", origin: "http://localhost" }],
  [{ origin: "http://localhost:81" }],
  [{ origin: "null" }],
  [{ origin: "http://other.example", "content-type": "application/json" }],
  [{}],
])("a post with %j changes nothing", async (headers) => {
  const site = await openSite();
  const run = await site.send();
  for (const url of [`${run.urlOf("eval-use")}/reinstate`, "/upload", "/sign-in", "/sign-out"]) {
    expect((await site.post(url, { note: "No.", token: site.tokens.read }, "admin", headers)).status).toBe(403);
  }
  expect(await site.text(run.url)).not.toContain("Reinstated by");
});

test("only the embedded panel may be framed, by the listed origins, and it has no form that writes", async () => {
  const site = await openSite({ embedOrigins: ["https://a.example", "https://b.example"] });
  const run = await site.send();
  const policyOf = async (url) => (await site.get(url)).headers.get("content-security-policy");
  expect(await policyOf(`${run.url}/embed`)).toMatch(/frame-ancestors https:\/\/a.example https:\/\/b.example$/);
  for (const url of [run.url, "/", "/missing", `${run.url}/badge.svg`]) {
    expect(await policyOf(url)).toMatch(/^default-src 'none';.* frame-ancestors 'none'$/);
    expect(await policyOf(url)).not.toContain("unsafe");
  }
  expect(await site.html(`${run.url}/embed`, "admin")).not.toContain('method="post"');
  expect(await site.html(`${run.url}/embed`, null)).not.toContain("<form");
});

test("nobody may frame the panel unless listed", async () => {
  const site = await openSite();
  const response = await site.get(`${(await site.send()).url}/embed`);
  expect(response.headers.get("content-security-policy")).toMatch(/frame-ancestors 'none'$/);
});

test("a Bearer token opens a page, and the cookie does not open the API", async () => {
  const site = await openSite();
  expect((await site.app.request("/", { headers: { authorization: `Bearer ${site.tokens.read}` } })).status).toBe(200);
  expect((await site.get("/v1/refusals", "admin")).status).toBe(401);
});
