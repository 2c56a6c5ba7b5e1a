import { expect, test, vi } from "vitest";
import { RenderCache } from "../../src/server/render-cache.js";
import { tarOf } from "../support/archives.js";
import { copying } from "../support/service.js";
import { PACKAGE } from "../support/triage.js";
import { FINDINGS, requestOf, serviceFor } from "./sample.js";

const archiveOf = (files) =>
  new File([tarOf(Object.entries(files).map(([path, text]) => ({ path: `package/${path}`, text })))], "a.tgz");

test("a rescan reuses the manifest only for the same bytes and settings", async () => {
  const { client, get } = await serviceFor();
  const built = async (request, files) => {
    const count = async () =>
      Number(/manifests_total\{origin="built"\} (\d+)/.exec(await (await get("/metrics")).text())?.[1] ?? 0);
    const before = await count();
    const run = await client.triage(request, { files });
    return { run, count: (await count()) - before };
  };
  const first = await built(requestOf());
  const again = await built(requestOf(FINDINGS, { subject: { name: "renamed" } }));
  expect([first.count, again.count]).toEqual([1, 0]);
  expect(again.run.findings).toEqual(first.run.findings);
  expect(await client.manifests(again.run.id)).toEqual(await client.manifests(first.run.id));
  for (const choice of [{ routes: ["npm"] }, { installs: ["npm:."] }]) {
    expect((await built(requestOf(FINDINGS, choice))).count).toBe(0);
  }

  const withFiles = (more) => requestOf(FINDINGS, { artifact: { files: { ...PACKAGE, ...more } } });
  for (const [request, files] of [
    [withFiles({ "lib/index.js": "// changed" })],
    [withFiles({ "a\ud800": "" })],
    [withFiles({ "a\ud801": "" })],
    [requestOf(FINDINGS, { targets: ["."] })],
    [requestOf(), { published: archiveOf(PACKAGE) }],
    [requestOf(FINDINGS, { artifact: undefined }), { artifact: archiveOf(PACKAGE) }],
  ]) {
    expect([(await built(request, files)).count, (await built(request, files)).count]).toEqual([1, 0]);
  }
});

test("a download is rendered once, until a remark changes it", async () => {
  const run = vi.fn(copying.run);
  const { client } = await serviceFor({ runner: { ...copying, run } });
  const { id } = await client.triage(requestOf());
  const renders = () => run.mock.calls.filter(([name]) => name === "render").length;
  await Promise.all(Array.from({ length: 20 }, () => client.export(id, "html")));
  expect(await client.export(id, "html")).not.toContain("Phones home");
  expect(renders()).toBe(1);
  await client.reinstate(id, "f2", "Phones home");
  expect(await client.export(id, "html")).toContain("Phones home");
});

test("a shared rendering stops only when its last reader has left, and is not kept", async () => {
  const cache = new RenderCache();
  const render = vi.fn((signal) => new Promise((_, reject) => signal.addEventListener("abort", reject)));
  const readers = [new AbortController(), new AbortController()];
  const reads = Promise.allSettled(readers.map(({ signal }) => cache.get("key", signal, render)));
  const [[stop]] = render.mock.calls;
  readers[0].abort();
  expect(stop.aborted).toBe(false);
  readers[1].abort();
  expect((await reads).map(({ status }) => status)).toEqual(["rejected", "rejected"]);
  const download = { bytes: Buffer.from("a") };
  expect(await cache.get("key", undefined, async () => download)).toBe(download);
});
