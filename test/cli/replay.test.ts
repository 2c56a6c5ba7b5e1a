import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { replayFile } from "../../src/cli/actions/replay.js";
import { triage } from "../../src/index.js";
import { writeTree } from "../support/trees.js";
import { PACKAGE, reportOf, voting } from "../support/triage.js";

test("replays a result that PowerShell saved", async () => {
  const report = reportOf([{ path: "test/a.test.js" }]);
  const artifact = writeTree(PACKAGE);
  const result = await triage({ artifact, reports: [report], classifier: voting("test_or_fixture") });
  const saved = writeTree({
    "result.json": Buffer.from(`\ufeff${JSON.stringify(result)}\r\n`, "utf16le"),
    "report.json": report.content,
  });
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  expect(await replayFile(join(saved, "result.json"), [join(saved, "report.json")], { artifact })).toBe(true);
  expect(log).toHaveBeenCalledWith("The replay gives the same outcomes. Findings: 1.");
});
