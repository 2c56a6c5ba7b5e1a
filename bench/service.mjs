// The built service in a process of its own, on SQLite, with a scripted model on loopback. The clients and the model
// run here, on the same cores.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { setTimeout } from "node:timers/promises";
import { openStore } from "../dist/store/open-store.js";
import { packRun } from "../dist/store/pack-run.js";
import { recordRun } from "../dist/store/record-run.js";
import { startLoopbackModel } from "../test/support/loopback-model.mjs";
import { startServer } from "../test/support/server-process.mjs";
import { loadRequest } from "../test/support/service-load.mjs";
import { median } from "./median.mjs";

const TOKEN = randomUUID();
const HEADERS = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };
const USUAL = { files: 1000, findings: 300 };
const CLIENTS = 32;
/** Each thread compiles the hot code for itself, which takes a third of the CPU at first. */
const WARM_UP_MS = 45_000;
const LOAD_MS = 15_000;

const sizeOf = ({ files, findings }) =>
  `${findings.toLocaleString("en-US")} findings, ${files.toLocaleString("en-US")} files`;

/** Reads the answer to its end without keeping it, so that the client takes little from the server's cores. */
async function call(url, body) {
  const started = performance.now();
  const [response] = await once(
    request(url, { method: body ? "POST" : "GET", headers: HEADERS }).end(body),
    "response",
  );
  await finished(response.resume());
  return { status: response.statusCode, location: response.headers.location, ms: performance.now() - started };
}

async function medianMs(times, attempt) {
  const taken = [];
  for (let index = 0; index < times; index++) {
    const { status, ms } = await attempt();
    if (status >= 300) throw new Error(`The service answered ${status}.`);
    taken.push(ms);
  }
  return median(taken);
}

/** Each body names a new artifact, so no answer comes from the cache. */
function bodies(size) {
  const rest = Buffer.from(JSON.stringify(loadRequest(size)).slice(1));
  return () => Buffer.concat([Buffer.from(`{"subject":{"name":"${randomUUID()}"},`), rest]);
}

async function withServer(measure) {
  const folder = mkdtempSync(join(tmpdir(), "twokey-bench-"));
  const db = join(folder, "twokey.db");
  const model = await startLoopbackModel();
  let server;
  try {
    server = await startServer(["--db", db, ...model.flags], { TWOKEY_TOKEN: TOKEN });
    return await measure({ ...server, db });
  } finally {
    await server?.stop();
    model.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

async function underLoad({ url }) {
  const body = bodies(USUAL);
  const start = performance.now() + WARM_UP_MS;
  const answers = [];
  const client = async () => {
    while (performance.now() < start + LOAD_MS) {
      answers.push({ ...(await call(`${url}/v1/triage`, body())), at: performance.now() - start });
    }
  };
  await Promise.all(Array.from({ length: CLIENTS }, client));
  const counted = answers.filter(({ status, at }) => status === 201 && at >= 0 && at < LOAD_MS);
  const cold = answers.filter(({ status, at }) => status === 201 && at < LOAD_MS - WARM_UP_MS).length;
  const failed = answers.filter(({ status }) => status !== 201).length;
  return {
    name: `Service, ${CLIENTS} clients`,
    size: sizeOf(USUAL),
    value: counted.length / (LOAD_MS / 1000),
    unit: "runs/s",
    note: `${failed} of ${answers.length} failed; median ${Math.round(median(counted.map(({ ms }) => ms)))} ms; ${(cold / (LOAD_MS / 1000)).toFixed(1)} just after a start`,
  };
}

async function oneRun({ url, pid }, scale) {
  const size = { files: USUAL.files * scale, findings: USUAL.findings * scale };
  const body = bodies(size);
  let [running, slowest] = [true, 0];
  await call(`${url}/v1/triage`, bodies(USUAL)());
  const watching = (async () => {
    for (; running; await setTimeout(20)) slowest = Math.max(slowest, (await call(`${url}/healthz`)).ms);
  })();
  const value = await medianMs(scale > 10 ? 3 : 9, () => call(`${url}/v1/triage`, body())).finally(() => {
    running = false;
  });
  await watching;
  const note = [`slowest /healthz ${Math.round(slowest)} ms`, ...peakMemory(pid)].join("; ");
  return { name: "Service, one run", size: sizeOf(size), value, unit: "ms", note };
}

function peakMemory(pid) {
  if (process.platform !== "linux") return [];
  const [, kilobytes] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"));
  return [`peak ${Math.round(kilobytes / 1024)} MB`];
}

async function panel({ url }) {
  const size = { files: 20_000, findings: 20_000 };
  const { location } = await call(`${url}/v1/triage`, bodies(size)());
  const open = () => call(url + location.replace("/v1", ""));
  const value = await medianMs(1, open);
  const note = `the first time; then ${Math.round(await medianMs(5, open))} ms`;
  return { name: "Open the panel", size: sizeOf(size), value, unit: "ms", note };
}

/** Stores one real run again and again, through the store's own writer. */
async function refusals({ url, db }) {
  const result = await (
    await fetch(`${url}/v1/triage`, { method: "POST", headers: HEADERS, body: bodies(USUAL)() })
  ).json();
  const { packed } = packRun({ result, policy: {}, artifacts: [], reports: [] });
  const store = await openStore(db);
  for (let stored = USUAL.findings; stored < 1_000_000; stored += USUAL.findings) {
    await recordRun(store, { id: randomUUID(), token: "bench", requestDigest: "" }, packed);
  }
  await store.close();
  const page = (query) => () => call(`${url}/v1/refusals?${query}`);
  const first = await medianMs(1, page(""));
  const value = await medianMs(21, page(""));
  const filtered = await medianMs(21, page("rule=rule-4"));
  const note = `with totals; the first time ${Math.round(first)} ms; by rule ${Math.round(filtered)} ms`;
  return { name: "A page of refusals", size: "1,000,000 findings stored, a fifth refused", value, unit: "ms", note };
}

export default async function service() {
  const rows = [];
  const sized = [1, 10, 100].map((scale) => (server) => oneRun(server, scale));
  for (const measure of [underLoad, ...sized, panel, refusals]) rows.push(await withServer(measure));
  return rows;
}
