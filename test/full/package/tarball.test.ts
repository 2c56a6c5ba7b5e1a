import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { installManifest } from "../../../src/index.js";
import { scratchFolder } from "../../support/trees.js";
import { PACKAGE, reportOf } from "../../support/triage.js";

const project = scratchFolder();
const bin = join(project, "node_modules/.bin/twokey");
const env = { ...process.env, GEMINI_API_KEY: "", GOOGLE_API_KEY: "", TWOKEY_TOKEN: "a-token-for-the-tarball-test" };
const run = (command, ...args) => execFileSync(command, args, { cwd: project, env, encoding: "utf8" });
const EXAMPLE = ["triage", "examples/reports", "--artifact", "examples/tide-mcp", "--format", "json"];
let packed;

beforeAll(() => {
  // dist/ is already built, and building it again would pull it from under the other tests.
  const flags = ["--json", "--ignore-scripts", "--pack-destination", project];
  [packed] = JSON.parse(execFileSync("npm", ["pack", ...flags], { encoding: "utf8" }));
  writeFileSync(join(project, "package.json"), '{"name":"user","private":true,"type":"module"}');
  cpSync("examples", join(project, "examples"), { recursive: true });
  run("npm", "install", "--prefer-offline", "--ignore-scripts", `./${packed.filename}`);
  // Compiling SQLite again would take minutes and test nothing of ours.
  const binary = "node_modules/better-sqlite3/build/Release/better_sqlite3.node";
  cpSync(binary, join(project, binary));
});

test("the install holds no model runtime, and the command line says how to get it", () => {
  expect(existsSync(join(project, "node_modules/onnxruntime-web"))).toBe(false);
  const { status, stdout, stderr } = spawnSync(bin, [...EXAMPLE, "--no-cache"], {
    cwd: project,
    env,
    encoding: "utf8",
  });
  expect(status).toBe(3);
  expect(stderr).toContain("npm install onnxruntime-web");
  expect(JSON.parse(stdout).counts).toMatchObject({ total: 15, stands: 14, notReviewed: 1 });
});

test("prompts and policies are found", () => {
  const plan = JSON.parse(
    run(bin, ...EXAMPLE, "--policy", "placeholders", "--model", "gemini", "--dry-run", "--no-cache"),
  );
  expect(plan.calls[0].system).toContain("test_or_fixture");
});

test("the library compiles against its types and runs", () => {
  writeFileSync(
    join(project, "use.ts"),
    `import { type Classifier, type Outcome, triage } from "twokey";
     import * as client from "twokey/client";
     const classifier: Classifier = {
       id: "scripted",
       classify: async (questions) => questions.map(({ id }) => ({ id, reason: "test_or_fixture" })),
     };
     const reports = ${JSON.stringify([reportOf([{ path: "test/a.test.js" }, { path: "lib/index.js" }])])};
     const result = await triage({ artifact: { files: ${JSON.stringify(PACKAGE)} }, reports, classifier });
     const outcomes: Outcome[] = result.findings.map(({ outcome }) => outcome);
     // @ts-expect-error
     result.counts.nonsense;
     console.log(JSON.stringify([outcomes, Object.keys(client).length > 0]));`,
  );
  const types = ["--types", "node", "--typeRoots", resolve("node_modules/@types")];
  run(resolve("node_modules/.bin/tsc"), "use.ts", "--strict", "--module", "nodenext", "--target", "es2023", ...types);
  expect(JSON.parse(run(process.execPath, "use.js"))).toEqual([["dismissed", "stands"], true]);
});

test("the server stores a run and shows its panel", async () => {
  const server = spawn(bin, ["serve", "--port", "0", "--db", "test.db", "--model", "none"], { cwd: project, env });
  try {
    const address = await new Promise((found, failed) => {
      for (const stream of [server.stdout, server.stderr]) {
        stream.on(
          "data",
          (chunk) => /http:\/\/127\.0\.0\.1:\d+/.test(chunk) && found(/http:\/\/[\d.:]+/.exec(chunk)[0]),
        );
      }
      server.on("exit", (code) => failed(new Error(`the server exited with ${code}`)));
    });
    const headers = { authorization: `Bearer ${env.TWOKEY_TOKEN}`, "content-type": "application/json" };
    const body = JSON.stringify({ artifact: { files: PACKAGE }, reports: [reportOf([{ path: "lib/index.js" }])] });
    const { id, counts } = await (await fetch(`${address}/v1/triage`, { method: "POST", headers, body })).json();
    expect(counts).toMatchObject({ total: 1, stands: 1 });
    expect(await (await fetch(`${address}/triage/${id}`, { headers })).text()).toContain("lib/index.js");
  } finally {
    if (server.kill()) await once(server, "exit");
  }
});

test("the checker agrees with the tarball about twokey itself", async () => {
  const tracked = execFileSync("git", ["ls-files", "-z"], { encoding: "utf8" }).split("\0").filter(existsSync);
  const files = Object.fromEntries(tracked.map((path) => [path, { base64: readFileSync(path, "base64") }]));
  const status = new Map(
    (await installManifest({ files }, { installs: ["pkg:npm/twokey"] })).files.map((file) => [file.path, file.status]),
  );
  const shipped = packed.files.map(({ path }) => path).filter((path) => status.has(path));
  const compiled = tracked.filter((path) => path.startsWith("src/"));
  expect(shipped).toContain("policies/default.json");
  expect([...shipped, ...compiled].filter((path) => status.get(path) !== "installed")).toEqual([]);
  expect(
    tracked.filter((path) => /^(test|docs|examples|bench)\//.test(path) && status.get(path) !== "outside"),
  ).toEqual([]);
});
