import { describe, expect, test } from "vitest";
import { manifestOf, npmPackage, pathsThatAre, skill } from "../../support/manifest.js";

const REPOSITORY = { repository: "https://github.com/acme/sample", homepage: "https://sample.example" };
const BASE = { "package.json": npmPackage(REPOSITORY) };
const DEMO = { "examples/demo/package.json": npmPackage({ name: "@acme/demo" }), "examples/demo/cli.js": "" };
const installsOf = (files) => manifestOf({ ...BASE, ...files }).installs;
const idsOf = (files) => installsOf(files).map(({ id }) => id);
const server = (registryType, identifier) => ({
  "server.json": JSON.stringify({ packages: [{ registryType, identifier }] }),
});
const launch = (command, ...args) => JSON.stringify({ mcpServers: { demo: { command, args } } });
const workflow = (step) => ({ ".github/workflows/a.yml": JSON.stringify({ jobs: { a: { steps: [step] } } }) });

describe("a package below examples is an install when it is offered", () => {
  test.each([
    ["server.json", server("npm", "@acme/demo")],
    ["README.md", { "README.md": "Run `npx -y @acme/demo@latest`." }],
    ["README.md", { "README.md": launch("node", "/path/to/sample/examples/demo/cli.js") }],
    [".mcp.json", { ".mcp.json": launch("npx", "@acme/demo") }],
    [
      ".claude-plugin/marketplace.json",
      {
        ".claude-plugin/marketplace.json": JSON.stringify({
          plugins: [{ source: { source: "npm", package: "@acme/demo" } }],
        }),
      },
    ],
    [".github/workflows/a.yml", workflow({ run: "npm publish", "working-directory": "examples/demo" })],
  ])("by %s", (file, files) => {
    expect(installsOf({ ...DEMO, ...files })[0]).toMatchObject({ id: "npm:examples/demo", offeredBy: [{ file }] });
  });

  test.each([
    ["its own README", { "examples/demo/README.md": "npx @acme/demo" }],
    ["a section for maintainers", { "README.md": "# a\n## Testing\nnpx @acme/demo" }],
    ["an argument of another program", { "README.md": "npx other @acme/demo" }],
    ["publishing every member", workflow({ run: "pnpm -r publish" })],
  ])("but not by %s", (_, files) => {
    expect(idsOf({ ...DEMO, ...files })).toEqual(["npm:."]);
  });

  test("nor is a fixture that borrows a name", () => {
    const files = { "test/a/package.json": npmPackage(), "test/b/package.json": npmPackage({ name: "react" }) };
    expect(idsOf({ ...files, "README.md": "npm i sample react" })).toEqual(["npm:."]);
  });
});

test.each([
  ["npm:.", "npm install -g sample", {}],
  ["python:.", "uvx --from 'My_Sample[cli]>=1' run", { "pyproject.toml": '[project]\nname = "my-sample"' }],
  [
    "python:.",
    "pip install git+https://github.com/acme/sample.git@main",
    { "pyproject.toml": '[project]\nname = "x"' },
  ],
  ["cargo:.", "cargo install --locked tool", { "Cargo.toml": '[package]\nname = "tool"' }],
  ["go:.", "go install x.dev/m/cmd/m@latest", { "go.mod": "module x.dev/m", "m.go": "package m" }],
  ["docker:.", "docker run -i -e KEY ghcr.io/acme/sample:1", { Dockerfile: "FROM a" }],
  ["plugin:.", "gemini extensions install https://github.com/acme/sample", { "gemini-extension.json": "{}" }],
  ["skill:docs/s", "npx skills add acme/sample", { "docs/s/SKILL.md": skill() }],
])("%s has the README's command %j", (id, command, files) => {
  expect(installsOf({ ...files, "README.md": `# a\n\n$ ${command} # note` })[0]).toMatchObject({
    id,
    command,
    offeredBy: [{ file: "README.md", line: 3 }],
  });
});

test("a skill installer takes the skills that it is asked for, of this repository", () => {
  const skills = { "docs/a/SKILL.md": skill("a"), "docs/b/SKILL.md": skill("b") };
  expect(idsOf({ ...skills, "README.md": "npx skills add acme/sample --skill b" })).toEqual(["skill:docs/b", "npm:."]);
  expect(idsOf({ ...skills, "README.md": "npx skills add other/tools" })).toEqual(["npm:."]);
});

test("server.json's installs come first, then the offered ones, and all count", () => {
  const files = { Dockerfile: "FROM a", "s/SKILL.md": skill(), "README.md": "npx skills add acme/sample" };
  expect(installsOf({ ...files, ...server("oci", "ghcr.io/acme/sample:1") })).toMatchObject([
    { id: "docker:.", name: "ghcr.io/acme/sample", chosen: true },
    { id: "skill:s", chosen: true },
    { id: "npm:.", offeredBy: [], chosen: true },
  ]);
});

test("a listed image may be built from the record's folder", () => {
  const files = { ...BASE, "docker/Dockerfile": "FROM a\nCOPY . /app", "test/a.js": "" };
  expect(pathsThatAre("outside", files)).toContain("test/a.js");
  expect(pathsThatAre("outside", { ...files, ...server("oci", "acme/sample") })).toEqual([]);
});

test("a workflow ties a name to an image, unless two share it", () => {
  const images = { Dockerfile: "FROM a", "b/Dockerfile": "FROM b" };
  const namesFor = (second) =>
    installsOf({
      ...images,
      ...workflow({ run: `docker build --push -t acme/a:1 .; docker build --push -t ${second} b` }),
    })
      .filter(({ route }) => route === "docker")
      .map(({ name }) => name);
  expect(namesFor("acme/b")).toEqual(["acme/a", "acme/b"]);
  expect(namesFor("acme/a:slim")).toEqual([undefined, undefined]);
});

test("a plugin.yaml's folder is cloned whole", () => {
  const files = { ...BASE, "p/plugin.yaml": "name: p", "p/test/a.py": "", "q/plugin.yaml": "kind: Other" };
  expect(pathsThatAre("outside", files)).toEqual(["q/plugin.yaml"]);
});

describe("what installed code downloads of the project", () => {
  const SIDE = {
    "docs/guide.md": "",
    "docs/llms.txt": "",
    "examples/a/x.js": "",
    "examples/b/x.js": "",
    "test/a.js": "",
  };
  const keptBy = (code) =>
    pathsThatAre("unknown", { "package.json": npmPackage({ ...REPOSITORY, files: ["a.js"] }), "a.js": code, ...SIDE });

  test.each([
    ['require("giget").downloadTemplate(`gh:acme/sample/examples/${name}`)', ["examples/a/x.js", "examples/b/x.js"]],
    ['const degit = require("degit");\nconst from = "acme/sample/examples/a#main";', ["examples/a/x.js"]],
    ['require("degit")("other/templates/examples")', []],
    ['execSync("git clone https://github.com/acme/sample.git")', Object.keys(SIDE)],
    ['fetch("https://codeload.github.com/acme/sample/tar.gz/main").then(tar.x)', Object.keys(SIDE)],
    ['const index = "https://sample.example/llms.txt"', ["docs/llms.txt"]],
    ['fetch("https://acme.github.io/sample/guide/")', ["docs/guide.md"]],
    ["fetch(`https://sample.example/${page}.md`)", ["docs/guide.md", "docs/llms.txt"]],
    ['const SITE = "https://sample.example";\nfetch(`${SITE}/guide.md`)', ["docs/guide.md"]],
    ['// See https://sample.example/guide\nthrow Error("see https://sample.example/guide")', []],
    ['fetch("https://other.example/llms.txt")', []],
  ])("%s", (code, kept) => {
    expect(keptBy(code)).toEqual(kept);
  });
});
