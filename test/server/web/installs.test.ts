import { expect, test } from "vitest";
import { FINDINGS, repeated, TWO_WAYS, twoWaysOf } from "../sample.js";
import { openSite } from "./site.js";

const [, IN_TEST] = FINDINGS;

test("the panel opens with the installs and the headline, and switches", async () => {
  const site = await openSite();
  const run = await site.send(twoWaysOf());
  expect(await site.text(run.url)).toMatch(
    /Ways to install The verdict below is for both at once The Gemini extension is the whole repository .* npm package npm:\. 1 0 0 2 .* Raw scan .* Left to look at 3 of 3/,
  );
  expect(await site.html(run.url)).toContain('href="?install=npm%3A."');
  const text = await site.text(`${run.url}?install=npm:.`);
  expect(text).toMatch(
    /The verdict below is for the npm package Back to the overall verdict .* Left to look at 1 of 3/,
  );
  expect((await site.get(`${run.url}?install=go`)).status).toBe(400);
  expect(await site.text("/runs")).toContain("0 of 3 dismissed, up to 2 for one install");
});

test("a long table folds, but never the install being shown", async () => {
  const site = await openSite();
  const packages = [..."abcdefghij"].map((name) => [
    `${name}/package.json`,
    JSON.stringify({ name, version: "1.0.0" }),
  ]);
  const { url } = await site.send(twoWaysOf({ artifact: { files: Object.fromEntries(packages) } }, []));
  expect(await site.text(url)).toMatch(/npm:f 0 0 0 0 4 more .* npm:j/);
  expect(await site.text(`${url}?install=npm:j`)).toMatch(/npm:j Chosen 0 0 0 0 3 more .* npm:g/);
});

test("every link to the run's verdicts keeps the installs", async () => {
  const site = await openSite();
  await site.send(twoWaysOf());
  const run = await site.send(twoWaysOf({}, repeated(60, IN_TEST)));
  const both = "install=npm&install=npm%3A.";
  for (const below of ["", "/findings", "/findings/f1", "/files"]) {
    const html = (await site.html(`${run.url}${below}?${both}`)).replaceAll("&amp;", "&");
    const links = [
      ...html.matchAll(/(?:href|method="post" action)="(\/triage\/[^"/?]+\/(?:findings|files|download|diff)[^"]*)"/g),
    ];
    expect(links).not.toEqual([]);
    expect(links.map(([, url]) => url).filter((url) => !url.includes(both))).toEqual([]);
  }
  expect(await site.text(`${run.url}/findings?${both}&outcome=dismissed&page=2`)).toMatch(/60 of 60 findings .* 51–60/);
  expect(await site.html(`${run.url}/download/csv?${both}`)).toContain(",dismissed,");
});

test("a shared link that filters by install=outside still does", async () => {
  const site = await openSite();
  const { url } = await site.send(twoWaysOf());
  expect(await site.text(`${url}/findings?install=installed`)).toContain("3 of 3 findings");
  expect(await site.text(`${url}/findings?install=outside`)).toContain("0 of 3 findings");
  expect(await site.text(`${url}/findings?install=npm&status=outside`)).toContain("2 of 3 findings");
});

test("a finding that stands overall is reinstated from its page", async () => {
  const site = await openSite();
  const run = await site.send(twoWaysOf());
  const url = run.urlOf("EVAL");
  expect(await site.text(url)).toMatch(/Stands .* Dismissed only for npm:\. .* Reinstate Save note/);
  expect(await site.text(run.urlOf("EXEC"))).not.toContain("Reinstate");
  const response = await site.post(`${url}/reinstate?install=npm`, { note: "CI runs it." });
  expect(response.headers.get("location")).toBe(`${url}?install=npm`);
  for (const page of [run.url, `${run.url}?install=npm`, `${run.url}/download/html`]) {
    expect(await site.text(page)).toMatch(/ 1 0 0 2 1 reinstated .* Reinstated by review .* CI runs it/);
  }
});

test("the auditor sees for which install, and filters by it", async () => {
  const site = await openSite();
  const run = await site.send(twoWaysOf());
  const audit = "/audit?outcome=dismissed";
  expect(await site.text(`${audit}&install=npm&overall=false`)).toMatch(/2 dismissals .* Dismissed only for npm:\./);
  expect(await site.html(audit)).toContain(`${run.urlOf("EVAL")}?install=npm%3A.`);
  for (const filter of ["install=plugin", "overall=true"]) {
    expect(await site.text(`${audit}&${filter}`)).toContain("No dismissal matches");
    expect(await site.html(`/audit/decisions.csv?outcome=dismissed&${filter}`)).not.toContain(run.id);
  }
});

test("a mistyped route is no empty audit, and a narrowed dismissal is not called overall", async () => {
  const site = await openSite();
  await site.send(twoWaysOf({ installs: ["npm"] }));
  for (const typo of ["nmp", "nmp:."]) expect((await site.get(`/audit?install=${typo}`)).status).toBe(400);
  expect(await site.text("/audit?outcome=dismissed&install=NPM:.")).toMatch(
    /2 dismissals .* Dismissed only for npm:\./,
  );
});

test("the diff says when the runs count different installs", async () => {
  const site = await openSite();
  const [first, second] = [await site.send(twoWaysOf()), await site.send(twoWaysOf())];
  const chosen = await site.send(twoWaysOf({ installs: ["npm"] }));
  const notice = "The runs count different installs";
  expect(await site.text(`${chosen.url}/diff/${first.id}`)).toContain(notice);
  expect(await site.text(`${chosen.url}/diff/${first.id}?install=npm`)).not.toContain(notice);
  expect(await site.text(`${second.url}/diff/${first.id}`)).not.toContain(notice);
});

test("the diff names the installs whose verdict changed", async () => {
  const site = await openSite();
  const before = await site.send(twoWaysOf());
  const files = { ...TWO_WAYS, "package.json": '{"name": "sample", "version": "1.0.1", "files": ["lib", "test"]}' };
  const diff = `${(await site.send(twoWaysOf({ artifact: { files } }))).url}/diff/${before.id}`;
  expect(await site.text(diff)).toMatch(/New 0 Changed 0 .* No longer npm:\. 2 1 0 1/);
  expect(await site.text(`${diff}?install=npm:.`)).toMatch(/Changed 1 .* Dismissed \(Test or fixture\) → Stands/);
});
