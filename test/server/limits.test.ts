import { randomBytes } from "node:crypto";
import { gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { openArtifact } from "../../src/artifact/open.js";
import { DEFAULT_LIMITS } from "../../src/domain/limits.js";
import { readReport } from "../../src/reports/read-report.js";
import { IntakeBudget } from "../../src/server/intake-budget.js";
import { readForm } from "../../src/server/work/multipart.js";
import { plainTarOf, tarOf, zipOf } from "../support/archives.js";
import { copying } from "../support/service.js";
import { writeTree } from "../support/trees.js";
import { requestOf, serviceFor } from "./sample.js";

const MB = 1024 ** 2;
const refusal = (text) => expect.objectContaining({ code: "limit_exceeded", message: expect.stringContaining(text) });

test.each([
  ["a folder", (path) => writeTree({ [path]: "", b: "" })],
  ["an inline tree", (path) => ({ files: { [path]: "" } })],
  ["a zip", (path) => ({ archive: zipOf([{ path }, { path: "b" }]) })],
  ["a tar with a top folder", (path) => ({ archive: tarOf([{ path: `top/${path}` }, { path: "top/b" }]) })],
])("a nesting of 20 allows 20 folders in %s, and not 21", async (_, holding) => {
  const open = (folders) => openArtifact(holding(`${"a/".repeat(folders)}f`), { ...DEFAULT_LIMITS, nesting: 20 });
  expect((await open(20)).paths).toContain(`${"a/".repeat(20)}f`);
  await expect(open(21)).rejects.toEqual(refusal("more than 20 deep"));
});

test("a gzip file whose trailer understates its size is read whole", async () => {
  const text = "0123456789".repeat(300_000);
  const tar = plainTarOf([{ path: "a", text }, { path: "b" }]);
  const archive = Buffer.concat([gzipSync(tar.subarray(0, -100)), gzipSync(tar.subarray(-100))]);
  expect((await openArtifact({ archive })).text("a")).toBe(text);
});

test("a report is refused for its inflation, its size or its number of values", () => {
  const read = (content, limits) => () => readReport({ name: "r", content }, { ...DEFAULT_LIMITS, ...limits });
  expect(read(Buffer.concat(Array(70).fill(gzipSync(" ".repeat(MB)))))).toThrow(refusal("compression bomb"));
  for (const content of [" ".repeat(101), Buffer.alloc(101, " "), gzipSync(" ".repeat(101))]) {
    expect(read(content, { reportBytes: 100 })).toThrow(refusal("larger than 100 bytes"));
  }
  expect(read(`{"x":[${"0,".repeat(6e6)}0]}`)).toThrow(refusal("tiny JSON values"));
});

test("unpacked bytes keep large uploads out, but never small ones", () => {
  const budget = new IntakeBudget(100 * MB);
  const running = budget.open();
  running.set("body", 1000);
  running.set("unpacked", 399 * MB);
  expect([2 * MB, MB].map((size) => budget.open().fits(size))).toEqual([false, true]);
  running.release();
  expect([budget.held, budget.open().fits(100 * MB)]).toEqual([0, true]);
});

test("a run's archives count against the budget as unpacked, until it has been examined", async () => {
  let heldWhileExamined = 0;
  const run = vi.fn(async (name, input, order) => {
    const output = await copying.run(name, input, order);
    if (name === "examine") heldWhileExamined = runtime.budget.held;
    return output;
  });
  const { client, runtime } = await serviceFor({ runner: { ...copying, run } });
  await client.triage(
    { reports: [] },
    { files: { artifact: new File([tarOf([{ path: "a", text: "0".repeat(5 * MB) }])], "a.tgz") } },
  );
  expect(heldWhileExamined).toBeGreaterThan(5 * MB);
  expect(runtime.budget.held).toBe(0);
});

test("a registry record that unpacks to megabytes is refused unread", async () => {
  const { client } = await serviceFor();
  const serverJson = new Blob([gzipSync("{}".padEnd(MB + 1))]);
  await expect(client.triage(requestOf(), { files: { serverJson } })).rejects.toThrow(
    `serverJson: is larger than ${MB} bytes`,
  );
});

test("large parts of a form are read whole, and only one in base64 is copied", async () => {
  const [archive, report] = [Buffer.concat([Buffer.from("\r\n\r\n"), randomBytes(MB)]), randomBytes(MB)];
  const part = (disposition, content) => [
    `--the-boundary\r\nContent-Disposition: form-data; ${disposition}\r\n\r\n`,
    content,
    "\r\n",
  ];
  const pieces = [
    ...part('name="artifact"; filename="a.tgz"', archive),
    ...part('name="name"', "sample"),
    ...part('name="report"; filename="r"\r\nContent-Transfer-Encoding: base64', report.toString("base64")),
    ...part('name="report"', "é".repeat(MB)),
    "--the-boundary--\r\n",
  ];
  const bytes = Buffer.concat(pieces.map((piece) => Buffer.from(piece)));
  const { files, texts } = await readForm({ contentType: 'multipart/form-data; boundary="the-boundary"', bytes });
  const expected = [archive, report, Buffer.from("é".repeat(MB))];
  expect(files.map((file, at) => expected[at].equals(file.archive))).toEqual([true, true, true]);
  expect(files.map((file) => file.archive.buffer === bytes.buffer)).toEqual([true, false, true]);
  expect(texts.get("name")).toEqual(["sample"]);
});
