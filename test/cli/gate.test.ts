import { join } from "node:path";
import { PassThrough } from "node:stream";
import { afterEach, expect, it } from "vitest";
import { gateAction } from "../../src/cli/actions/gate.js";
import { resultOf } from "../export/result.js";
import { build } from "../reports/samples.js";
import { writeTree } from "../support/trees.js";

/** Every finding here is dismissed, which must not matter. */
const REPORTS = {
  clean: build.twokey(),
  caution: build.twokey({ severity: "high" }),
  unrated: { ...build.agentshield(), summary: { filesScanned: 0 } },
  flagged: build.twokey({ severity: "critical" }),
};

afterEach(() => {
  process.exitCode = undefined;
});

/** Without `typed` there is no terminal. */
async function gate(content, flags = {}, typed?) {
  const input = Object.assign(new PassThrough().end(typed), { isTTY: typed !== undefined });
  const output = new PassThrough();
  await gateAction(join(writeTree({ "result.json": content }), "result.json"), flags, { input, output });
  return { code: process.exitCode ?? 0, said: String(output.read()) };
}

it.each([
  ["clean", {}, undefined, 0],
  ["caution", {}, undefined, 1],
  ["caution", { yes: true }, undefined, 0],
  ["caution", {}, "Y\n", 0],
  ["caution", {}, "\n", 1],
  ["caution", {}, "", 1],
  ["unrated", {}, undefined, 1],
  ["unrated", {}, "yes\n", 0],
  ["flagged", { yes: true }, "yes\n", 1],
])("answers %s with %j and %j typed by exiting %i", async (badge, flags, typed, code) => {
  const result = await resultOf([REPORTS[badge]]);
  expect(result.counts.dismissed).toBe(result.counts.total);
  expect(await gate(JSON.stringify(result), flags, typed)).toEqual({
    code,
    said: expect.stringContaining(`The badge is ${badge}.`),
  });
});

it("shows the counts for the installs of a registry record, and answers from the badge", async () => {
  const files = {
    "package.json": '{"name":"app","files":["lib"]}',
    "gemini-extension.json": "{}",
    "lib/a.js": "",
    "test/a.py": "",
  };
  const result = JSON.stringify(await resultOf([REPORTS.flagged], { artifact: { files } }));
  const record = JSON.stringify({ packages: [{ registryType: "npm", identifier: "app" }] });
  const serverJson = join(writeTree({ "server.json": Buffer.from(`\ufeff${record}`, "utf16le") }), "server.json");
  expect((await gate(result)).said).toContain("0 dismissed");
  expect(await gate(result, { serverJson })).toEqual({ code: 1, said: expect.stringContaining("1 dismissed") });
  await expect(gate(result, { install: ["docker"] })).rejects.toThrow("The installs are npm:.");
});

it("reads a result that PowerShell saved", async () => {
  const text = JSON.stringify(await resultOf([REPORTS.clean]));
  expect((await gate(Buffer.from(`\ufeff${text}\r\n`, "utf16le"))).code).toBe(0);
});

it("refuses what is not one whole result", async () => {
  const text = JSON.stringify(await resultOf([REPORTS.clean]));
  await expect(gate(text.slice(0, -1))).rejects.toThrow("result.json: is truncated");
  await expect(gate(text + text)).rejects.toThrow("exactly one JSON document");
  await expect(gate('{"score":{"badge":"clean"}}')).rejects.toThrow("is not a twokey result");
});
