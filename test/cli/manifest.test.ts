import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { expect, onTestFinished, test, vi } from "vitest";
import { define } from "../../src/cli/commands/manifest.js";
import { manifestSchema } from "../../src/domain/manifest.js";
import { tarOf } from "../support/archives.js";
import { npmPackage, skill } from "../support/manifest.js";
import { scratchFolder, writeTree } from "../support/trees.js";

const root = writeTree({
  "package.json": npmPackage({ scripts: { postinstall: "node test/setup.js" } }),
  "test/setup.js": '\n\nrequire("../docs/steps");',
  "docs/steps/index.js": "",
  "docs/\u001b[2Ja.md": "",
  "skills/greet/SKILL.md": skill(),
  "java/build.sbt": "",
});

async function run(...args: string[]) {
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  const program = new Command().exitOverride();
  define(program.command("manifest"));
  // Without its limits the work stays in this process, which needs no build.
  program.hook("preAction", (_, command) => void command.setOptionValue("runTimeout", undefined));
  await program.parseAsync(["manifest", root, ...args], { from: "user" });
  return String(write.mock.lastCall?.[0]);
}

test("the summary gives the tally, each install once and the causes of doubt", async () => {
  const text = await run();
  expect(text).toMatch(/^6 files: 4 installed, 1 outside, 1 unknown\n/);
  expect(text.match(/skills\/greet/g)).toHaveLength(1);
  expect(text).toContain("1  unmodelled (java): java/build.sbt is for a packer that is not modelled");
});

test("the installs are listed with their doubts, and --install marks those that count", async () => {
  expect(await run()).toMatch(/unmodelled:java .*\n +doubt about 1 file: java\/build\.sbt/);
  const text = await run("--install", "pkg:npm/sample@1");
  expect(text).toMatch(/\* +npm:\. +npm package .* pkg:npm\/sample\n/);
  expect(text).not.toMatch(/\* +skill:|Left out/);
});

test("--explain prints each chain, with the tree's text made harmless", async () => {
  const text = await run("--explain", "./docs/");
  expect(text).toContain("docs/steps/index.js: installed, by the npm route alone");
  expect(text).toMatch(/npm \(\.\): package\.json:1 postinstall .*→ test\/setup\.js:3 require\n/);
  expect(text).toContain("docs/\\u{1b}[2Ja.md: outside");
});

test("--format json, narrowed", async () => {
  const manifest = manifestSchema.parse(JSON.parse(await run("--format", "json", "--route", "skill")));
  expect(manifest.targets).toEqual([{ route: "skill", root: "skills/greet", name: "greet" }]);
});

test("files that only the published archive holds come first", async () => {
  const archive = join(scratchFolder(), "sample.tgz");
  writeFileSync(
    archive,
    tarOf([
      { path: "package/package.json", text: npmPackage() },
      { path: "package/lib/extra.js", text: "x" },
    ]),
  );
  expect(await run("--published", archive)).toMatch(/^ONLY IN THE PUBLISHED ARCHIVE.*\n {2}lib\/extra\.js\n/);
});

test.each([
  ["--explain", "nothing.md"],
  ["--route", "gem"],
  ["--target", "nothing"],
])("%s %s is bad input", async (...args) => {
  await expect(run(...args)).rejects.toMatchObject({ name: "TwokeyError", code: "invalid_input" });
});
