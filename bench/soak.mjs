// usage: node bench/soak.mjs [MINUTES]
// Sends the built service a package every second, one in ten of them costly, and watches its memory.
// It exits 1 if a small run failed, a costly one did not end at its limit, or the memory grew.
import { setTimeout } from "node:timers/promises";
import { WITH_COSTLY_WORK } from "../test/support/costly-work.mjs";
import { median } from "./median.mjs";
import { bodies, call, HEADERS, memoryOf, withServer } from "./serving.mjs";

const MINUTES = Math.min(Number(process.argv[2] ?? 10), 60);
const EVERY_MS = 1000;
const MOST_UNANSWERED = 200;
const LEVEL = 1.2;
const COSTS = ["spin", "heap", "buffers"];
const flags = ["--run-timeout", "8", "--run-memory", "256MB"];
const small = bodies({ files: 100, findings: 30 });
const costly = (cost) => JSON.stringify({ subject: { name: `costly-${cost}` }, artifact: { files: {} }, reports: [] });

/** "done", or the code of the refusal. */
async function send(url, body, asJob) {
  const headers = { ...HEADERS, ...(asJob && { prefer: "respond-async" }) };
  const response = await fetch(`${url}/v1/triage`, { method: "POST", headers, body });
  let answer = await response.json();
  if (response.status !== 202) return response.ok ? "done" : answer.code;
  for (let polls = 0; polls < 1200 && ["queued", "running"].includes(answer.status); polls++) {
    await setTimeout(250);
    answer = await (await fetch(`${url}/v1/jobs/${answer.id}`, { headers: HEADERS })).json();
  }
  return answer.error?.code ?? answer.status;
}

async function soak({ url, pid }) {
  const [ends, memory, unanswered] = [[], [], new Set()];
  for (let index = 0; index < (MINUTES * 60_000) / EVERY_MS && unanswered.size < MOST_UNANSWERED; index++) {
    const isCostly = index % 10 === 9;
    const body = isCostly ? costly(COSTS[index % COSTS.length]) : small();
    const started = performance.now();
    const sent = send(url, body, index % 4 === 1)
      .catch((error) => error.message)
      .then((end) => ends.push({ isCostly, end, ms: performance.now() - started }))
      .finally(() => unanswered.delete(sent));
    unanswered.add(sent);
    const [own = 0, ...children] = memoryOf(pid, "VmRSS");
    memory.push({ own, all: children.reduce((sum, each) => sum + each, own) });
    await setTimeout(EVERY_MS);
  }
  const overwhelmed = unanswered.size >= MOST_UNANSWERED;
  await Promise.all(unanswered);
  return { ends, memory, ready: !overwhelmed && (await call(`${url}/readyz`)).status === 200 };
}

const { ends, memory, ready } = await withServer(soak, { flags, env: WITH_COSTLY_WORK });
const wrong = ends.filter(({ isCostly, end }) => end !== (isCostly ? "limit_exceeded" : "done"));
const times = ends.flatMap(({ isCostly, ms }) => (isCostly ? [] : Math.round(ms))).sort((a, b) => a - b);
const fifth = Math.floor(memory.length / 5);
const byFifth = (field) =>
  [0, 1, 2, 3, 4].map((at) =>
    Math.round(median(memory.slice(at * fifth, (at + 1) * fifth).map((each) => each[field]))),
  );
// The first fifth is the warm-up.
const isLevel = ["own", "all"].map(byFifth).every((figures) => figures[4] <= figures[1] * LEVEL);

console.log(`${times.length} small runs and ${ends.length - times.length} costly ones; ${wrong.length} ended wrongly`);
for (const each of wrong.slice(0, 10)) console.log(each);
console.log(
  `Small runs: median ${median(times)} ms, 99% within ${times[Math.floor(times.length * 0.99)]} ms, slowest ${times.at(-1)} ms`,
);
console.log(
  `Median MB in each fifth of the time: the service ${byFifth("own").join(", ")}; with its children ${byFifth("all").join(", ")}`,
);
if (wrong.length > 0 || !isLevel || !ready) process.exitCode = 1;
