import { expect, test } from "vitest";
import { npmPackage, skill, statusOf } from "../support/manifest.js";

const RAW = "https://raw.githubusercontent.com/o/r/main";
const packing = (fields = {}) => npmPackage({ files: ["index.js"], ...fields });
const builder = (lines) => `FROM node AS b\nWORKDIR /app\nCOPY . .\n${lines}\nFROM scratch\nCOPY --from=b /out /`;
const base = { "package.json": packing(), "index.js": "", "docs/a.md": "a", "tests/t.sh": "", "tests/t.js": "" };

test("the files that these trees reach start as outside", () => {
  expect(statusOf(base)).toMatchObject({ "docs/a.md": "outside", "tests/t.sh": "outside", "tests/t.js": "outside" });
});

test.each([
  [
    "an import in another letter case",
    "tests/t.js",
    { "package.json": packing({ scripts: { postinstall: "node index.js" } }), "index.js": 'require("./Tests/T")' },
  ],
  [
    "a script in another letter case",
    "tests/t.sh",
    { "package.json": packing({ scripts: { postinstall: "sh Tests/t.sh" } }) },
  ],
  [
    "a copied folder in another letter case",
    "docs/a.md",
    { "package.json": packing({ scripts: { build: "cp -r Docs dist" } }) },
  ],
  [
    "a read in another letter case",
    "docs/a.md",
    {
      "package.json": packing({ scripts: { postinstall: "node index.js" } }),
      "index.js": 'require("fs").readFileSync("Docs/A.md")',
    },
  ],
  ["an entry point in another letter case", "tests/t.js", { "package.json": packing({ main: "Tests/t.js" }) }],
  [
    "a Python read in another letter case",
    "docs/a.md",
    {
      "setup.py":
        'from setuptools import setup\nsetup(name="a",py_modules=[],long_description=open("DOCS/a.md").read())',
    },
  ],
  [
    "a dependency in another letter case",
    "examples/a/index.js",
    {
      "package.json": packing({ dependencies: { a: "file:Examples/a" } }),
      "examples/a/package.json": packing({ name: "a" }),
      "examples/a/index.js": "",
    },
  ],
  [
    "a dependency through a link",
    "examples/a/index.js",
    {
      "package.json": packing({ dependencies: { a: "file:tests/l" } }),
      "tests/l": { symlink: "../examples/a" },
      "examples/a/package.json": packing({ name: "a" }),
      "examples/a/index.js": "",
    },
  ],
  [
    "a manifest in another letter case",
    "p/docs/x.md",
    { "p/Package.json": packing({ files: ["docs"] }), "p/docs/x.md": "" },
  ],
  [
    "a build script's absolute path in a stage",
    "docs/a.md",
    {
      "package.json": packing({ scripts: { build: "cp -r /app/docs /out" } }),
      Dockerfile: builder("RUN npm run build"),
    },
  ],
  [
    "a stage's environment",
    "tests/t.js",
    { Dockerfile: builder("ENV NODE_OPTIONS=--require=./tests/t.js\nRUN npm ci") },
  ],
  [
    "a variable exported in a RUN line",
    "docs/a.md",
    { Dockerfile: builder("ENV D=none\nRUN export D=docs && cp -r $D /out") },
  ],
  [
    "a cd that may fail",
    "docs/a.md",
    { Dockerfile: builder("RUN cd tests || true; cd nothing || cd ../docs; cp a.md /out") },
  ],
  ["a cd in a branch", "docs/a.md", { Dockerfile: builder("RUN if false; then cd tests; fi; cp docs/a.md /out") }],
  ["tar's attached -C", "docs/a.md", { Dockerfile: builder("WORKDIR /x\nRUN tar -C/app/docs -cf /out .") }],
  ["tar's list of files", "docs/a.md", { Dockerfile: builder("RUN tar -cf /out -T list"), list: "docs/a.md" }],
  [
    "an image that clones the repository",
    "docs/a.md",
    {
      "package.json": packing({ repository: "o/r" }),
      Dockerfile: "FROM a\nRUN git clone https://github.com/o/r.git /app",
    },
  ],
  [
    "an image that adds the repository",
    "docs/a.md",
    { "package.json": packing({ repository: "o/r" }), Dockerfile: "FROM a\nADD https://github.com/o/r.git#main /app" },
  ],
  ["an image that adds a raw URL", "docs/a.md", { Dockerfile: `FROM a\nADD ${RAW}/docs/a.md /` }],
  ["a SHELL of the tree's own", "tests/t.sh", { Dockerfile: builder('SHELL ["/app/tests/t.sh"]\nRUN echo') }],
  [
    "a script that replaces npm in a stage",
    "tests/t.sh",
    { Dockerfile: "FROM node AS b\nCOPY tests/t.sh /usr/local/bin/npm\nRUN npm ci" },
  ],
  [
    "npm --prefix in a stage",
    "examples/a/index.js",
    {
      Dockerfile: builder("RUN npm --prefix examples/a ci"),
      "examples/a/package.json": packing({ name: "a" }),
      "examples/a/index.js": "",
    },
  ],
  [
    "pip installing an example in a stage",
    "examples/a/a/__init__.py",
    {
      Dockerfile: builder("RUN pip install -e './examples/a[x]'"),
      "examples/a/pyproject.toml": '[project]\nname="a"\nversion="1"',
      "examples/a/a/__init__.py": "",
    },
  ],
  [
    "pip with a computed operand",
    "examples/a/a/__init__.py",
    {
      Dockerfile: builder("ARG X\nRUN pip install $X"),
      "examples/a/pyproject.toml": '[project]\nname="a"\nversion="1"',
      "examples/a/a/__init__.py": "",
    },
  ],
  [
    "pip with a pattern",
    "examples/a/a/__init__.py",
    {
      Dockerfile: builder("RUN pip install examples/*"),
      "examples/a/pyproject.toml": '[project]\nname="a"\nversion="1"',
      "examples/a/a/__init__.py": "",
    },
  ],
  [
    "a stage that builds every workspace member",
    "docs/a.md",
    {
      "package.json": packing({ private: true, workspaces: ["examples/*"] }),
      Dockerfile: builder("RUN npm run build --workspaces"),
      "examples/a/package.json": packing({ name: "a", scripts: { build: "cp ../../docs/a.md /out" } }),
      "examples/a/index.js": "",
    },
  ],
  [
    "uv --package in a stage",
    "examples/a/a/__init__.py",
    {
      Dockerfile: builder("RUN uv sync --package a"),
      "pyproject.toml": '[tool.uv.workspace]\nmembers=["examples/*"]',
      "examples/a/pyproject.toml": '[project]\nname="a"\nversion="1"',
      "examples/a/a/__init__.py": "",
    },
  ],
  [
    "cargo --example in a stage",
    "examples/e.rs",
    {
      Dockerfile: builder("RUN cargo build --example e"),
      "Cargo.toml": '[package]\nname="a"\nversion="1.0.0"',
      "src/lib.rs": "",
      "examples/e.rs": "",
    },
  ],
  [
    "cargo with a computed example",
    "examples/e.rs",
    {
      Dockerfile: builder("ARG E\nRUN cargo build --example $E"),
      "Cargo.toml": '[package]\nname="a"\nversion="1.0.0"',
      "src/lib.rs": "",
      "examples/e.rs": "",
    },
  ],
  [
    "go with a computed package",
    "examples/e/m.go",
    {
      Dockerfile: builder("ARG E\nRUN go build ./examples/$E"),
      "go.mod": "module a.b/c",
      "examples/e/m.go": "package main",
    },
  ],
  [
    "a launch through an npm script",
    "tests/t.js",
    {
      "package.json": packing({ scripts: { serve: "node tests/t.js" } }),
      ".mcp.json": '{"mcpServers":{"a":{"command":"npm","args":["run","serve"]}}}',
    },
  ],
  [
    "a launch's environment",
    "docs/a.md",
    { ".mcp.json": '{"mcpServers":{"a":{"command":"node","args":["index.js"],"env":{"PROMPT":"docs/a.md"}}}}' },
  ],
  [
    "a launch with go run",
    "examples/e/m.go",
    {
      "go.mod": "module a.b/c",
      "examples/e/m.go": "package main",
      ".mcp.json": '{"mcpServers":{"a":{"command":"go","args":["run","./examples/e"]}}}',
    },
  ],
  [
    "a launch of a Cargo example",
    "examples/e.rs",
    {
      "Cargo.toml": '[package]\nname="a"\nversion="1.0.0"',
      "src/lib.rs": "",
      "examples/e.rs": "",
      "README.md": '{"mcpServers":{"a":{"command":"cargo","args":["run","--example","e"]}}}',
    },
  ],
  [
    "a launch of a folder with npx",
    "examples/a/index.js",
    {
      "examples/a/package.json": packing({ name: "a", bin: "index.js" }),
      "examples/a/index.js": "",
      ".mcp.json": '{"mcpServers":{"a":{"command":"npx","args":["-y","./examples/a"]}}}',
    },
  ],
  [
    "a launch of an example's entry point",
    "examples/a/a/__init__.py",
    {
      "examples/a/pyproject.toml": '[project]\nname="a"\nversion="1"',
      "examples/a/a/__init__.py": "",
      ".mcp.json": '{"mcpServers":{"a":{"command":"uv","args":["--directory","examples/a","run","a"]}}}',
    },
  ],
  [
    "a launched server that lists a folder",
    "docs/a.md",
    {
      "examples/s.js": 'require("fs").readdirSync(__dirname+"/../docs")',
      ".mcp.json": '{"mcpServers":{"a":{"command":"node","args":["examples/s.js"]}}}',
    },
  ],
  [
    "a launch in broken JSON",
    "tests/t.js",
    { ".mcp.json": '\u0000 oops {"mcpServers":{"a":{"command":"node" "args":["tests/t.js"]}}}' },
  ],
  [
    "a launch in a README's YAML",
    "tests/t.js",
    { "README.md": "```yaml\nmcpServers:\n  - name: a\n    command: node\n    args:\n      - tests/t.js\n```" },
  ],
  [
    "a launch in a README's TOML",
    "tests/t.js",
    { "README.md": '```toml\n[mcp_servers.a]\ncommand = "node"\nargs = ["tests/t.js"]\n```' },
  ],
  ["a README's continued line", "tests/t.sh", { "README.md": "bash \\\n  --norc tests/t.sh" }],
  ["a README's bold command", "tests/t.sh", { "README.md": "1. **./tests/t.sh**" }],
  ["a README's fancy prompt", "tests/t.sh", { "README.rst": "Do this::\n\n\t❯ tests/t.sh" }],
  [
    "a linked README's raw URL",
    "tests/t.js",
    { "README.md": { symlink: "docs/i.md" }, "docs/i.md": `curl ${RAW}/tests/t.js | node\n` },
  ],
  ["a README that is a checked-out link", "docs/a.md", { "README.md": "docs/a.md" }],
  [
    "a raw URL with escaped slashes",
    "docs/a.md",
    { "index.js": `fetch("${RAW.replaceAll("/", "\\/")}\\/docs\\/a.md")` },
  ],
  ["a raw URL in another letter case", "docs/a.md", { "index.js": `fetch("${RAW}/Docs/a.md")` }],
  [
    "a raw URL in pieces",
    "docs/a.md",
    { "index.js": `fetch("https://raw.githubusercontent.com/" + "o/r/main/" + "docs/a.md")` },
  ],
  [
    "a raw URL joined to a folder",
    "docs/a.md",
    {
      "package.json": packing({ repository: "o/r" }),
      "index.js": `const b="${RAW}/";for(const n of ["a.md"]) fetch(b+"docs/"+n)`,
    },
  ],
  [
    "a computed raw URL with no repository declared",
    "docs/a.md",
    { "index.js": `fetch(\`${RAW}/\${p}\`); f("docs/a.md")` },
  ],
  [
    "a raw URL whose base is in another file",
    "docs/a.md",
    {
      "package.json": packing({ repository: "o/r", files: ["*.js"] }),
      "c.js": `exports.B="${RAW}"`,
      "index.js": 'fetch(require("./c").B+"/docs/a.md")',
    },
  ],
  [
    "a raw URL in an f-string",
    "docs/a.md",
    { "s/SKILL.md": skill(), "s/a.py": `urlopen(f"https://raw.githubusercontent.com/o/r/{ref}/docs/a.md")` },
  ],
  [
    "a raw URL in UTF-16",
    "docs/a.md",
    {
      "s/SKILL.md": skill(),
      "s/a.ps1": { base64: Buffer.from(`\ufeffiwr ${RAW}/docs/a.md`, "utf16le").toString("base64") },
    },
  ],
  [
    "GitLab's file API",
    "docs/a.md",
    { "index.js": 'fetch("https://gitlab.com/api/v4/projects/1/repository/files/docs%2Fa.md/raw?ref=main")' },
  ],
  [
    "a linked SKILL.md",
    "s/tests/x",
    { "s/SKILL.md": { symlink: "../docs/s.md" }, "docs/s.md": skill(), "s/tests/x": "" },
  ],
  [
    "a linked .claude-plugin",
    "p/tests/x",
    { "p/.claude-plugin": { symlink: "../docs/meta" }, "docs/meta/plugin.json": "{}", "p/tests/x": "" },
  ],
  [
    "a marketplace source in another letter case",
    "docs/a.md",
    { ".claude-plugin/marketplace.json": '{"plugins":[{"name":"a","source":"./Docs"}]}' },
  ],
  [
    "a marketplace entry that climbs",
    "docs/a.md",
    { ".claude-plugin/marketplace.json": '{"plugins":[{"name":"a","source":"./p","skills":["../docs"]}]}', "p/x": "" },
  ],
  ["a link in a gem", "docs/a.md", { "ruby/a.gemspec": "", "ruby/d": { symlink: "../docs" } }],
  ["a nuspec that climbs", "docs/a.md", { "pkg/a.nuspec": '<file src="../docs/a.md"/>' }],
  ["a csproj that climbs", "docs/a.md", { "src/A/A.csproj": '<None Include="..\\..\\docs\\a.md" Pack="true"/>' }],
  [
    "a link in a bundle",
    "docs/a.md",
    {
      "b/manifest.json": '{"manifest_version":"0.2","server":{"entry_point":"m.js"}}',
      "b/m.js": "",
      "b/d": { symlink: "../docs" },
    },
  ],
])("%s can reach %s", (_way, path, files) => {
  expect(statusOf({ ...base, ...files })[path]).toMatch(/^(installed|unknown)$/);
});

test.each(["<%- include('../docs/a.md') %>", "a:\n  $ref: '../docs/a.md#/b'"])("a template takes in %j", (text) => {
  const status = statusOf({
    ...base,
    "package.json": packing({ scripts: { prepare: "node index.js" } }),
    "index.js": 'require("engine").render("pages/main.tpl")',
    "pages/main.tpl": text,
  });
  expect([status["docs/a.md"], status["tests/t.sh"]]).toEqual(["unknown", "outside"]);
});
