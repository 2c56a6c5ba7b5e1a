import { describe, expect, test } from "vitest";
import { statusOf } from "../../../support/manifest.js";
import { expectReached, type Files, json, project } from "../../routes/npm/project.js";

const building = (build: string, files: Files = {}, fields = {}) =>
  project({ files: ["dist"], scripts: { build }, ...fields }, files);
const DEMO = "import '../examples/demo.js'";

describe("a bundled source", () => {
  test.each<[string, string, Files?, object?]>([
    ["export * from '../examples/demo'", "examples/demo.js"],
    ["import type { T } from '../test/types.js'", "test/types.ts", { "test/types.ts": "" }],
    ["type T = import('../test/types').T", "test/types.d.ts", { "test/types.d.ts": "" }],
    ["import demo = require('../examples/demo')", "examples/demo.js"],
    ['/// <reference path="../test/env.d.ts" />', "test/env.d.ts", { "test/env.d.ts": "" }],
    ["import text from '../AGENTS.md?raw'", "AGENTS.md"],
    ["require('raw-loader!../AGENTS.md')", "AGENTS.md"],
    ["import '../Examples/Demo'", "examples/demo.js"],
    ["import(`../docs/deep/${name}.md`)", "docs/deep/more.md"],
    ["import(name); require('fs').readFileSync('AGENTS.md')", ""],
    ["import.meta.glob(['../docs/*.md', '!../test/*'])", "docs/guide.md"],
    ["require.context('../docs')", "docs"],
    ["new URL('../AGENTS.md', import.meta.url); new URL('..', import.meta.url)", "AGENTS.md"],
    ["// import '../examples/demo.js'\nconst s = \"import '../AGENTS.md'\"", ""],
    [
      "import './a.css'",
      "docs/guide.md test/b.css",
      { "src/a.css": "@import '../test/b.css'; /* x */", "test/b.css": "a { b: url(../docs/guide.md) }" },
    ],
    ["import './a.vue'", "examples/demo.js", { "src/a.vue": "<script>import d from '../examples/demo'</script>" }],
    [
      "import { m } from './m.js' with { type: 'macro' }",
      "AGENTS.md",
      { "src/m.js": "require('fs').readFileSync('AGENTS.md')" },
    ],
    ["import '#x/demo'", "examples/demo.js", {}, { imports: { "#x/*": { node: "./examples/*.js" } } }],
    ["import 'sample/demo'", "examples/demo.js", {}, { exports: { "./demo": "./examples/demo.js" } }],
    ["import 'fs'", "examples/demo.js", {}, { browser: { fs: "./examples/demo.js" } }],
    [
      "import '@x/demo'",
      "examples/demo.js",
      { "tsconfig.json": json({ compilerOptions: { paths: { "@x/*": ["./examples/*"] } } }) },
    ],
    ["import 'demo'", "examples/demo.js", { "tsconfig.json": json({ compilerOptions: { baseUrl: "examples" } }) }],
    [
      "import 'helper'",
      "test/helper/src/index.ts",
      { "test/helper/package.json": json({ name: "helper", main: "dist/index.js" }), "test/helper/src/index.ts": "" },
      { workspaces: ["test/*"], devDependencies: { helper: "*" } },
    ],
  ])("%s", (code, expected, files, fields) => {
    expectReached(
      building("esbuild src/index.ts --bundle --outdir=dist", { "src/index.ts": code, ...files }, fields),
      expected,
    );
  });
});

describe("bundlers", () => {
  const entry = "export default { entry: { test: 'examples/demo.js' }, outDir: 'docs', external: ['test'] }";
  test.each<[string, string, Files?, object?]>([
    [
      "esbuild src/a.js --inject:./examples/demo.js --outfile=dist/a.js --external:test",
      "examples/demo.js",
      { "src/a.js": "" },
    ],
    ["bun build examples/demo.js --outdir dist", "examples/demo.js"],
    ["tsup", "examples/demo.js", { "tsup.config.ts": entry }],
    ["tsup", "examples/demo.js", {}, { tsup: { entry: ["examples/demo.js"] } }],
    ["tsdown", "examples/demo.js", { "src/index.ts": DEMO }],
    ["tsdown --config tools/x.mts", "examples/demo.js", { "tools/x.mts": entry }],
    ["tsup --onSuccess 'cp AGENTS.md dist'", "AGENTS.md"],
    ["tsup", "AGENTS.md", { "tsup.config.js": "export default { onSuccess: 'cp AGENTS.md dist' }" }],
    [
      "rollup -c",
      "docs examples/demo.js",
      {
        "rollup.config.js":
          "import copy from 'rollup-plugin-copy'; const one = (input) => ({ input, plugins: [copy({ targets: [{ src: 'docs', dest: 'test' }] })] }); export default [one('examples/demo.js')]",
      },
    ],
    ["rollup -c", "*", { "rollup.config.js": "export default { input: pick() }" }],
    [
      "webpack --mode production",
      "examples/demo.js",
      { "webpack.config.js": "module.exports = () => ({ context: __dirname + '/examples', entry: './demo' })" },
    ],
    [
      "vite build",
      "examples/demo.js",
      {
        "index.html": '<script src="/examples/demo.js"></script>',
        "vite.config.js": "export default { test: { include: ['test/**'] } }",
      },
    ],
    [
      "vite build",
      "docs",
      { "vite.config.js": "import { defineConfig } from 'vite'; export default defineConfig({ publicDir: 'docs' })" },
    ],
    [
      "node b.mjs",
      "examples/demo.js",
      {
        "b.mjs":
          "import * as esbuild from 'esbuild'; await esbuild.build({ entryPoints: ['examples/demo.js'], outdir: 'docs' })",
      },
    ],
    ["babel test -d dist --ignore '**/*.test.js'", "test/b.js", { "test/b.js": "", "test/c.md": "" }],
    ["browserify -d examples/demo.js -o dist/a.js", "examples/demo.js"],
    [
      "babel src -d dist",
      "AGENTS.md test/plugin.js",
      { ".babelrc": '{"plugins":["./test/plugin"]}', "test/plugin.js": "require('fs').readFileSync('AGENTS.md')" },
    ],
    [
      "webpack",
      "AGENTS.md test/l/index.js",
      {
        "webpack.config.js": "module.exports = { module: { rules: [{ loader: 'l' }] } }",
        "test/l/index.js": "require('fs').readFileSync('AGENTS.md')",
        "test/l/package.json": '{"name":"l"}',
      },
      { devDependencies: { l: "file:test/l" } },
    ],
    ["swc docs -d dist --copy-files", "docs"],
    [
      "ncc build src/a.js -o dist",
      "AGENTS.md",
      { "src/a.js": "require('fs').readFileSync(__dirname + '/../AGENTS.md')" },
    ],
    [
      "zshy",
      "",
      { "src/index.ts": "require('fs').readFileSync(pick())", "tsconfig.json": '{"include":["src"]}' },
      { zshy: { exports: "./src/index.ts" } },
    ],
    ["unbuild", "examples/demo.js", { "src/cli.ts": DEMO }],
    [
      "esbuild src/gen.ts --outdir=dist && node dist/gen.js",
      "AGENTS.md",
      { "src/gen.ts": "require('fs').readFileSync('AGENTS.md')" },
    ],
  ])("%s", (line, expected, files, fields) => expectReached(building(line, files, fields), expected));

  test("an entry is installed, not merely unknown", () => {
    expect(statusOf(building("tsup", { "tsup.config.ts": entry }))["examples/demo.js"]).toBe("installed");
  });
});

describe("tsc", () => {
  const sources = { "src/a.ts": "", "test/b.ts": "", "examples/c.tsx": "", "docs/.hidden/d.ts": "" };
  const config = (fields: object, options = {}) => json({ compilerOptions: { outDir: "dist", ...options }, ...fields });
  test.each<[string, string, Files]>([
    ["tsc", "examples/c.tsx test/b.ts", { "tsconfig.json": config({}) }],
    ["tsc", "examples/c.tsx", { "tsconfig.json": config({ exclude: ["**/test"] }) }],
    ["tsc", "test/b.ts", { "tsconfig.json": config({ files: ["test/b.ts"], exclude: ["test"] }) }],
    ["tsc", "test/a.test.js test/b.ts", { "tsconfig.json": config({ include: ["t*/**/*"] }, { allowJs: true }) }],
    ["tsc", "test/a.test.js test/b.ts", { "tsconfig.json": config({ extends: "@elsewhere/base", include: ["test"] }) }],
    [
      "tsc",
      "test/b.ts",
      {
        "tsconfig.json": config({ extends: ["./x/one", "./x/two.json"] }),
        "x/one.json": '{"include":["../examples"]}',
        "x/two.json": '{"include":["${configDir}/test"]}',
      },
    ],
    ["tsc", "", { "tsconfig.json": config({ extends: "./tsconfig.json", include: ["src"] }) }],
    [
      "tsc -b",
      "test/b.ts test/tsconfig.json",
      { "tsconfig.json": config({ files: [], references: [{ path: "./test" }] }), "test/tsconfig.json": "{}" },
    ],
    ["tsc test/b.ts --outDir dist", "test/b.ts", { "tsconfig.json": config({}) }],
    ["tsc --noEmit && cp src/a.ts dist", "", { "tsconfig.json": config({}) }],
    ["tsc --noEmit false", "test/b.ts", { "tsconfig.json": config({ include: ["test"] }, { noEmit: true }) }],
    ["tsc", "*", { "tsconfig.json": "{ broken" }],
    ["tsc", "*", { "tsconfig.json": config({ include: ["src"] }, { outDir: "elsewhere" }) }],
  ])("%s %#", (line, expected, files) => expectReached(building(line, { ...sources, ...files }), expected));
});

test.each<[string, Files, string]>([
  ["tsup", { "tsup.config.ts": "export default { entry: ['docs/**', '!docs/deep/**'] }" }, "docs/guide.md"],
  ["tsup", { "tsup.config.ts": "export default { entry: ['!docs/deep/**', 'docs/**'] }" }, "docs"],
  ["webpack", { "webpack.config.js": "module.exports = { resolve: { modules: ['examples'] } }" }, "examples/demo.js"],
  [
    "rollup -c",
    {
      "rollup.config.js": "import ts from '@rollup/plugin-typescript'; ts({ tsconfig: './tsconfig.lib.json' })",
      "tsconfig.json": json({ include: ["src"] }),
      "tsconfig.lib.json": json({ include: ["test"] }),
      "test/a.ts": "",
    },
    "test/a.ts",
  ],
  [
    "tsc",
    {
      "tsconfig.json": json({ compilerOptions: { outDir: "dist", rootDirs: ["src", "test"] }, include: ["src"] }),
      "src/a.ts": "import './b'",
      "test/b.ts": "",
    },
    "test/b.ts",
  ],
])("%s with %j", (build, files, expected) => expectReached(building(build, files), expected));

test("tsup's publicDir: true means public/", () => {
  const withSetting = (publicDir: boolean) =>
    statusOf(building("tsup", { "tsup.config.ts": `export default { publicDir: ${publicDir} }`, "public/a.md": "" }));
  expect([true, false].map((setting) => withSetting(setting)["public/a.md"])).toEqual(["installed", "outside"]);
});

test("a bundled sibling that is no target brings in what its own build reads", () => {
  const sibling = json({ name: "kit", main: "dist/a.js", scripts: { build: "cp ../../AGENTS.md dist/a.js" } });
  const files = { "src/a.js": "import 'kit'", "test/kit/package.json": sibling };
  const status = statusOf(building("esbuild src/a.js --bundle --outdir=dist", files, { workspaces: ["test/kit"] }));
  expect(status).toMatchObject({ "AGENTS.md": "unknown", "docs/guide.md": "outside" });
});
