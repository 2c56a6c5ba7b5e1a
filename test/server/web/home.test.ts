import { expect, test, vi } from "vitest";
import { archiveOf, FILES, FINDINGS, sampleRun, textOf } from "../../pages/sample.js";
import { reportOf } from "../../support/triage.js";
import { openSite } from "./site.js";

function uploadOf(report = reportOf(FINDINGS).content) {
  const form = new FormData();
  form.set("artifact", new File([archiveOf(FILES)], "sample.tgz"));
  form.set("report", new File([report], "scan.json"));
  form.set("name", "uploaded");
  form.set("version", "");
  return form;
}

test("the empty state says how to send a first run", async () => {
  const site = await openSite();
  expect(await site.text("/")).toMatch(/No runs yet .* curl http:\/\/localhost\/v1\/triage/);
});

test("runs are listed newest first, and can be searched", async () => {
  const site = await openSite();
  for (const name of ["alpha", "beta"]) await site.send(sampleRun(FINDINGS, { subject: { name } }));
  expect(await site.text("/runs")).toMatch(/beta .* Flagged .* 2 of 7 dismissed alpha/);
  expect((await site.text("/runs?q=alp")).match(/alpha|beta/g)).toEqual(["alpha"]);
  expect(await site.text("/runs?q=%25")).toContain("No run matches.");
});

test("the home page lists each artifact's current version, and falls back on runs", async () => {
  const site = await openSite();
  const unnamed = await site.send(sampleRun(FINDINGS, { subject: undefined }));
  expect(await site.text("/")).toContain("Unnamed artifact");
  await site.send(sampleRun(FINDINGS, { subject: { name: "<b>alpha", version: "2.0.0" } }));
  await site.send(sampleRun([], { subject: { name: "<b>alpha", version: "1.0.0" } }));
  await site.send(sampleRun([], { subject: { name: "beta" } }));
  expect(await site.text("/")).toMatch(/beta .* Clean .*alpha 2.0.0 .* Clean → Flagged .* npm:\. 5 of 7 findings/);
  expect(await site.html("/")).not.toContain("<b>alpha");
  expect((await site.text("/?badge=clean")).match(/alpha|beta/g)).toEqual(["beta"]);
  expect(await site.text("/?q=%25")).toContain("No artifact matches.");
  expect(await site.text(`/?q=${unnamed.id}`)).toContain("Unnamed artifact");
});

test("an upload waits on a page that refreshes itself, then leads to the panel", async () => {
  const site = await openSite({ worker: false });
  const job = (await site.post("/upload", uploadOf(), "admin")).headers.get("location");
  const waiting = await site.get(job);
  expect(waiting.headers.get("refresh")).toBe("1");
  expect(await waiting.text()).toContain('aria-current="step">Waiting for a worker');
  site.worker.start();
  await vi.waitFor(async () => expect((await site.get(job)).status).toBe(303), 60_000);
  expect(await site.text((await site.get(job)).headers.get("location"))).toMatch(/uploaded .* 5 of 7 findings/);
});

test("a token that may only submit gets the form and its job, and no runs", async () => {
  const site = await openSite();
  await site.send();
  expect(await site.text("/", "submit")).toMatch(/may send runs, but not read them. New run Scanners' reports/);
  const job = (await site.post("/upload", uploadOf(), "submit")).headers.get("location");
  await vi.waitFor(async () => expect(await site.text(job, "submit")).toContain("Triage is done"), 60_000);
});

test("a bad report is named with its cause", async () => {
  const site = await openSite();
  const job = (await site.post("/upload", uploadOf('{"scanner":'), "admin")).headers.get("location");
  await vi.waitFor(async () => expect(await site.text(job)).toContain("scan.json:"), 60_000);
});

test("too large an upload or note is refused", async () => {
  const site = await openSite({ limits: { bodyBytes: 100 } });
  const response = await site.post("/upload", uploadOf(), "admin");
  expect(response.status).toBe(413);
  expect(textOf(await response.text())).toContain("The limit for a request is 100 bytes.");
  expect((await site.post("/triage/a/findings/b/notes", { note: "x".repeat(70_000) })).status).toBe(413);
});
