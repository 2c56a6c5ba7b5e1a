import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { openStore } from "../dist/store/open-store.js";
import { packAttachments, packConclusion, packRun } from "../dist/store/pack-run.js";
import { recordRun } from "../dist/store/record-run.js";
import { median } from "./median.mjs";
import { bodies, call, HEADERS, LARGE_PANEL, medianMs, memoryOf, sizeOf, USUAL, withServer } from "./serving.mjs";

const CLIENTS = 32;
/** Each process compiles the hot code for itself, which takes a third of the CPU at first. */
const WARM_UP_MS = 45_000;
const LOAD_MS = 15_000;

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
  const [own, ...children] = memoryOf(pid, "VmHWM").map(Math.round);
  return own === undefined ? [] : [`peak ${own} MB, and ${Math.max(...children)} MB in its largest child`];
}

async function panel({ url }) {
  const size = LARGE_PANEL;
  const { location } = await call(`${url}/v1/triage`, bodies(size)());
  const open = () => call(url + location.replace("/v1", ""));
  const value = await medianMs(1, open);
  const note = `the first time; then ${Math.round(await medianMs(5, open))} ms`;
  return { name: "Open the panel", size: sizeOf(size), value, unit: "ms", note };
}

/** Stores one real run again and again, through the store's own writer. */
async function refusals({ url, db }) {
  const { review, ...conclusion } = await (
    await fetch(`${url}/v1/triage`, { method: "POST", headers: HEADERS, body: bodies(USUAL)() })
  ).json();
  const attachments = packAttachments({ policy: {}, artifacts: [], reports: [] });
  const { packed } = await packRun(attachments, packConclusion(conclusion), review);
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
