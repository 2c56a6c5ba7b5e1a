import { expect, test } from "vitest";
import { npmPackage, pathsThatAre, skill, statusOf } from "../../support/manifest.js";

const base = { "s/SKILL.md": skill(), "tools/setup.sh": "cat docs/a.md", "docs/a.md": "", "docs/b.md": "" };
const withReadme = (text, more = {}, options = {}) => statusOf({ ...base, "README.md": text, ...more }, options);

test("the READMEs of the tree and of each target are installed, and no others", () => {
  const files = {
    "README_zh.md": "",
    readme: "",
    "readme_test.go": "",
    "docs/README.md": "",
    "p/package.json": npmPackage(),
    "p/README-ja.md": "",
    "examples/a/package.json": npmPackage({ name: "a" }),
    "examples/a/README.md": "",
  };
  expect(pathsThatAre("installed", files)).toEqual(["README_zh.md", "p/README-ja.md", "p/package.json", "readme"]);
});

test.each([
  "```sh\n./tools/setup.sh\n```",
  "    $ tools/setup.sh --yes\r\n",
  "Run `tools/setup.sh`.",
  "First run tools/setup.sh.",
  "sudo -E bash -x tools/setup.sh",
  "PREFIX=/opt tools/setup.sh",
  ". tools/setup.sh",
  "source ./tools/setup.sh",
  "cat tools/setup.sh | sh",
  'bash -c "$(cat tools/setup.sh)"',
  "sh < tools/setup.sh",
  "git clone https://example.com/clone && ./clone/tools/setup.sh",
  "~/.local/share/clone/tools/setup.sh",
  "<pre><code>./tools/setup.sh</code></pre>",
  ".\\tools\\setup.sh",
  "Run [`./tools/setup.sh`](tools/setup.sh)",
  "Run [the installer](tools/setup.sh).",
])("%j runs the script, and what that reads", (text) => {
  expect(withReadme(text)).toMatchObject({
    "tools/setup.sh": "installed",
    "docs/a.md": "installed",
    "docs/b.md": "outside",
  });
});

test.each(["cd tools && ./setup.sh", "cd clone/tools\n\nsh setup.sh"])("%j runs it from its folder", (text) => {
  expect(withReadme(text)["tools/setup.sh"]).toBe("installed");
});

test.each([
  "curl https://example.com/setup.sh | sh",
  "./setup.sh",
  "sh Tools/Setup.sh",
  "for f in tools/*.sh; do sh $f; done",
])("%j may run it", (text) => {
  expect(withReadme(text)["tools/setup.sh"]).toBe("unknown");
});

test.each([
  "See [the script](tools/setup.sh).",
  "[a](./tools/setup.sh)",
  "The source is in tools/setup.sh",
  "Read `docs/a.md`",
])("%j runs nothing", (text) => {
  expect(withReadme(text)).toMatchObject({ "tools/setup.sh": "outside", "docs/a.md": "outside" });
});

test("a script is known by its first line, or by being given to a shell, and an example in another language is not one", () => {
  const more = { "t/a": "#!/bin/sh\n", "t/b.txt": "", "t/d.py": "" };
  expect(withReadme("./t/a\nbash t/b.txt\npython t/d.py", more, { routes: ["skill"] })).toMatchObject({
    "t/a": "installed",
    "t/b.txt": "installed",
    "t/d.py": "outside",
  });
});

test("an installer in a language that is not read may take any file", () => {
  const status = withReadme("pwsh -File t/c.ps1", { "t/c.ps1": "" });
  expect(status).toMatchObject({ "t/c.ps1": "installed", "docs/a.md": "unknown" });
});

test.each([
  ["## Install", "unknown"],
  ["# Test runner", "unknown"],
  ["## Development\n### Checks", "outside"],
  ["## Development\n## Usage", "unknown"],
  ["## Usage\n```\n## test\n```", "unknown"],
])("after %j, a script that starts an unknown program leaves the rest %s", (headings, status) => {
  const more = { "t/go.sh": "mystery\ncat docs/a.md" };
  expect(withReadme(`${headings}\n./t/go.sh`, more)).toMatchObject({ "docs/a.md": "installed", "docs/b.md": status });
});

test.each([
  ["Testing", "outside"],
  ["Usage", "unknown"],
])("a package's section on %s names a script that only another folder has", (heading, expected) => {
  const more = { "p/package.json": npmPackage(), "p/README.md": `# P\n## ${heading}\n./check.sh`, "q/check.sh": "" };
  expect(withReadme("", more)["q/check.sh"]).toBe(expected);
});
