import { describe, test } from "vitest";
import { expectReached, type Files, json, project } from "../../../routes/npm/project.js";

const DEMO = "examples/demo.js";
const GUIDE = "docs/guide.md";
const IMPORTS_DEMO = "import '../examples/demo.js'";
const READS_GUIDE = "require('fs').readFileSync('docs/guide.md')";

type Case = [line: string, files: Files, expected: string, fields?: object];
const check = (...[build, files, expected, fields]: Case) =>
  expectReached(project({ scripts: { build }, ...fields }, files), expected);

describe("a bundler", () => {
  const vite = (source: string) => ({
    "vite.config.js": "export default { build: { lib: { entry: 'src/a.js' } } }",
    "src/a.js": source,
  });
  const webpack = (settings: object) => ({
    "webpack.config.js": `module.exports = ${json({ entry: "./src/a.js", ...settings })}`,
  });
  const rollup = (settings: string) => ({ "rollup.config.js": `export default { input: 'src/a.js', ${settings} }` });

  test.each<Case>([
    ["vite build --ssr src/server.js", { "src/server.js": IMPORTS_DEMO }, DEMO],
    ["vite build -m test", vite(IMPORTS_DEMO), DEMO],
    ["vite build", vite("import.meta.glob('./*.md', { base: '../docs' })"), GUIDE],
    [
      "vite build",
      {
        ...vite("import.meta.glob('@docs/*.md')"),
        "tsconfig.json": json({ compilerOptions: { paths: { "@docs/*": ["docs/*"] } } }),
      },
      GUIDE,
    ],
    ["vite build", { "vite.config.js": "export default { resolve: { alias: { x: '/examples/demo.js' } } }" }, DEMO],
    ["webpack", webpack({ resolve: { modules: ["."] } }), "*"],
    ["webpack", webpack({ resolve: { modules: ["node_modules"], fallback: { test: "./examples/demo.js" } } }), DEMO],
    [
      "webpack",
      {
        ...webpack({ extends: "./base.js" }),
        "base.js": `module.exports = { entry: './${DEMO}', extends: './base.js' }`,
      },
      DEMO,
    ],
    ["webpack", { ".webpack/webpack.config.js": `module.exports = { entry: './${DEMO}' }` }, DEMO],
    ["rollup -c", rollup(`output: [{ dir: 'docs', manualChunks: { test: ['./${DEMO}'] } }]`), DEMO],
    ["rollup -c", rollup(`plugins: [{ resolveId(id) { if (id === 'x') return './${DEMO}' } }]`), DEMO],
    ["rollup -c", rollup(`plugins: [{ load: () => "export * from './${DEMO}'" }]`), DEMO],
    ["node b.js", { "b.js": `exports.setup = (b) => b.onResolve({}, () => ({ path: __dirname + '/${DEMO}' }))` }, DEMO],
    ["esbuild --bundle --outfile=dist/a.js < src/a.js", { "src/a.js": `import './${DEMO}'` }, DEMO],
    ["esbuild src/a.js --bundle --resolve-extensions=.md", { "src/a.js": "import '../docs/guide'" }, GUIDE],
    ["parcel build", { "src/a.js": "import 'bundle-text:../docs/guide.md'" }, GUIDE],
    [
      "tsup",
      {
        "tsup.config.ts": "export default { entry: ['src/a.js'], tsconfig: 'settings/ts.json' }",
        "settings/ts.json": json({ compilerOptions: { paths: { x: [`../${DEMO}`] } } }),
      },
      DEMO,
    ],
    ["unbuild", {}, DEMO, { unbuild: { entries: ["examples/demo"] } }],
    ["babel src -d dist", { "src/a.js": "import raw from 'raw.macro'; raw('../docs/guide.md')" }, GUIDE],
    ["babel src -d dist", { "src/a.js": `// @preval\nmodule.exports = ${READS_GUIDE}` }, GUIDE],
    [
      "esbuild tools/gen.ts --outfile=tmp/index.js && node tmp/index.js",
      { "tools/gen.ts": READS_GUIDE, "src/index.ts": "" },
      GUIDE,
    ],
    ["esbuild tools/gen.ts --outdir=tmp && node tmp/gen.js", { "tools/gen.ts": READS_GUIDE }, GUIDE],
  ])("%s with %j", check);
});

describe("tsc", () => {
  test.each<[object, Files, string]>([
    [{ jsxImportSource: "../test/jsx" }, { "test/jsx/jsx-runtime.ts": "" }, "test/jsx/jsx-runtime.ts"],
    [{ allowJs: true }, { "src/a.js": `/** @type {import('../${DEMO}').T} */ let a` }, DEMO],
    [{ allowJs: true }, { "src/a.js": `/** @import { T } from '../${DEMO}' */` }, DEMO],
    [{ plugins: [{ transform: "./tools/t.js" }] }, { "tools/t.js": READS_GUIDE }, GUIDE],
    [
      { moduleSuffixes: [".mock", ""] },
      { "src/a.ts": "import '../test/x.js'", "test/x.mock.ts": "" },
      "test/x.mock.ts",
    ],
    [{}, { "src/a.ts": "import '../test/x.css'", "test/x.d.css.ts": "" }, "test/x.d.css.ts"],
  ])("with %j and %j", (compilerOptions, files, expected) => {
    check("tsc", { "tsconfig.json": json({ include: ["src"], compilerOptions }), ...files }, expected);
  });

  test("a script that is compiled and then run reads from its new place", () => {
    const files = {
      "tsconfig.json": json({ include: ["scripts"], compilerOptions: { outDir: "dist" } }),
      "scripts/gen.ts": `require('fs').readFileSync(__dirname + '/../../${GUIDE}')`,
    };
    check("tsc && node dist/scripts/gen.js", files, GUIDE);
  });
});

describe("a script", () => {
  const COPIES = "require('fs').cpSync(process.env.FROM, 'dist')";
  test.each<Case>([
    ["node --env-file=.env b.js", { ".env": "FROM=docs", "b.js": COPIES }, "docs"],
    ["dotenv -e prod.env -- node b.js", { "prod.env": 'FROM="docs"', "b.js": COPIES }, "docs"],
    ["node b.js", { ".env": "FROM=docs", "b.js": `require('dotenv/config'); ${COPIES}` }, "docs"],
    ["node b.js", { "b.js": COPIES.replace("FROM", "npm_package_config_from") }, "docs", { config: { from: "docs" } }],
    ["bun b.js", { "b.js": "", "bunfig.toml": "preload = ['./p.js']", "p.js": READS_GUIDE }, GUIDE],
    [
      "ts-node b.ts",
      { "b.ts": "", "tsconfig.json": json({ "ts-node": { require: ["./p.js"] } }), "p.js": READS_GUIDE },
      GUIDE,
    ],
    ["node --disable-warning X b.js", { "b.js": READS_GUIDE }, GUIDE],
    [
      "deno run -c deno.json b.ts",
      { "b.ts": "import 'demo'", "deno.json": json({ imports: { demo: `./${DEMO}` } }) },
      DEMO,
    ],
    [
      "deno task a",
      { "deno.json": json({ tasks: { a: { dependencies: ["a", "b"] }, b: `deno run -A ${DEMO}` } }) },
      DEMO,
    ],
    [`prettier ${GUIDE} > dist/a.md`, {}, GUIDE],
    [`diff -u /dev/null ${GUIDE} | tee dist/a.patch`, {}, GUIDE],
    ["prettier --check . && echo done > log", {}, ""],
    [`git mv ${GUIDE} dist`, {}, GUIDE],
    ["node b.js", { "b.js": "require('fs-readdir-recursive')('docs')" }, "docs"],
    ["node b.js", { "b.js": `require('fs-jetpack').read('${GUIDE}')` }, GUIDE],
    ["node b.mjs", { "b.mjs": `fetch(new URL('./${GUIDE}', import.meta.url)); fetch(base() + '/examples')` }, GUIDE],
    ["node b.js", { "b.js": "require('jiti')().import('./gen')", "gen.ts": READS_GUIDE }, GUIDE],
  ])("%s with %j", check);
});

describe("a script that publishes", () => {
  test.each<[string, Files, string]>([
    ["node stage.js && npm publish", { "stage.js": READS_GUIDE }, GUIDE],
    [`cp ${GUIDE} README.md && changeset publish`, {}, GUIDE],
    ["sh release.sh", { "release.sh": `cp ${GUIDE} README.md\nnpm publish` }, GUIDE],
    ["node release.js", { "release.js": `${READS_GUIDE}; spawnSync('npm', ['publish'])` }, GUIDE],
    ["vitest run && bumpp && npm publish", {}, ""],
    [`cp ${GUIDE} site && gh-pages -d site`, {}, ""],
  ])("%s", (ship, files, expected) => expectReached(project({ scripts: { ship } }, files), expected));
});
