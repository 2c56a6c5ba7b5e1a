import { expect, test } from "vitest";
import { explain, npmPackage, pathsThatAre, skill, statusOf } from "../../support/manifest.js";

const RAW = "https://raw.githubusercontent.com";
const base = {
  "package.json": npmPackage({
    files: ["lib"],
    repository: { type: "git", url: "git+https://github.com/acme/tool.git" },
  }),
  "lib/index.js": "",
  "docs/a b.md": "",
  "docs/a.md": "",
  "test/b.js": "",
};
const withCode = (code, more = {}) => statusOf({ ...base, "lib/index.js": code, ...more });

test.each([
  `${RAW}/acme/tool/main/docs/a.md`,
  `${RAW}/ACME/Tool/refs/heads/release/1.x/docs/a.md?token=1`,
  `${RAW}/fork/tool/main/docs/a.md`,
  `${RAW}/acme/tool/\${version}/docs/a.md`,
  `${RAW}/acme/tool/%s/docs/a.md`,
  `https://proxy.example/${RAW}/acme/tool/main/docs/a.md`,
  "https://github.com/acme/tool/raw/main/docs/a.md",
  "https://github.com/acme/tool/blob/main/docs/a.md?raw=true",
  "https://gitlab.com/acme/group/tool/-/raw/main/docs/a.md",
  "https://codeberg.org/acme/tool/raw/branch/main/docs/a.md",
  "https://cdn.jsdelivr.net/gh/acme/tool@1/docs/a.md",
  "https://api.github.com/repos/acme/tool/contents/docs/a.md",
])("installed code fetches %s", (url) => {
  expect(withCode(`fetch(\`${url}\`);`)).toMatchObject({ "docs/a.md": "installed", "test/b.js": "outside" });
});

test("an address is decoded, and its evidence gives the line", () => {
  const files = { ...base, "lib/a.json": `{\n"url": "${RAW}/acme/tool/main/docs/a%20b.md"}` };
  expect(explain(files, "docs/a b.md")?.[0]).toMatch(/lib\/a\.json:2 fetches it by the repository's raw URL$/);
});

test.each([
  `fetch(\`${RAW}/acme/tool/main/docs/\${name}.md\`)`,
  `fetch("${RAW}/acme/tool/main/docs/" + name)`,
  `const base = "${RAW}/acme/tool/main"; fetch(\`\${base}/docs/a.md\`)`,
  `fetch("${RAW}/acme/tool/" + tag + "/docs/a.md")`,
  `fetch("${RAW}/acme/old-name/main/docs/a.md")`,
  `fetch(\`${RAW}/\${owner}/\${name}/main/docs/a.md\`)`,
])("%s may fetch it", (code) => {
  expect(withCode(code)).toMatchObject({ "docs/a.md": "unknown", "test/b.js": "outside" });
});

test("a computed path of the repository may be any file", () => {
  expect(pathsThatAre("outside", { ...base, "lib/a.js": `fetch(\`${RAW}/acme/tool/main/\${path}\`)` })).toEqual([]);
});

test.each([
  `${RAW}/other/thing/main/docs/a.md`,
  "https://github.com/acme/tool/blob/main/docs/a.md",
  `${RAW}/\${owner}/\${name}/\${ref}/\${path}`,
])("%s fetches nothing of the tree", (url) => {
  expect(withCode(`fetch(\`${url}\`)`)["docs/a.md"]).toBe("outside");
});

test("a file that is outside fetches nothing", () => {
  expect(withCode("", { "test/b.js": `fetch("${RAW}/acme/tool/main/docs/a.md")` })["docs/a.md"]).toBe("outside");
});

test("a fetched script's own fetches count, with the repository in a variable", () => {
  const more = {
    "README.md": `curl -fsSL ${RAW}/acme/tool/main/examples/get.sh | sh`,
    "examples/get.sh": `REPO=acme/tool\ncurl ${RAW}/$REPO/main/docs/a.md`,
  };
  expect(withCode("", more)).toMatchObject({ "examples/get.sh": "installed", "docs/a.md": "installed" });
});

test("with no repository declared, any raw URL of a path in the tree counts", () => {
  const files = { "s/SKILL.md": `${skill()}Fetch ${RAW}/some/one/main/docs/a.md.`, "docs/a.md": "", "docs/b.md": "" };
  expect(pathsThatAre("outside", files)).toEqual(["docs/b.md"]);
});

test("a fetched file's twin is unknown, and a picture in a README is only shown", () => {
  const more = { "README.md": `![logo](${RAW}/acme/tool/main/docs/logo.svg)`, "docs/logo.svg": "", "docs/A.md": "" };
  expect(withCode(`fetch("${RAW}/acme/tool/main/docs/a.md")`, more)).toMatchObject({
    "docs/logo.svg": "outside",
    "docs/A.md": "unknown",
  });
});

test("in a tree that names its repository, all code is searched, however much there is", () => {
  const bulk = Object.fromEntries(Array.from({ length: 600 }, (_, i) => [`lib/a/b/${i}.js`, ""]));
  const last = { "lib/z/z/z.js": `fetch("${RAW}/acme/tool/main/docs/a.md")` };
  expect(withCode("", { ...bulk, ...last })["docs/a.md"]).toBe("installed");
});

test("code is searched however many files come before it", () => {
  const crowd = Array.from({ length: 2000 }, (_, index) => [`lib/a/b/f${index}.js`, ""]);
  const status = statusOf({
    ...Object.fromEntries(crowd),
    "package.json": '{"name":"a","files":["lib"]}',
    "lib/z/z/last.js": 'fetch("https://raw.githubusercontent.com/example/sample/main/docs/step.sh");',
    "docs/step.sh": "",
    "docs/other.sh": "",
  });
  expect([status["docs/step.sh"], status["docs/other.sh"]]).toEqual(["installed", "outside"]);
});

test.each(["lib/a.js", "lib/z.js"])("deep data is searched when %s could fetch what it names", (code) => {
  const status = statusOf({
    "package.json": '{"name":"a","files":["lib"]}',
    [code]: "for (const step of steps) await fetch(step.from);",
    "lib/m/n/steps.json": `[{"from": "${RAW}/example/sample/main/docs/step.sh"}]`,
    "docs/step.sh": "",
    "docs/other.sh": "",
  });
  expect([status["docs/step.sh"], status["docs/other.sh"]]).toEqual(["installed", "outside"]);
});

test.each([
  ["go install github.com/acme/tool/docs@latest", "unknown"],
  ["go install github.com/acme/tool/v2/docs/...@v2.0.0", "unknown"],
  ['pip install "git+https://github.com/acme/tool.git@main#subdirectory=docs"', "unknown"],
  ["go install github.com/acme/other/docs@latest", "outside"],
])("an image that runs %s leaves the folder %s", (line, expected) => {
  const status = withCode("", { Dockerfile: `FROM a\nRUN ${line}` });
  expect([status["docs/a.md"], status["test/b.js"]]).toEqual([expected, "outside"]);
});

test.each(["gh:${owner}/${name}/docs/${kind}", "${repository}/docs"])("a scaffolder may download %s", (address) => {
  const status = withCode(`require("giget").downloadTemplate(\`${address}\`)`);
  expect([status["docs/a.md"], status["test/b.js"]]).toEqual(["unknown", "outside"]);
});
