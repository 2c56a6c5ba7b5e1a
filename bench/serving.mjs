// The built service in a process of its own, on SQLite, with a scripted model on loopback. The clients and the model
// run here, on the same cores.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { startLoopbackModel } from "../test/support/loopback-model.mjs";
import { startServer } from "../test/support/server-process.mjs";
import { loadRequest } from "../test/support/service-load.mjs";
import { median } from "./median.mjs";

const TOKEN = randomUUID();
export const HEADERS = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };
export const USUAL = { files: 1000, findings: 300 };
export const LARGE_PANEL = { files: 20_000, findings: 20_000 };

export const sizeOf = ({ files, findings }) =>
  `${findings.toLocaleString("en-US")} findings, ${files.toLocaleString("en-US")} files`;

/** Reads the answer to its end without keeping it, so that the client takes little from the server's cores. */
export async function call(url, body, headers = {}) {
  const started = performance.now();
  const [response] = await once(
    request(url, { method: body ? "POST" : "GET", headers: { ...HEADERS, ...headers } }).end(body),
    "response",
  );
  await finished(response.resume());
  return { status: response.statusCode, location: response.headers.location, ms: performance.now() - started };
}

export async function medianMs(times, attempt) {
  const taken = [];
  for (let index = 0; index < times; index++) {
    const { status, ms } = await attempt();
    if (status >= 300) throw new Error(`The service answered ${status}.`);
    taken.push(ms);
  }
  return median(taken);
}

/** Each body is a new artifact by name and by content, so neither an answer nor a manifest comes from a cache. */
export function bodies(size) {
  const rest = Buffer.from(JSON.stringify(loadRequest(size)).slice('{"artifact":{"files":{'.length));
  return () => {
    const name = randomUUID();
    return Buffer.concat([Buffer.from(`{"subject":{"name":"${name}"},"artifact":{"files":{"ID":"${name}",`), rest]);
  };
}

/** `main` is another build's dist/cli/main.js. */
export async function withServer(measure, { main, flags = [], env } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "twokey-bench-"));
  const db = join(folder, "twokey.db");
  const model = await startLoopbackModel();
  let server;
  try {
    server = await startServer(["--db", db, ...model.flags, ...flags], { TWOKEY_TOKEN: TOKEN, ...env }, main);
    return await measure({ ...server, db });
  } finally {
    await server?.stop();
    model.close();
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A field of /proc/PID/status in MB, for the process and then each of its children. Empty except on Linux. */
export function memoryOf(pid, field) {
  if (!existsSync(`/proc/${pid}`)) return [];
  const statusOf = (each) => {
    try {
      return readFileSync(`/proc/${each}/status`, "utf8");
    } catch {
      return "";
    }
  };
  const children = readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .map(statusOf);
  return [statusOf(pid), ...children.filter((status) => status.includes(`PPid:\t${pid}\n`))].map(
    (status) => Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1] ?? 0) / 1024,
  );
}
