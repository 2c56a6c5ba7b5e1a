import { expect, test } from "vitest";
import {
  FILES,
  FINDINGS,
  findingIdsOf,
  hostile,
  hostileModel,
  hostileRun,
  linksOf,
  sampleRun,
  sectionOf,
  textOf,
} from "../../pages/sample.js";
import { openSite } from "./site.js";

/** Every page that links lead to, by its address. */
async function crawl(site, start, follows = () => true) {
  const pages = new Map([[start, ""]]);
  for (const url of pages.keys()) {
    const response = await site.get(url, "admin");
    expect([url, response.status]).toEqual([url, 200]);
    const html = response.headers.has("content-disposition") ? "" : await response.text();
    pages.set(url, html);
    for (const link of linksOf(html)) {
      const { pathname, search } = new URL(link, `http://localhost${url}`);
      if (/\/(next|previous)$/.test(pathname) || (/\/findings\/f/.test(pathname) && pages.has(pathname))) continue;
      if (!pages.has(pathname + search) && follows(pathname + search)) pages.set(pathname + search, "");
    }
  }
  return pages;
}

test.each([
  ["outcome=dismissed", ["eval-use", "pipe-to-shell"]],
  ["outcome=left&severity=critical", ["install-hook"]],
  ["install=installed", ["install-hook", "weak-hash"]],
  ["reason=test_or_fixture", ["eval-use", "mistaken"]],
  ["code=reason_mismatch", ["mistaken"]],
  ["rule=skipped&scanner=sample-scanner&source=artifact&outcome=", ["skipped"]],
  ["path=docs/", ["mistaken", "pipe-to-shell", "skipped"]],
  ["path=doc", []],
  ["q=SOCKET+a.test", ["worrying"]],
  ["q=.*", []],
  ["outcome=constructor", []],
])("the filter %s", async (query, rules) => {
  const site = await openSite();
  const run = await site.send();
  const ids = findingIdsOf(await site.html(`${run.url}/findings?${query}`));
  expect(ids.map((id) => run.findings.find((finding) => finding.id === id).ruleId)).toEqual(rules);
});

test("shortened lists lead to every finding, file and package", async () => {
  const site = await openSite();
  const many = Array.from({ length: 320 }, (_, n) => ({
    ruleId: `rule-${n < 120 ? 0 : n % 12}`,
    path: `docs/deep/${n}.md`,
  }));
  const packages = Array.from({ length: 9 }, (_, n) => [`examples/app-${n}/package.json`, `{"name":"app-${n}"}`]);
  const files = { ...FILES, ...Object.fromEntries([...many.map(({ path }) => [path, "Text.\n"]), ...packages]) };
  const run = await site.send(sampleRun(many, { artifact: { files } }));
  const follows = (url) => /\/(files|lists)|[?&](rule=|group=rule)/.test(url);
  const pages = await crawl(site, run.url, follows);
  const all = [...pages.values()].join("");
  expect(findingIdsOf(pages.get(run.url)).length).toBeLessThan(20);
  expect(new Set(findingIdsOf(all)).size).toBe(320);
  expect(new Set(all.match(/>\d+\.md</g)).size).toBe(320);
  expect(new Set(all.match(/>examples\/app-\d</g)).size).toBe(9);
});

test("a finding about many files is shown at their folder, not at each", async () => {
  const site = await openSite();
  const files = { ...FILES, ...Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`docs/many/${n}.md`, ""])) };
  const { url } = await site.send(sampleRun([{ path: "docs/many" }], { artifact: { files } }));
  expect(await site.text(`${url}/files?path=docs`)).toContain("many/ 1 finding, none left");
  expect(await site.text(`${url}/files?path=docs/many`)).toContain("0.md Outside");
  expect(await site.text(`${url}/findings?path=docs`)).toContain("R1 docs/many (30 files)");
});

test("a page number out of range shows the nearest page", async () => {
  const site = await openSite();
  const run = await site.send(sampleRun(Array.from({ length: 60 }, () => ({ path: "lib/index.js" }))));
  const sizeOf = async (page) => findingIdsOf(await site.html(`${run.url}/findings?page=${page}`)).length;
  expect(await Promise.all(["1", "2", "99", "0", "x", "1e999"].map(sizeOf))).toEqual([50, 10, 10, 50, 50, 50]);
});

test("markup and overrides show as text on every page, and every link works", async () => {
  const site = await openSite({ classifier: hostileModel });
  await site.send({ ...hostileRun(), reports: [] });
  const run = await site.send(hostileRun());
  await site.post(`${run.urlOf("mistaken")}/notes`, { note: hostile("note") });
  const pages = await crawl(site, "/", (url) => !url.includes("sample="));
  expect(pages.size).toBeGreaterThan(30);
  for (const [url, html] of pages)
    expect([url, html.includes("<img"), textOf(html).includes("\u202e")]).toEqual([url, false, false]);
  expect(textOf(pages.get("/audit"))).toContain(`note"'><img src=x id=injected>⟨U+202E⟩gpj.exe`);
});

test("a reinstatement is laid over the record, and carries over", async () => {
  const site = await openSite();
  const run = await site.send();
  const url = run.urlOf("eval-use");
  expect((await site.post(`${url}/reinstate`, { note: " " })).status).toBe(400);
  expect((await site.post(`${url}/reinstate`, { note: "CI runs it." })).headers.get("location")).toBe(url);
  expect(await site.text(url)).toMatch(
    /Dismissed Reinstated .* Reinstated by review .* still says dismissed CI runs it./,
  );
  for (const panel of [run.url, (await site.send()).url]) {
    const html = await site.html(panel);
    expect(textOf(html)).toContain("1 among the dismissals, 1 reinstated Left to look at 6 of 7");
    expect(textOf(sectionOf(html, "reinstated"))).toContain("CI runs it.");
    expect(textOf(sectionOf(html, "dismissed"))).toMatch(/^ Dismissed 1 .* 1 more is listed under Reinstated/);
  }
  expect((await site.post(`${run.urlOf("weak-hash")}/reinstate`, { note: "It stands." })).status).toBe(409);
});

test("history gives each run's change and a diff", async () => {
  const site = await openSite();
  const moved = { ...FINDINGS[0], severity: "info" };
  const first = await site.send(sampleRun([moved, { ruleId: "old-rule", severity: "low", path: "lib/index.js" }]));
  const second = await site.send();
  const history = sectionOf(await site.html(second.url), "history");
  expect(textOf(history)).toMatch(/This run Flagged .* Clean → Flagged Diff .* Clean .* First run/);
  const diff = `${second.url}/diff/${first.id}`;
  expect(linksOf(history)).toContain(diff);
  expect(await site.text(diff)).toContain("New 6 Changed 1 Gone 1");
  expect(await site.text(`${diff}?show=changed`)).toContain("Info, Stands (Installed) → Low, Stands (Installed)");
  expect(linksOf(await site.html(`${diff}?show=gone`))).toContain(first.urlOf("old-rule"));
});

test("only the unmasked download holds a secret", async () => {
  const site = await openSite();
  const secret = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const body = sampleRun([{ path: "lib/index.js", message: `Found ${secret}`, snippet: `key = "${secret}"` }]);
  const run = await site.send(body);
  for (const url of [
    run.url,
    run.urlOf("R1"),
    `${run.url}/reports/0`,
    `${run.url}/reports/0/masked`,
    `${run.url}/download/html`,
  ]) {
    const content = await site.html(url);
    expect([url, content.includes("Found "), content.includes(secret)]).toEqual([url, true, false]);
  }
  expect(await site.html(`${run.url}/reports/0/raw`)).toBe(body.reports[0].content);
});

test("a download's name is safe in a header", async () => {
  const site = await openSite();
  const run = await site.send(sampleRun(FINDINGS, { subject: { name: '../"é\r\nx' } }));
  const response = await site.get(`${run.url}/download/csv`);
  expect(response.headers.get("content-disposition")).toBe(`attachment; filename="x-${run.id.slice(0, 8)}.csv"`);
});

test("the badge is the raw one, of a run or of an artifact's latest", async () => {
  const site = await openSite();
  const first = await site.send(sampleRun([]));
  const { score } = await site.send(sampleRun([FINDINGS[2]]));
  const latest = await site.get("/badge.svg?artifact=sample");
  expect(latest.headers.get("content-type")).toBe("image/svg+xml");
  expect(latest.headers.get("cache-control")).toBe("private, max-age=60");
  expect(textOf(await latest.text())).toBe(` raw scan Flagged ${score.composite} `);
  expect(await site.text(`${first.url}/badge.svg`)).toBe(" raw scan Clean 100 ");
});

test("what does not exist gets a page that says so", async () => {
  const site = await openSite();
  const { url } = await site.send();
  const below = [
    "findings/none",
    "files?path=none",
    "files?source=__proto__",
    "lists/none",
    "reports/1",
    "reports/length",
    "download/none",
    "diff/none",
  ];
  for (const missing of [
    "/none",
    "/triage/none",
    "/jobs/none",
    "/badge.svg",
    ...below.map((path) => `${url}/${path}`),
  ]) {
    const response = await site.get(missing);
    expect([missing, response.status]).toEqual([missing, 404]);
    expect(textOf(await response.text())).toContain("There is no such");
  }
});
