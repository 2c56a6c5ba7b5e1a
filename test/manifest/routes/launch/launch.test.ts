import { expect, test } from "vitest";
import { manifestOf, npmPackage, pathsThatAre, statusOf } from "../../../support/manifest.js";

const base = {
  "package.json": npmPackage(),
  "examples/server.js": 'require("../test/tools.js");',
  "examples/other.js": "",
  "test/tools.js": "",
  "docs/a.md": "",
};
const config = (command, args?, more = {}) =>
  JSON.stringify({ mcpServers: { s: { env: {}, command, args, ...more } } });
const STARTED = { "examples/server.js": "installed", "test/tools.js": "installed", "examples/other.js": "outside" };

test.each([
  config("node", ["examples/server.js"]),
  config("node examples/server.js"),
  config("node", ["/absolute/path/to/clone/examples/server.js"]),
  config("node", ["C:\\clone\\examples\\server.js"]),
  config("node", ["${workspaceFolder}/examples/server"]),
  config("node", ["<clone>/examples/server.js"]),
  config("node", ["server.js"], { cwd: "/path/to/clone/examples" }),
  config("npx", ["-y", "tsx", "examples/server.js"]),
  config("npx", ["tsx", "examples/server"]),
  config("wsl", ["bash", "-c", "cd examples && node server.js"]),
  config("sh", ["-c", "cd examples && node server.js"]),
  config("/path/to/clone/examples/server.js"),
])("%s", (text) => {
  expect(statusOf({ ...base, ".mcp.json": text })).toMatchObject(STARTED);
  expect(statusOf({ ...base, "README.md": `It's easy:\n\n\`\`\`json\n${text}\n\`\`\`` })).toMatchObject(STARTED);
});

test.each([
  [
    "README.md",
    '```\n"mcpServers": {\n  // yours\n  ...\n  "s": { "command": "node", "args": ["examples/server.js",] },\n```',
  ],
  ["README.md", "    claude mcp add s -e A=1 -- node /path/to/examples/server.js"],
  ["README.md", "    claude mcp add s node /path/to/examples/server.js"],
  ["README.md", "    claude mcp add s \\\n  -- node examples/server.js"],
  ["README.md", 'Add to `mcpServers`:\n```\n"s": { "command": "node", "args": ["examples/server.js"] }\n```'],
  [
    "smithery.yaml",
    "startCommand:\n  commandFunction: |-\n    (c) => ({ command: 'node', args: ['examples/server.js'] })",
  ],
  [
    "server.json",
    JSON.stringify({ packages: [{ runtimeHint: "node", runtimeArguments: [{ value: "examples/server.js" }] }] }),
  ],
])("%s: %j", (name, text) => {
  expect(statusOf({ ...base, [name]: text })).toMatchObject(STARTED);
});

test("uv's --directory and python -m are followed", () => {
  const files = {
    ...base,
    "examples/app/main.py": "import util",
    "examples/app/util.py": "",
    ".mcp.json": config("uv", ["--directory", "/path/to/clone/examples/app", "run", "python", "-m", "main"]),
  };
  expect(statusOf(files)).toMatchObject({ "examples/app/util.py": "installed", "docs/a.md": "outside" });
});

test("an example that must be built first is unknown", () => {
  const files = {
    ...base,
    "examples/app/src/a.ts": "",
    ".mcp.json": config("node", ["/clone/examples/app/dist/a.js"]),
  };
  expect(pathsThatAre("unknown", files)).toEqual(["examples/app/src/a.ts"]);
});

test("a running server's literal paths count, and the paths that its user gives it do not", () => {
  const server = 'const fs = require("fs"); fs.readFileSync("docs/a.md"); exports.read = (p) => fs.readFileSync(p);';
  const files = { ...base, "examples/server.js": server, ".mcp.json": config("node", ["examples/server.js"]) };
  expect(statusOf(files)).toMatchObject({ "docs/a.md": "installed", "test/tools.js": "outside" });
});

test("a server that cannot be parsed may refer to whatever it names", () => {
  const files = {
    ...base,
    "examples/server.js": 'require((("../test/tools.js"',
    ".mcp.json": config("node", ["examples/server.js"]),
  };
  expect(statusOf(files)["test/tools.js"]).toBe("unknown");
});

test.each([
  [".mcp.json", config("npx", ["-y", "@scope/files", ".", "/Users/me/docs"])],
  [".mcp.json", config("cmd", ["/c", "npx", "sample"])],
  [".mcp.json", config("sample-server", ["--root", "."])],
  [".mcp.json", config("docker", ["run", "-i", "sample"])],
  ["docs/README.md", config("node", ["examples/server.js"])],
  ["examples/.mcp.json", config("node", ["server.js"])],
  ["examples/a/.mcp.json", config("node", ["../server.js"])],
])("%s with %s starts nothing of a target", (name, text) => {
  expect(statusOf({ ...base, [name]: text })).toMatchObject({
    "examples/server.js": "outside",
    "docs/a.md": "outside",
  });
});

test("it makes no target, and stays when the caller narrows the targets", () => {
  const files = { ...base, ".mcp.json": config("node", ["examples/server.js"]) };
  const { "package.json": manifest, ...bare } = files;
  expect(manifestOf(bare).targets).toEqual([]);
  expect(pathsThatAre("outside", bare)).toEqual([]);
  expect(statusOf({ ...bare, "p/package.json": manifest }, { targets: ["p"] })).toMatchObject(STARTED);
});

test("a README counts wherever it is installed", () => {
  const files = { ...base, "lib/README.md": config("node", ["examples/server.js"]) };
  const packed = { ...files, "package.json": npmPackage({ files: ["lib"] }) };
  expect(statusOf(files)["examples/server.js"]).toBe("outside");
  expect(statusOf(packed)).toMatchObject(STARTED);
  expect(statusOf(packed, { routes: ["npm"] })["examples/server.js"]).toBe("outside");
});

test("a module is found on PYTHONPATH", () => {
  const launch = config("python", ["-m", "main"], { env: { PYTHONPATH: "/path/to/clone/examples" } });
  const status = statusOf({ ...base, "examples/main.py": "", ".mcp.json": launch });
  expect(status).toMatchObject({ "examples/main.py": "installed", "examples/other.js": "outside" });
});

test("a folder that Smithery's environment names may be read", () => {
  const code = "(c) => ({ command: 'node', args: ['examples/server.js'], env: { PAGES: 'docs' } })";
  const status = statusOf({ ...base, "smithery.yaml": `startCommand:\n  commandFunction: |-\n    ${code}` });
  expect(status).toMatchObject({ ...STARTED, "docs/a.md": "unknown", "examples/other.js": "outside" });
});

test("a configuration that cannot be parsed makes its folder unknown", () => {
  expect(pathsThatAre("outside", { ...base, ".mcp.json": "{ command: 'node' }" })).toEqual([]);
});

test.each([
  ['os.getenv("PLUGIN")', {}, "outside"],
  ['os.getenv("PLUGIN")', { PLUGIN: "examples.plugin" }, "unknown"],
  ['os.getenv("PLUGIN", "examples.plugin")', {}, "installed"],
  ["choose()", {}, "unknown"],
])("a Python server imports %s, given %j", (name, env, expected) => {
  const status = statusOf({
    "go.mod": "module a.b/c",
    ".mcp.json": JSON.stringify({ mcpServers: { a: { command: "python", args: ["main.py"], env } } }),
    "main.py": `import importlib, os\nimportlib.import_module(${name})`,
    "examples/plugin.py": "",
  });
  expect(status["examples/plugin.py"]).toBe(expected);
});
