import { describe, expect, test } from "vitest";
import { explain } from "../../support/manifest.js";
import { expectReached, type Files, json, project } from "../routes/npm/project.js";

const BUNDLE = "esbuild src/index.js --bundle --outdir=dist";
const FILES = {
  "src/index.js": "import './flags.js'",
  "variants/prod/flags.js": "import '../examples/demo.js'",
  "variants/prod/flags.js.in": "import '../examples/demo.js'",
  "variants/prod/gen.js": "require('fs').readFileSync(__dirname + '/../AGENTS.md')",
  "variants/prod/gen.sh": 'cat "$(dirname "$0")/../AGENTS.md"',
  "variants/prod/main.js": "require('./gen')",
  "variants/prod/rollup.js": "export default { input: 'examples/demo.js' }",
};
const building = (build: string, files: Files = {}) => project({ scripts: { build } }, { ...FILES, ...files });
const inNode = (code: string) => building("node build.js", { "build.js": `const fs = require('fs'); ${code}` });

describe("a copied source imports from where it lands", () => {
  test.each([
    "cp variants/prod/flags.js src/flags.js",
    "cp variants/prod/flags.js src",
    "mv variants/prod/flags.js.in src/flags.js",
    "cp -r variants/prod/. src",
    "cp -r variants/prod .",
    "rsync -a variants/prod/ src",
    "copyfiles -u 2 'variants/**/flags.js' src",
    "cp variants/prod/flags.js tmp/a/b/x.js && mv tmp/a/b/x.js src/flags.js",
    "cp variants/prod/flags.js /tmp/x.js && cp /tmp/x.js src/flags.js",
    "sed s/a/b/ variants/prod/flags.js.in > src/flags.js",
    "envsubst < variants/prod/flags.js.in | tee src/flags.js",
    "{ echo; cat variants/prod/flags.js; } > src/flags.js",
    "echo \"import '../examples/demo.js'\" > src/flags.js",
  ])("%s", (line) => expectReached(building(`${line} && ${BUNDLE}`), "examples/demo.js"));

  test.each([
    "fs.copyFileSync('variants/prod/flags.js', 'src/flags.js')",
    "fs.cpSync('variants/prod', 'src', { recursive: true })",
    "for (const name of fs.readdirSync('variants/prod')) fs.renameSync(`variants/prod/${name}`, `src/${name}`)",
    "fs.writeFileSync('src/flags.js', fs.readFileSync('variants/prod/flags.js.in', 'utf8').replace(/a/, 'b'))",
  ])("%s", (code) => expectReached(inNode(code), "examples/demo.js"));

  test("the evidence names the copy", () => {
    const [line] = explain(building("cp variants/prod/flags.js src"), "examples/demo.js") ?? [];
    expect(line).toContain("is copied to src/flags.js");
  });

  test("a linked one imports from where it lies", () => {
    const files = { "variants/flags.js": "import '../examples/demo.js'" };
    expectReached(building(`ln -s ../../variants/flags.js src/a/flags.js && ${BUNDLE}`, files), "examples/demo.js");
  });
});

describe("a copied script is run where it lands", () => {
  test.each([
    ["cp variants/prod/gen.js tmp/ && node tmp/gen.js", "AGENTS.md"],
    ["cp variants/prod/gen.js src/index.js && node src/index.js", "AGENTS.md"],
    ["cp variants/prod/gen.js variants/prod/main.js tmp && node tmp/main.js", "AGENTS.md"],
    ["cp variants/prod/gen.sh tmp/ && sh tmp/gen.sh", "AGENTS.md"],
    ["cp variants/prod/gen.sh tmp/ && . tmp/gen.sh", "AGENTS.md"],
    ["cp variants/prod/rollup.js rollup.config.mjs && rollup -c", "examples/demo.js"],
    ["cp variants/prod/gen.js dist/", ""],
  ])("%s", (line, expected) => expectReached(building(line), expected));

  test("outside the tree", () => {
    const files = { "tools/gen.js": "require('fs').readFileSync('AGENTS.md')" };
    expectReached(building("cp tools/gen.js /tmp && node /tmp/gen.js", files), "AGENTS.md");
  });

  test("when the copy is found after its use", () => {
    expectReached(
      inNode("const go = () => require('./tmp/gen'); fs.cpSync('variants/prod/gen.js', 'tmp/gen.js'); go()"),
      "AGENTS.md",
    );
  });

  test("a tsconfig that replaces the usual one counts", () => {
    const files = {
      "tsconfig.json": json({ include: ["src"] }),
      "tsconfig.prod.json": json({ include: ["src", "test"] }),
      "test/a.ts": "",
    };
    expectReached(building("cp tsconfig.prod.json tsconfig.json && tsc", files), "test/a.ts");
  });

  test("copies that go round in a circle end", () => {
    expectReached(building("cp -r src a; cp -r a b; cp -r b a/b; cp -r a src; cp -r a a/a"), "");
  });
});
