import { expect, test } from "vitest";
import { FairQueue } from "../../src/server/pool/fair-queue.js";

/** One slot, and a clock that moves only while work holds it. */
function oneSlot() {
  let now = 0;
  const queue = new FairQueue(1, () => now);
  const order = [];
  const work = async (owner, ms, ...more) => {
    const release = await queue.take(owner, ...more);
    order.push(owner);
    now += ms;
    release();
  };
  return { queue, order, work };
}

test("owners share time, not turns", async () => {
  const { order, work } = oneSlot();
  await Promise.all([..."aaa"].map((owner) => work(owner, 300)).concat([..."bbbbb"].map((owner) => work(owner, 100))));
  expect(order.join("")).toBe("abbbabba");
});

test("an owner that keeps coming back does not starve one with a backlog", async () => {
  const { order, work } = oneSlot();
  const returning = async (owner) => {
    for (let count = 0; count < 20; count++) await work(owner, 100);
  };
  await Promise.all([work("a", 100), work("a", 100), work("a", 100), ...["b", "c", "d"].map(returning)]);
  expect(order.lastIndexOf("a")).toBeLessThan(12);
});

test("work that leaves gives up its place, and a slot is given back once", async () => {
  const { queue, order, work } = oneSlot();
  const release = await queue.take("a");
  const leaving = new AbortController();
  const [left, stayed] = [work("b", 1, leaving.signal), work("c", 1)];
  leaving.abort(new Error("gone"));
  await expect(left).rejects.toThrow("gone");
  release();
  release();
  await stayed;
  expect([order, queue.busy, queue.waiting]).toEqual([["c"], 0, 0]);
});

test("the reserve is only for an owner that holds no slot", () => {
  const queue = new FairQueue(1, undefined, 1);
  expect([..."aabc"].map((owner) => queue.tryTake(owner) !== undefined)).toEqual([true, false, true, false]);
});
