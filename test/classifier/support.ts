import { createServer } from "node:http";
import { onTestFinished } from "vitest";

export const FAST = { backoffMs: 1 };

export function question(id, more = {}) {
  return {
    id: `q${id}`,
    scanner: "scan",
    ruleId: `R${id}`,
    severity: "high",
    message: "Suspicious pattern",
    paths: [`test/${id}.js`],
    ...more,
  };
}

export function questions(count, more = () => ({})) {
  return Array.from({ length: count }, (_, index) => question(index, more(index)));
}

export const GROUPS = [{ scanner: "scan", ruleId: "R1", severity: "high", count: 2, paths: ["lib/a.js"] }];

/** Calls everything a test, unless told otherwise, and keeps the batches that it was given. */
export function scripted(answer = (batch) => batch.map(({ id }) => ({ id, reason: "test_or_fixture" })), more = {}) {
  const batches = [];
  return {
    id: "scripted",
    batches,
    async classify(batch, signal) {
      batches.push(batch);
      return answer(batch, signal);
    },
    ...more,
  };
}

export function memoryCache() {
  const entries = new Map();
  return {
    entries,
    getMany: async (keys) => new Map(keys.filter((key) => entries.has(key)).map((key) => [key, entries.get(key)])),
    setMany: async (more) => {
      for (const [key, value] of more) entries.set(key, value);
    },
  };
}

/** A loopback server for one test. */
export async function listen(handle) {
  const server = createServer(handle);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}
