import { Worker } from "node:worker_threads";
import { expect, it, onTestFinished } from "vitest";
import { Threads } from "../../../src/classifier/embedded/threads.js";

const ECHO = `
const { parentPort } = require("node:worker_threads");
parentPort.on("message", (text) => {
  if (text === "crash") throw new Error("crashed");
  parentPort.postMessage({ text });
});
parentPort.postMessage("ready");`;

function pool(most, code = ECHO) {
  const workers = [];
  onTestFinished(() => Promise.all(workers.map((worker) => worker.terminate())));
  const start = () => workers[workers.push(new Worker(code, { eval: true })) - 1];
  return { workers, threads: new Threads(start, most) };
}

it.each([
  [20, 1],
  [900, 2],
])("gives each of %i texts its own reply, on %i threads", async (length, started) => {
  const { workers, threads } = pool(2);
  const texts = Array.from({ length }, (_, at) => `text ${at}`);
  expect(await Promise.all(texts.map((text) => threads.run(text)))).toEqual(texts.map((text) => ({ text })));
  expect(workers).toHaveLength(started);
});

it("rejects what waits for a thread that cannot start, and starts afresh after a crash", async () => {
  await expect(pool(2, 'throw new Error("no runtime")').threads.run("a")).rejects.toThrow("no runtime");
  const { threads } = pool(2);
  await expect(threads.run("crash")).rejects.toThrow("crashed");
  expect(await threads.run("a")).toEqual({ text: "a" });
});
