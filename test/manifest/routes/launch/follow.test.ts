import { describe, test } from "vitest";
import { expectReached, type Files, json, project } from "../npm/project.js";

const launching = (argv: string, files: Files, fields = {}) => {
  const [command, ...args] = argv.split(" ");
  return project(fields, { ".mcp.json": json({ mcpServers: { s: { command, args } } }), ...files });
};
const NODE = "const fs = require('fs'); const path = require('path'); const root = path.join(__dirname, '..');\n";

describe("a launched server", () => {
  test.each([
    ["fs.readdirSync(root)", "*"],
    ["tool((name) => fs.readFileSync(path.join(root, name)))", "*"],
    ["exports.read = (name) => fs.readFileSync(path.resolve(root, name))", "*"],
    ["tool((name) => fs.readFileSync(new URL(`../${name}`, import.meta.url)))", "*"],
    ["tool((name) => import(path.join(root, name)))", "*"],
    ["tool((name) => require('glob').sync(name, { cwd: root }))", "*"],
    ["require('express').static(root)", "*"],
    ["class Files { constructor() { this.base = root; } }", "*"],
    ["process.chdir(root); fs.readdirSync('.')", "*"],
    ["tool((name) => fs.readFileSync(path.join(root, 'docs', name)))", "docs"],
    ["fs.readFileSync(path.join(root, 'package.json')); console.log(root)", ""],
    ["tool((name) => fs.readFileSync(path.join(process.cwd(), name)))", ""],
    ["tool((name) => fs.readdirSync(path.resolve(name))); fs.readdirSync('.')", ""],
    ["require(path.join(root, 'server', 'user-files.js'))", ""],
  ])("in JavaScript: %s", (code, expected) => {
    const files = { "server/main.js": NODE + code, "server/user-files.js": "require('fs').readdirSync(process.cwd())" };
    expectReached(launching("node server/main.js", files), expected);
  });

  test.each([
    ["list(ROOT.rglob('*'))", "*"],
    ["os.walk(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))", "*"],
    ["@mcp.tool()\ndef read(name):\n    return (ROOT / name).read_text()", "*"],
    ["@mcp.tool()\ndef read(name):\n    return (ROOT / 'docs' / name).read_text()", "docs"],
    ["(ROOT / 'AGENTS.md').read_text(); sys.path.insert(0, str(ROOT))", "AGENTS.md"],
    ["@mcp.tool()\ndef read(name):\n    return (Path.cwd() / name).read_text(), os.listdir('.'), open(name)", ""],
  ])("in Python: %s", (code, expected) => {
    const head = "import os, sys, mcp\nfrom pathlib import Path\nROOT = Path(__file__).resolve().parent.parent\n";
    expectReached(launching("python server/main.py", { "server/main.py": head + code }), expected);
  });

  test.each([
    ['cat "$ROOT/$(choose)"', "*"],
    ['cat "$(dirname "$(realpath "$0")")/../$(choose)"', "*"],
    ['cd "$ROOT"; cat "$(choose)"', "*"],
  ])("in a shell: %s", (code, expected) => {
    const script = `ROOT="$(cd "$(dirname "$0")/.." && pwd)"\n${code}`;
    expectReached(launching("sh server/main.sh", { "server/main.sh": script }), expected);
  });
});

describe("a launched server that is built first", () => {
  const reads = (path: string) => `import fs from 'fs'; fs.readdirSync(new URL('${path}', import.meta.url))`;

  test("finds its files from the bundle's folder", () => {
    const files = { "src/index.ts": "import './tools/help.js'", "src/tools/help.ts": reads("../docs") };
    expectReached(launching("node dist/index.js", files, { scripts: { build: "tsup" } }), "docs");
  });

  test("finds its files from the compiler's output folder", () => {
    const tsconfig = json({ include: ["src"], compilerOptions: { rootDir: ".", outDir: "dist" } });
    const files = { "src/index.ts": reads("../../docs"), "tsconfig.json": tsconfig };
    expectReached(launching("node dist/src/index.js", files, { scripts: { build: "tsc" } }), "docs");
  });

  test("may be named unlike its entry point", () => {
    const scripts = { build: "esbuild src/main.ts --bundle --outfile=dist/server.js" };
    const files = { "src/main.ts": reads("../docs"), "src/main.test.ts": reads("../test") };
    expectReached(launching("node dist/server.js", files, { scripts }), "docs");
  });
});

describe("a launch command finds the built server", () => {
  const FILES = {
    "tsconfig.json": json({ include: ["src"], compilerOptions: { outDir: "build" } }),
    "src/index.ts": "require('fs').readFileSync(__dirname + '/../docs/guide.md')",
  };
  const FIELDS = { main: "build/index.js", bin: { sample: "build/index.js" }, scripts: { build: "tsc" } };

  test.each([
    "node /path/to/clone/build/index.js",
    "node C:\\clone\\build\\index.js",
    "/path/to/clone/build/index.js",
    "node /path/to/clone",
    "node .",
    "npx -y /path/to/clone",
  ])("%s", (argv) => expectReached(launching(argv, FILES, FIELDS), "docs/guide.md"));
});

test("a folder of the clone in a server's environment may be read", () => {
  const server = { command: "node", args: ["main.js"], env: { PAGES: "/path/to/clone/docs", MODE: "production" } };
  expectReached(project({}, { "main.js": "", ".mcp.json": json({ mcpServers: { server } }) }), "docs");
});

test("a server that is too intricate to read may reach anything", () => {
  const code = `require("fs"); const a = [${"'a',".repeat(400)}]; ${"use(...a);".repeat(600)}`;
  expectReached(launching("node main.mjs", { "main.mjs": code }), "*");
});
