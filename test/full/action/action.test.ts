import { execFile, execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { sarifFaults } from "../../export/sarif-schema.js";
import { scratchFolder, writeTree } from "../../support/trees.js";
import { PACKAGE, reportOf } from "../../support/triage.js";

const source = readFileSync("action.yml", "utf8");
const action = parse(source);
const ODD = `-a "b" $(touch ran) \`touch ran\`; *`;
const reportAt = (severity) =>
  reportOf([
    { path: "lib/index.js", severity },
    { path: "test/a.test.js", severity: "low" },
  ]).content;
const workspace = writeTree({
  ...Object.fromEntries(Object.entries(PACKAGE).map(([path, text]) => [`packages/app/${path}`, text])),
  "high.json": reportAt("high"),
  "critical.json": reportAt("critical"),
  [`${ODD}/a.json`]: reportAt("high"),
  [`${ODD}/scan.log`]: "started",
});

/** Runs the steps as a runner does. npm is offline, and no model is used but one that a test serves itself. */
async function runAction(given, { actionPath = resolve("."), env = {} } = {}) {
  const defaults = Object.entries(action.inputs).map(([name, input]) => [name, input.default ?? ""]);
  const inputs = { ...Object.fromEntries(defaults), artifact: "packages/app", model: "none", ...given };
  const context = { inputs, steps: {} };
  const fill = (text) =>
    text.replace(/\$\{\{ (\S+) \}\}/g, (_, path) => path.split(".").reduce((at, key) => at?.[key], context) ?? "");
  const temp = writeTree({ summary: "", ...Object.fromEntries(action.runs.steps.map((_, at) => [`out${at}`, ""])) });
  let [status, log] = [0, ""];
  for (const [at, step] of action.runs.steps.entries()) {
    const runner = {
      PATH: process.env.PATH,
      npm_config_offline: "true",
      npm_config_update_notifier: "false",
      TWOKEY_CACHE_DIR: join(temp, "cache"),
      RUNNER_TEMP: temp,
      GITHUB_ACTION_PATH: actionPath,
      GITHUB_WORKSPACE: workspace,
      GITHUB_STEP_SUMMARY: join(temp, "summary"),
      GITHUB_OUTPUT: join(temp, `out${at}`),
    };
    const own = Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, fill(value)]));
    const options = { cwd: workspace, env: { ...env, ...runner, ...own } };
    status = await new Promise((done) => {
      execFile(
        "bash",
        ["--noprofile", "--norc", "-eo", "pipefail", "-c", fill(step.run)],
        options,
        (error, ...texts) => {
          log += texts.join("");
          done(error?.code ?? 0);
        },
      );
    });
    const lines = readFileSync(runner.GITHUB_OUTPUT, "utf8").matchAll(/^(\w+)=(.*)$/gm);
    context.steps[step.id] = { outputs: Object.fromEntries([...lines].map(([, name, value]) => [name, value])) };
    if (status !== 0) break;
  }
  const outputs = Object.fromEntries(Object.entries(action.outputs).map(([name, { value }]) => [name, fill(value)]));
  return { status, log, outputs, summary: readFileSync(join(temp, "summary"), "utf8") };
}

test("actionlint accepts the action, its steps and the manual's workflow", () => {
  const [, example] = /```yaml\n(.*?)```/s.exec(readFileSync("docs/ci.md", "utf8"));
  // actionlint reads steps only in a workflow.
  const inputs = Object.fromEntries(Object.keys(action.inputs).map((name) => [name, { type: "string" }]));
  const outputs = Object.fromEntries(Object.entries(action.outputs).map(([name, { value }]) => [name, value]));
  const job = { "runs-on": "ubuntu-latest", outputs, steps: action.runs.steps };
  const cwd = writeTree({
    ".git/HEAD": "",
    "action.yml": source,
    ".github/workflows/example.yml": example.replace("OWNER/twokey@COMMIT", "./"),
    ".github/workflows/steps.yml": stringify({ on: { workflow_call: { inputs } }, jobs: { job } }),
  });
  expect(spawnSync("actionlint", [], { cwd, encoding: "utf8" })).toMatchObject({ status: 0, stdout: "", stderr: "" });
});

test("builds itself from a fresh copy, then writes the summary, the SARIF and the outputs", async () => {
  const actionPath = scratchFolder();
  for (const name of readdirSync(".").filter((name) => !/^(?:\.git|dist|node_modules|test)$/.test(name)))
    cpSync(name, join(actionPath, name), { recursive: true });
  // npm needs its own settings, to find its cache.
  const { status, log, outputs, summary } = await runAction({ reports: "high.json" }, { actionPath, env: process.env });
  expect(status, log).toBe(0);
  expect([outputs.badge, existsSync(outputs.panel)]).toEqual(["caution", true]);
  expect(summary).toContain("lib/index.js");
  const sarif = JSON.parse(readFileSync(outputs.sarif, "utf8"));
  expect(sarifFaults(sarif)).toEqual([]);
  expect(sarif.runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri).toBe("packages/app/lib/index.js");
});

test.each([
  ["critical.json", "flagged", 1],
  ["critical.json", "never", 0],
  ["high.json", "caution", 1],
])("with %s and fail-on %s exits %i, having written the SARIF", async (reports, failOn, expected) => {
  const { status, outputs } = await runAction({ reports, "fail-on": failOn });
  expect([status, existsSync(outputs.sarif)]).toEqual([expected, true]);
});

test("takes its inputs as text, one value a line", async () => {
  expect(action.runs.steps.filter(({ run }) => run.includes("${{"))).toEqual([]);
  const given = { reports: `${ODD}\r\n\nhigh.json\n`, "exclude-reports": "*.log", expect: `${ODD}\n--help` };
  const { status, log, outputs } = await runAction(given);
  expect(status, log).toBe(0);
  const { scanners } = JSON.parse(readFileSync(outputs.result, "utf8"));
  expect(scanners.map(({ name }) => name)).toEqual(["sample-scanner", "sample-scanner", ODD, "--help"]);
  expect(execFileSync("find", [workspace, "-name", "ran"], { encoding: "utf8" })).toBe("");
});

test.each([
  [{ reports: "high.json", "fail-on": "sometimes" }, /fail-on must be/],
  [{ reports: "" }, /give at least one report/],
  [{ reports: "--help", "fail-on": "never" }, /^::stop-commands::(\S+)\ntwokey: --help: no such file\n::\1::\n$/],
])("refuses %j", async (given, message) => {
  const { status, log, outputs } = await runAction(given);
  expect([status, log, outputs.sarif]).toEqual([2, expect.stringMatching(message), ""]);
});

test("fails on a failed model, after it has written the result", async () => {
  const server = createServer((_, response) => response.writeHead(401).end("{}")).listen(0, "127.0.0.1");
  await once(server, "listening");
  const env = { OPENAI_BASE_URL: `http://127.0.0.1:${server.address().port}` };
  const given = { reports: "high.json", model: "openai:test", "fail-on": "never" };
  const { status, outputs, summary } = await runAction(given, { env }).finally(() => server.close());
  expect([status, existsSync(outputs.sarif), summary]).toEqual([3, true, expect.stringContaining("lib/index.js")]);
});
