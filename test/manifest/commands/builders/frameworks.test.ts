import { describe, test } from "vitest";
import { expectReached, type Files, json, project } from "../../routes/npm/project.js";

const building = (build: string, files: Files, fields = {}) =>
  project({ files: ["dist"], scripts: { build }, ...fields }, files);

describe("nest build", () => {
  const FILES = {
    "src/main.ts": "",
    "test/app.e2e-spec.ts": "",
    "tsconfig.json": json({ compilerOptions: { outDir: "dist" } }),
    "tsconfig.build.json": json({ extends: "./tsconfig.json", exclude: ["test"] }),
    "tools/plugin.js": "require('fs').readFileSync('AGENTS.md')",
    "webpack.config.js": "module.exports = (options) => ({ ...options, entry: './examples/demo.js' })",
  };
  test.each<[string, object, string]>([
    ["nest build", {}, ""],
    ["nest build -p tsconfig.json", {}, "test/app.e2e-spec.ts"],
    ["nest build", { compilerOptions: { tsConfigPath: "tsconfig.json" } }, "test/app.e2e-spec.ts"],
    ["nest build", { compilerOptions: { assets: ["../docs/*.md"] } }, "docs/guide.md"],
    ["nest build", { compilerOptions: { assets: [{ include: "../docs", outDir: "test" }] } }, "docs"],
    ["nest build", { compilerOptions: { plugins: [{ name: "./tools/plugin" }] } }, "AGENTS.md"],
    ["nest build --webpack", {}, "examples/demo.js"],
    [
      "nest build",
      { compilerOptions: { builder: { type: "swc", options: { filenames: ["examples"] } } } },
      "examples/demo.js",
    ],
    [
      "nest build a",
      { projects: { a: { sourceRoot: "docs/deep", compilerOptions: { assets: ["*.md"] } } } },
      "docs/deep/more.md",
    ],
    ["nest generate app", {}, "*"],
  ])("%s with %j", (line, config, expected) => {
    expectReached(building(line, { ...FILES, "nest-cli.json": json(config) }), expected);
  });
});

describe("oclif", () => {
  test.each([
    ["oclif manifest && oclif readme", "export const run = (path) => fs.readFileSync(choose(path))", ""],
    ["oclif manifest", "export const description = fs.readFileSync('docs/guide.md')", "docs/guide.md"],
    ["oclif pack tarballs", "", "*"],
  ])("%s with %s", (line, code, expected) => {
    const files = {
      "src/commands/get.ts": `import fs from 'fs'; ${code}`,
      "tsconfig.json": json({ include: ["src"] }),
    };
    expectReached(building(`tsc && ${line}`, files, { oclif: { commands: "./dist/commands" } }), expected);
  });
});

describe("typedoc", () => {
  test.each<[string, Files, string]>([
    ["typedoc --out docs src/index.ts", {}, ""],
    ["typedoc --json docs/deep", { "typedoc.json": json({ out: "docs", entryPoints: ["src/index.ts"] }) }, ""],
    ["typedoc examples/demo.js", {}, "examples/demo.js"],
    ["typedoc", { "src/index.ts": "/** {@includeCode ../examples/demo.js#start} */" }, "examples/demo.js"],
    ["typedoc", { "README.md": "See [the guide](docs/guide.md)." }, "docs/guide.md"],
    ["typedoc", { "tsconfig.json": json({ typedocOptions: { readme: "AGENTS.md" } }) }, "AGENTS.md"],
    [
      "typedoc",
      { "typedoc.json": json({ projectDocuments: ["docs/*.md"] }), "docs/guide.md": "{@include ./deep/more.md}" },
      "docs",
    ],
    [
      "typedoc",
      { "typedoc.json": json({ plugin: ["./plugin.js"] }), "plugin.js": "require('fs').readFileSync('AGENTS.md')" },
      "AGENTS.md",
    ],
  ])("%s with %j", (line, files, expected) =>
    expectReached(building(line, { "src/index.ts": "", ...files }, { files: [] }), expected),
  );
});

test.each([
  ["node dist/bin.js", ""],
  ["node dist/bin.js generate", "*"],
])("a bundler's hook that runs %s", (onSuccess, expected) => {
  const files = {
    "src/bin.ts": "import fs from 'fs'; fs.readdirSync(process.cwd(), { recursive: true })",
    "tsup.config.ts": `export default ${json({ entry: ["src/bin.ts"], onSuccess })}`,
  };
  expectReached(building("tsup", files, { bin: "dist/bin.js" }), expected);
});

test("a function that is too intricate to read for a call may use the paths that it is given", () => {
  const steps = Array.from({ length: 4000 }, () => "console.log(use(a, a.b, a.c));").join("\n");
  const files = { "build.js": "require('./lib.js').go('AGENTS.md')", "lib.js": `exports.go = (a) => { ${steps} }` };
  expectReached(building("node build.js", files), "AGENTS.md");
});

test.each([
  ["", "AGENTS.md"],
  ["require('fs');", "*"],
  ["exports.base = __dirname;", "*"],
])("a file that is too intricate to read, and starts with %j", (head, expected) => {
  const code = `const a = [${"'a',".repeat(400)}]; ${"use(...a);".repeat(600)} use('AGENTS.md')`;
  expectReached(building("node build.js", { "build.js": head + code }), expected);
});

test.each([
  [`let page = ''; ${Array.from({ length: 40 }, (_, n) => `page += 'line ${n} ';`).join("")} use(page)`, ""],
  [
    `let file = 'docs/'; ${Array.from({ length: 40 }, (_, n) => `file += use() + '${n}';`).join("")} fs.readFileSync(file)`,
    "docs",
  ],
  ["function Failure() {} Failure.from = (cause) => Object.create(cause)", ""],
])("text that grows, and functions that make objects: case %#", (code, expected) => {
  expectReached(building("node build.js", { "build.js": `const fs = require('fs'); ${code}` }), expected);
});
