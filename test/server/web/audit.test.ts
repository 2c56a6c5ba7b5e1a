import { parse } from "csv-parse/sync";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { FINDINGS, linksOf, sampleRun, textOf } from "../../pages/sample.js";
import { openSite } from "./site.js";

const cardsOf = (html) => [...html.matchAll(/<article [^>]*id="([^"]*)"/g)].map(([, id]) => id);

/** Two artifacts on two days: one refusal of three reasons named, then two of two. */
async function openDesk() {
  let now = "2026-03-01T10:00:00Z";
  const site = await openSite({ clock: () => new Date(now) });
  const run = await site.send();
  now = "2026-03-05T10:00:00Z";
  await site.send(sampleRun([FINDINGS[4], { ruleId: "lost", path: "docs/none.md" }], { subject: { name: "other" } }));
  return { ...site, run };
}

test.each([
  ["", 3],
  ["code=unresolved_path", 1],
  ["reason=test_or_fixture", 2],
  ["rule=lost", 1],
  ["scanner=none", 0],
  ["model=scripted&artifact=sample", 1],
  ["from=2026-03-02&to=", 2],
  ["to=2026-03-01", 1],
  ["outcome=dismissed", 2],
])("the desk with %j lists %i, and its CSV the same", async (query, count) => {
  const desk = await openDesk();
  const html = await desk.html(`/audit?${query}`);
  expect(cardsOf(html)).toHaveLength(count);
  expect((await desk.html(`/audit/decisions.csv?${query}`)).trim().split("\n")).toHaveLength(count + 1);
});

test("a refusal shows the keys disagreeing, and takes a note", async () => {
  const desk = await openDesk();
  const url = "/audit?artifact=sample";
  const html = await desk.html(url);
  expect(textOf(html)).toMatch(/Key 1 · Model Turned Test or fixture .* Key 2 · Checker Refused Reason mismatch/);
  const next = `${url}#${cardsOf(html)[0]}`;
  const response = await desk.post(`${desk.run.urlOf("mistaken")}/notes`, { note: "The checker is right.", next });
  expect(response.headers.get("location")).toBe(next);
  expect(await desk.text(url)).toMatch(/Note by review 2026-03-05 10:00 UTC The checker is right./);
});

test("the chart gives the rate by day, and the chain its state", async () => {
  const desk = await openDesk();
  const html = await desk.html("/audit");
  expect(textOf(html)).toMatch(/60% scripted 3 of 5 .* 2026-03-01 scripted 1 2 33% 2026-03-05 scripted 2 0 100%/);
  expect(/<g class.*?<line ([^>]*)/.exec(html)[1]).toBe('x1="0.00%" y1="66.67%" x2="100.00%" y2="0.00%"');
  expect(textOf(html)).toContain("The chain Newest links hold");
  expect(textOf(html)).toContain((await desk.service.chain()).head);
  expect(textOf(await (await desk.post("/audit/verify")).text())).toContain("Every record holds.");
});

test("an edited record shows as a broken chain", async () => {
  const desk = await openDesk();
  const { rows } = await sql`select name from sqlite_master where type = 'trigger'`.execute(desk.store.db);
  for (const { name } of rows) await sql`drop trigger ${sql.id(name)}`.execute(desk.store.db);
  await sql`update chain set hash = ${"0".repeat(64)} where seq = 1`.execute(desk.store.db);
  expect(await desk.text("/audit")).toContain("The chain Broken");
  expect(textOf(await (await desk.post("/audit/verify")).text())).toContain("The record was altered.");
});

test("dismissals are paged to the end, and a sample has an address", async () => {
  const site = await openSite();
  await site.send(sampleRun(Array.from({ length: 45 }, () => FINDINGS[3])));
  const seen = [];
  for (let url = "/audit?outcome=dismissed"; url; ) {
    const html = await site.html(url);
    seen.push(...cardsOf(html));
    url = linksOf(html).find((link) => link.includes("cursor="));
  }
  expect([seen.length, new Set(seen).size]).toEqual([45, 45]);

  const url = (await site.post("/audit/samples")).headers.get("location");
  const cards = cardsOf(await site.html(url));
  await site.send();
  expect(await site.text(url)).toContain("20 of 45 dismissals");
  const rows = parse(await site.html(`${url}/csv`), { columns: true });
  expect(rows.map(({ run, finding }) => `${run}-${finding}`)).toEqual(cards);
});

test.each(["from=yesterday", "cursor=x"])("%s is a bad request", async (query) => {
  const site = await openSite();
  expect((await site.get(`/audit?${query}`)).status).toBe(400);
});
