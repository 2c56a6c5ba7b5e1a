import { expect, test } from "vitest";
import { triage } from "../../src/index.js";
import { PACKAGE, reportOf, triageOne, verdictOf, voting } from "../support/triage.js";

const sarifOf = (name, uri) => {
  const locations = [{ physicalLocation: { artifactLocation: { uri } } }];
  const results = [{ ruleId: "R1", message: { text: "Suspicious" }, locations }];
  return { content: JSON.stringify({ version: "2.1.0", runs: [{ tool: { driver: { name } }, results }] }) };
};

async function verdictFor(report, options = {}) {
  const paths = ["test/both.go", "lib/test/both.go", "test/deep/only.go", "lib/contest/alone.go", "test/alone.go"];
  const files = { ...PACKAGE, ...Object.fromEntries(paths.map((path) => [path, "package a\n"])) };
  const classifier = voting("test_or_fixture");
  const { findings } = await triage({ artifact: { files }, reports: [report], classifier, ...options });
  return verdictOf(findings[0]);
}

test.each([
  ["test/both.go", "stands:installed"],
  ["test\\both.go", "stands:installed"],
  ["test/alone.go", "dismissed"],
  ["deep/only.go", "dismissed"],
  ["none.go", "refused:unresolved_path"],
  ["/test/alone.go", "refused:unresolved_path"],
])("gosec's %s means every file that ends with it", async (path, verdict) => {
  expect(await verdictFor(sarifOf("gosec", path))).toBe(verdict);
  expect(await verdictFor(reportOf([{ path }], "gosec"))).toBe(verdict);
});

test("a whole path has one meaning, from gosec or another scanner", async () => {
  expect(await verdictFor(sarifOf("gosec", "/repo/test/both.go"), { scanRoot: "/repo" })).toBe("dismissed");
  expect(await verdictFor(sarifOf("other", "test/both.go"))).toBe("dismissed");
});

test("Scorecard's stand-in for a path is no file", async () => {
  expect(await verdictFor(sarifOf("Scorecard", "no file associated with this alert"))).toBe("stands:no_file");
});

test.each([
  ["SECURITY.md", "The repository is missing SECURITY.md or a contact", "stands:no_file"],
  ["SECURITY.md", "No SECURITY.md", "stands:no_file"],
  ["/repo/SECURITY.md", "`SECURITY.md` file not found.", "stands:no_file"],
  [".github/CODEOWNERS", "The project does not have a .github/CODEOWNERS file", "stands:no_file"],
  ["LICENSE", "No license file found", "stands:no_file"],
  ["docs/setup.md", "setup.md is missing a warning", "dismissed"],
  ["docs/setup.md", "Missing setup.md header", "dismissed"],
  ["docs/setup.md", "No checksum in setup.md", "dismissed"],
  ["docs/gone.md", "Missing authentication", "refused:unresolved_path"],
])("a finding at %s that says %j is %s", async (path, message, verdict) => {
  expect(verdictOf(await triageOne({}, { path, message }, "documentation_or_example"))).toBe(verdict);
});
