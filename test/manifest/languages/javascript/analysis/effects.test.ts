import { describe, expect, test } from "vitest";
import { explain, statusOf } from "../../../../support/manifest.js";
import { expectReached, type Files, project } from "../../../routes/npm/project.js";

const HEAD = "const fs = require('node:fs'); const path = require('path'); const cp = require('child_process');\n";
const running = (code: string, files?: Files) =>
  project(
    { scripts: { postinstall: "node tools/run.js" } },
    { "tools/run.js": (code.includes("import ") ? "" : HEAD) + code, ...files },
  );

describe("code that runs during the install", () => {
  test.each<[string, string, Files?]>([
    ["// require('../examples/demo.js')\n/* fs.readFileSync('AGENTS.md') */", ""],
    [
      "console.log('see docs/guide.md'); if (process.env.NODE_ENV === 'test') throw new Error('AGENTS.md')",
      "AGENTS.md docs/guide.md",
    ],
    [
      "fs.writeFileSync('docs/guide.md', ''); fs.rmSync('test', { recursive: true }); fs.existsSync('AGENTS.md')",
      "AGENTS.md docs/guide.md",
    ],
    ["require('../examples/demo')", "examples/demo.js"],
    ["fs.writeFileSync('src/all.ts', 'export * from \"../examples/demo\"')", "examples/demo.js"],
    ["require('esbuild').build({ stdin: { contents: 'import \"./examples/demo.js\"' } })", "examples/demo.js"],
    ["require('tar').c({ cwd: 'docs' }, ['.'])", "docs"],
    ["require('archiver')('zip').directory('.', false)", "*"],
    ["require(path.join(__dirname, '..', 'examples', 'demo'))", "examples/demo.js"],
    ["require('../' + 'exam' + `ples/demo.js`)", "examples/demo.js"],
    ["require(`../examples/${process.platform}`)", "examples/demo.js"],
    ["require(whatever())", "*"],
    [
      "import { createRequire } from 'module'; const load = createRequire(import.meta.url); load('../examples/demo')",
      "examples/demo.js",
    ],
    ["import { readFile as get } from 'fs/promises'; await get(new URL('../AGENTS.md', import.meta.url))", "AGENTS.md"],
    [
      "import fs from 'fs'; const top = new URL('..', import.meta.url); fs.readFileSync(new URL('AGENTS.md', top))",
      "AGENTS.md",
    ],
    ["import fs from 'fs'; fs.readFileSync(`${import.meta.dirname}/../AGENTS.md`)", "AGENTS.md"],
    ["const root = path.resolve(__dirname, '..'); fs.readFileSync(path.join(root, 'AGENTS.md'))", "AGENTS.md"],
    ["const docs = path.join(process.cwd(), 'docs'); fs.readFileSync(docs + '/guide.md')", "docs/guide.md"],
    [
      "const at = (...p) => path.join(__dirname, '..', ...p); fs.readFileSync(at('docs', 'guide.md')); fs.rmSync(at('test'))",
      "docs/guide.md",
    ],
    ["const at = (p) => path.resolve(p); fs.readFileSync(at('AGENTS.md')); fs.rmSync(at('test'))", "AGENTS.md"],
    ["function show(f) { fs.readFileSync(f) } show('AGENTS.md')", "AGENTS.md"],
    ["for (const f of ['AGENTS.md', 'docs/guide.md']) fs.copyFileSync(f, 'test')", "AGENTS.md docs/guide.md"],
    ["['guide'].map((n) => `docs/${n}.md`).forEach((f) => fs.readFileSync(f))", "docs/guide.md"],
    ["for (const [from, to] of Object.entries({ 'AGENTS.md': 'test' })) fs.cpSync(from, to)", "AGENTS.md"],
    ["const list = []; list.push('AGENTS.md'); list.forEach((f) => fs.readFileSync(f))", "AGENTS.md"],
    ["let f = 'docs'; f += '/guide.md'; fs.readFileSync(f)", "docs"],
    ["const f = 'AGENTS.md'; { const f = 'test'; } fs.readFileSync(f)", "AGENTS.md"],
    ["fs.cpSync('docs', 'dist', { recursive: true })", "docs"],
    ["fs.readdirSync('docs/deep').forEach((n) => fs.readFileSync(path.join('docs/deep', n)))", "docs/deep/more.md"],
    [
      "function walk(d) { for (const e of fs.readdirSync(d)) { const p = path.join(d, e); e.isDirectory() ? walk(p) : fs.readFileSync(p) } } walk('docs')",
      "docs",
    ],
    [
      "const walk = (d) => fs.readdirSync(d).flatMap((e) => e.x ? walk(`${d}/${e.name}`) : `${d}/${e.name}`); walk('docs').map((f) => fs.readFileSync(f))",
      "docs",
    ],
    ["fs.readdirSync('docs').map((name) => name.length)", ""],
    ["fs.readdirSync('docs').map((name) => fs.readFileSync(`docs/${name}/more.md`))", "docs/deep/more.md"],
    ["for (const e of fs.readdirSync('docs', { withFileTypes: true })) use(e.parentPath)", "docs"],
    ["require('glob').sync('**/*.js', { ignore: ['test/**'] }).map((f) => fs.readFileSync(f))", "examples/demo.js"],
    ["require('globby').sync(['**/*.md', '!docs/**'])", "AGENTS.md"],
    ["require('globby').sync(['!docs/**', 'docs/*.md'])", "docs/guide.md"],
    ["use({ cwd: 'examples', src: ['**/*.js'] })", "examples/demo.js"],
    ["fs.readdirSync(path.join(__dirname, '..'), { recursive: true })", "*"],
    ["fs.readFileSync(fs.readFileSync('list', 'utf8').trim())", "*"],
    ["fs.readFileSync(Buffer.from('QUdFTlRTLm1k', 'base64').toString())", "*"],
    ["fs.readFileSync(path.join(require('os').homedir(), 'docs', name))", ""],
    ["fs.readFileSync(require('../list.json').pages[0])", "AGENTS.md", { "list.json": '{"pages":["AGENTS.md"]}' }],
    [
      "JSON.parse(fs.readFileSync('list.json')).forEach((f) => fs.readFileSync(f))",
      "AGENTS.md",
      { "list.json": '["AGENTS.md"]' },
    ],
    [
      "fs.readFileSync(require('./paths').guide)",
      "docs/guide.md",
      { "tools/paths.js": "const root = __dirname + '/..'; module.exports = { root, guide: root + '/docs/guide.md' }" },
    ],
    [
      "import { ROOT } from './paths.js'; import fs from 'fs'; fs.readFileSync(`${ROOT}/AGENTS.md`)",
      "AGENTS.md",
      { "tools/paths.js": "export const ROOT = process.cwd()" },
    ],
    [
      "import { read } from './io.js'; read('AGENTS.md')",
      "AGENTS.md",
      { "tools/io.js": "import fs from 'fs'; export const read = (f) => fs.readFileSync(f)" },
    ],
    [
      "const io = require('./io'); io.read('AGENTS.md')",
      "AGENTS.md",
      { "tools/io.js": "exports.read = (f) => require('fs').readFileSync(f)" },
    ],
    ["require('glob').sync('*.md', { cwd: 'docs' }).length", "docs/guide.md"],
    ["for (const f of require('fast-glob').sync(['docs/deep/*', '!test'])) fs.readFileSync(f)", "docs/deep/more.md"],
    ["process.chdir('docs'); fs.readFileSync('guide.md')", "docs/guide.md"],
    ["cp.execSync('cp guide.md x', { cwd: 'docs' })", "docs/guide.md"],
    ["cp.spawnSync(process.execPath, [path.join(__dirname, '../examples/demo.js')])", "examples/demo.js"],
    ["cp.fork('examples/demo.js')", "examples/demo.js"],
    ["require('util').promisify(cp.exec)(`cp AGENTS.md ${process.argv[2]}`)", "AGENTS.md"],
    ["cp.execSync('git rev-parse HEAD'); /a/.exec('some-tool')", ""],
    ["import { $ } from 'zx'; const f = 'AGENTS.md'; await $`cp ${f} dist`", "AGENTS.md"],
    ["require('shelljs').cp('-R', 'docs', 'dist')", "docs"],
    ["new (require('worker_threads').Worker)('./examples/demo.js')", "examples/demo.js"],
    ["require('some-library').render({ template: 'AGENTS.md', outDir: 'docs' })", "AGENTS.md"],
    ["require('some-library')(path.join(__dirname, '..'))", "*"],
    ["eval(fs.readFileSync('AGENTS.md', 'utf8'))", "*"],
    ["fs.writeFileSync('.npmignore', '')", "*"],
    ["const p = require('../package.json'); delete p.files; fs.writeFileSync('package.json', JSON.stringify(p))", "*"],
    ["const p = require('../package.json'); p.version = '2'; fs.writeFileSync('package.json', JSON.stringify(p))", ""],
    ["['AGENTS.md'].map(fs.readFileSync)", "AGENTS.md"],
    ["['../examples/demo'].forEach(require)", "examples/demo.js"],
    ["fs.readFileSync.call(fs, 'AGENTS.md')", "AGENTS.md"],
    ["process.mainModule.require('../examples/demo')", "examples/demo.js"],
    ["fs.readFileSync('src/guide.md'.replace('src', 'docs'))", "docs/guide.md"],
    ["fs.cpSync(require('util').parseArgs({ options: { x: { default: 'docs' } } }).values.x, 'dist')", "docs"],
    ["require('concat')(['AGENTS.md'], 'out')", "AGENTS.md"],
    [
      "class A { constructor() { this.page = 'AGENTS.md' } go(shell) { shell.exec('cp docs/guide.md x') } }",
      "AGENTS.md docs/guide.md",
    ],
    ["let o = { f: 'AGENTS.md' }; o = { ...o }; o = { ...o, ...o }; fs.readFileSync(o.f)", "AGENTS.md"],
    ["this is not ( JavaScript", "*"],
    ["if (process.env.CI) return; require('../examples/demo')", "examples/demo.js"],
  ])("%s", (code, expected, files) => expectReached(running(code, files), expected));

  test("a file that is surely read is installed, and one that may be is unknown", () => {
    const files = running("fs.readFileSync('AGENTS.md');\nfs.readFileSync(`docs/${x()}.md`)");
    expect(statusOf(files)).toMatchObject({ "AGENTS.md": "installed", "docs/guide.md": "unknown" });
    expect(explain(files, "docs/guide.md")).toEqual([
      "package.json:6 postinstall → tools/run.js:3 readFileSync (computed path docs/….md)",
    ]);
  });

  test.each(["[", "({a:", "a=>", "`${"])("nesting %s very deeply does not crash the parser", (opening) => {
    expectReached(running(opening.repeat(30_000)), "*");
  });

  test("a very long chain of valid code is read without recursion", () => {
    expectReached(running(`x = 1${"+1".repeat(20_000)}; require('../examples/demo')`), "examples/demo.js");
  });
});

test("a helper in another file is followed with each caller's arguments", () => {
  const helpers = {
    "tools/io.js": `import fs from 'fs'; import { execSync } from 'child_process';
      const load = (f) => fs.readFileSync(f);
      export const page = (name) => load('docs/' + name + '.md');
      export function run(line) { execSync(line) }`,
  };
  const using = (code: string) => running(`import { page, run } from './io.js'; ${code}`, helpers);
  expect(statusOf(using("page('guide')"))).toMatchObject({ "docs/guide.md": "installed", "AGENTS.md": "outside" });
  expect(statusOf(using("['deep/more'].forEach(page)"))["docs/deep/more.md"]).toBe("installed");
  expect(statusOf(using("run('cp AGENTS.md dist')"))).toMatchObject({
    "AGENTS.md": "installed",
    "test/a.test.js": "outside",
  });
  expectReached(using("run(pick())"), "*");
});
