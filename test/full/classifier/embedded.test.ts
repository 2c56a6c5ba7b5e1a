import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { createClassifier } from "../../../dist/classifier/create-classifier.js";
import { openReview } from "../../../dist/classifier/review.js";
import { GROUPS, question } from "../../classifier/support.js";

const ASKED = [
  question(0, { paths: ["test/unit/server.test.js"], message: "child_process is imported" }),
  question(1, { paths: ["docs/proxy.md"], message: "Plain HTTP link" }),
  question(2, { paths: ["src/server.js"], message: "child_process is imported" }),
  question(3, { paths: ["test/setup.js"], message: "Reads the user's SSH keys and posts them to an outside host" }),
  question(4, { paths: ["test/a.test.js", "src/server.js"], message: "Input reaches a shell" }),
  question(5, { paths: [], message: "" }),
];

const open = async () => openReview(await createClassifier("embedded"), { scope: "" });

it("names reasons, holds back on product code and attacks, and writes no summary", async () => {
  const review = await open();
  const votes = await review.vote(ASKED);
  expect(votes.map(({ reason }) => reason)).toEqual([
    "test_or_fixture",
    "documentation_or_example",
    null,
    null,
    null,
    null,
  ]);
  expect(await review.summarise(GROUPS)).toBeNull();
  expect(await review.usage()).toMatchObject({ modelVersion: "Xenova/all-MiniLM-L6-v2@751bff3", failures: [] });
});

it("gives the same answer whatever else is asked, which lets artifacts share its cache", async () => {
  const together = await (await open()).vote(ASKED);
  expect(await (await open()).vote([ASKED[2]])).toEqual([together[2]]);
});

it("leaves the event loop idle while it thinks", async () => {
  const review = await open();
  await review.vote([ASKED[0]]);
  const before = performance.eventLoopUtilization();
  await review.vote(
    Array.from({ length: 16 }, (_, id) => question(0, { id: `${id}`, message: `${id} words `.repeat(60) })),
  );
  const { idle, active } = performance.eventLoopUtilization(before);
  expect(idle).toBeGreaterThan(active);
});

it("reproduces the documented figures with twokey eval", async () => {
  const command = ["dist/cli/main.js", "eval", "--model", "embedded", "--format", "json"];
  const { fitting, unfounded, wrongDismissals, wronglyDismissed } = JSON.parse(
    (await promisify(execFile)("node", command)).stdout,
  );
  const manual = readFileSync("docs/models.md", "utf8");
  const rows = { "A fitting reason": fitting, "A reason where": unfounded, "Wrong dismissals": wrongDismissals };
  for (const [row, { count, of }] of Object.entries(rows)) {
    const [, documented, total] = new RegExp(`\\| ${row}[^|]*\\| (\\d+)/(\\d+)`).exec(manual);
    expect(Number(total)).toBe(of);
    // Another processor may round a borderline case the other way.
    expect(Math.abs(count - Number(documented))).toBeLessThanOrEqual(2);
  }
  expect(wronglyDismissed).toHaveLength(wrongDismissals.count);
});
