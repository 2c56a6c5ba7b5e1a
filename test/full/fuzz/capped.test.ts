import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { openCapped } from "../../fuzz/capped.mjs";

const WORK = `const held = [];
const ways = {
  answer: () => "answered",
  loop() { for (;;); },
  heap() { for (;;) held.push(Array(1e5).fill(1.5)); },
  buffers() { for (let i = 0; i < 64; i++) held.push(Buffer.alloc(2 ** 23, 1)); for (;;); },
  throw: () => null.length,
};
export const attempt = async (way) => ways[way]();`;

test.for([
  ["loop", 3, "no answer in 3 seconds"],
  ["heap", 120, "past 200 MB"],
  ["buffers", 120, "past 200 MB"],
  ["throw", 120, "TypeError"],
])("%s is a fault, and the next input is still tried", async ([way, seconds, fault]) => {
  const capped = openCapped(`data:text/javascript,${encodeURIComponent(WORK)}`, { seconds, megabytes: 200 });
  onTestFinished(capped.close);
  expect((await capped.attempt(way)).fault).toContain(fault);
  expect(await capped.attempt("answer")).toMatchObject({ outcome: "answered" });
});

test("a capped run finds no fault, and most of it reaches the checker", () => {
  const run = fileURLToPath(new URL("../../fuzz/run.mjs", import.meta.url));
  const { stdout, status } = spawnSync(process.execPath, [run, "2000", "1"], { encoding: "utf8" });
  expect(status, stdout).toBe(0);
  expect(Number(/([\d.]+)% reached the checker/.exec(stdout)?.[1])).toBeGreaterThan(70);
});
