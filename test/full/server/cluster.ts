import { join } from "node:path";
import { onTestFinished } from "vitest";
import { TwokeyClient } from "../../../src/client/index.js";
import { startLoopbackModel } from "../../support/loopback-model.mjs";
import { startServer } from "../../support/server-process.mjs";
import { scratchFolder } from "../../support/trees.js";

export const TOKEN = "a-token-for-the-tests";
export const ENV = { TWOKEY_TOKEN: TOKEN };
export const newSqlite = () => join(scratchFolder(), "twokey.db");
export const PATIENCE = { timeout: 180_000, interval: 100 };

export async function modelForTest() {
  const model = await startLoopbackModel();
  onTestFinished(model.close);
  return model;
}

/** The built `twokey serve`, ended with the test. */
export async function serverForTest(db, flags, env = {}) {
  const server = await startServer(["--db", db, ...flags], { ...ENV, ...env });
  onTestFinished(() => server.stop("SIGKILL"));
  return {
    ...server,
    client: new TwokeyClient({ url: server.url, token: TOKEN, retries: 0 }),
    get: (path) => fetch(server.url + path, { headers: { authorization: `Bearer ${TOKEN}` } }),
  };
}
