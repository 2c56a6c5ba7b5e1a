import { describe, expect, test } from "vitest";
import { skill, statusOf } from "../../support/manifest.js";

const project = (name, more = "", backend = "hatchling.build") =>
  `[build-system]\nbuild-backend = "${backend}"\n[project]\nname = "${name}"\n${more}`;
const CRATE = '[package]\nname = "a"\n';
const base = {
  "pyproject.toml": project("a"),
  "src/a/__init__.py": "",
  "go.mod": "module github.com/o/a\n",
  "Cargo.toml": `${CRATE}include = ["src"]`,
  "src/main.rs": "",
  "docs/a.json": "",
  "docs/install.py": "",
  "examples/s/SKILL.md": skill(),
  "examples/srv.rs": "",
  "examples/srv/main.go": "package main",
  "examples/x/pyproject.toml": project("x"),
  "examples/x/x/__init__.py": "",
  "tests/wheels/y.whl": "",
};
const X = "examples/x/x/__init__.py";
const SIDE_FILES = Object.keys(base).filter((path) => /^(docs|examples|tests)\//.test(path));
const reached = (more) => {
  const status = statusOf({ ...base, ...more });
  return SIDE_FILES.filter((path) => status[path] !== "outside");
};
const builder = (lines, source = "/out") =>
  `FROM python AS b\nWORKDIR /app\nCOPY . .\n${lines}\nFROM scratch\nCOPY --from=b ${source} /`;

test("the files that these trees reach start as outside", () => {
  expect(reached({})).toEqual([]);
});

describe("a README", () => {
  test.each([
    ["cp -r examples/s ~/.claude/skills/", "examples/s/SKILL.md"],
    ["ln -s $(pwd)/examples/s .claude/skills/s", "examples/s/SKILL.md"],
    ["sudo install -m 644 a/docs/*.json \\\n  /etc/a/", "docs/a.json"],
    ["npx skills add https://github.com/o/a/tree/main/examples/s", "examples/s/SKILL.md"],
    ["go install github.com/o/a/examples/srv@latest", "examples/srv/main.go"],
    ["cargo install --path . --example srv", "examples/srv.rs"],
    ["pip install 'git+https://github.com/o/a#subdirectory=examples/x'", X],
    ["pip install -r requirements.txt", X],
    ["python3 docs/install.py", "docs/install.py"],
  ])("installs with %j", (line, path) => {
    expect(reached({ "README.md": `# A\n## Install\n${line}`, "requirements.txt": "./examples/x" })).toContain(path);
  });

  test.each([
    "cp docs/a.json .env",
    "pip install -e examples/x",
    "pip install docs tests",
    "go run ./examples/srv",
    "## Development\ncp -r examples/s ~/.claude/skills",
  ])("installs nothing with %j", (line) => {
    expect(reached({ "README.md": `# A\n${line}` })).toEqual([]);
  });
});

test.each([
  ['[tool.uv]\nfind-links = ["tests/wheels"]', "tests/wheels/y.whl"],
  ['[[tool.uv.index]]\nurl = "tests/wheels"\nformat = "flat"', "tests/wheels/y.whl"],
  ['[tool.uv]\noverride-dependencies = ["x"]', X],
  ['[tool.hatch.metadata.hooks.requirements_txt]\nfiles = ["r.txt"]', X],
  ['[tool.hatch.build.targets.sdist.sources]\ndocs = "src/a/docs"', "docs/a.json"],
])("a Python project with %j", (settings, path) => {
  expect(reached({ "pyproject.toml": project("a", settings), "r.txt": "x>=1" })).toContain(path);
});

describe("a builder stage", () => {
  const groups = project("a", '[dependency-groups]\ndev = ["x"]\n[tool.poetry.group.t.dependencies]\ny = "1"');

  test.each([
    ["RUN uv sync", X],
    ["RUN uv sync --no-dev --group dev", X],
    ["RUN pip install -t /out -r r.txt", X],
    ["RUN pip install -t /out -f tests/wheels y", "tests/wheels/y.whl"],
    ["RUN curl -o /out file:///app/docs/a.json", "docs/a.json"],
    ["RUN uv build -o /out", "docs/a.json"],
  ])("takes more with %s", (line, path) => {
    const more = { "pyproject.toml": groups, "r.txt": "x @ ./examples/x" };
    expect(reached({ ...more, Dockerfile: builder(line) })).toContain(path);
  });

  test.each([
    ["RUN uv sync --no-dev", "/app/.venv"],
    ["RUN uv build --wheel", "/app/dist"],
    ["RUN python -m build", "/app/dist/*.whl"],
    ["RUN poetry build", "/app/.venv"],
  ])("takes no more with %s and a copy of %s", (line, source) => {
    expect(reached({ "pyproject.toml": groups, Dockerfile: builder(line, source) })).toEqual([]);
  });

  test.each([
    ["compose.yaml", "services:\n  a:\n    build:\n      args: {WHAT: ./examples/srv}"],
    ["README.md", "docker build --build-arg WHAT=./examples/srv ."],
    ["docker-bake.hcl", 'target "a" {\n  args = {\n    WHAT = "./examples/srv"\n  }\n}'],
  ])("is given a build argument by %s", (file, text) => {
    const Dockerfile = builder("ARG WHAT=.\nRUN go build -o /out $WHAT");
    expect(reached({ Dockerfile })).toEqual([]);
    expect(reached({ Dockerfile, [file]: text })).toEqual(["examples/srv/main.go"]);
  });
});

describe("the repository's other addresses", () => {
  const fetching = (url) => ({ "README.md": "Run ./get.sh", "get.sh": `curl -L ${url} -o /tmp/a` });

  test.each([
    ["https://o.github.io/a/a.json", ["docs/a.json"]],
    ["https://other.github.io/thing/a.json", []],
    ["https://github.com/o/a/archive/refs/heads/main.tar.gz", SIDE_FILES],
    ["https://codeload.github.com/o/a/tar.gz/main", SIDE_FILES],
    ["https://github.com/other/thing/archive/main.zip", []],
  ])("an install script fetches %s", (url, paths) => {
    expect(reached(fetching(url))).toEqual(paths);
  });

  test("a README that only offers the archive installs nothing", () => {
    expect(reached({ "README.md": "[Source](https://github.com/o/a/archive/main.zip)" })).toEqual([]);
  });
});

test.each([
  [{ name: "a", skills: ["extra/"] }, SIDE_FILES],
  [{ name: "a", $schema: "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json" }, SIDE_FILES],
  [{ name: "A panel", id: "a-panel", type: "panel" }, []],
])("a plugin.json at the root with %j", (manifest, paths) => {
  expect(reached({ "plugin.json": JSON.stringify(manifest) })).toEqual(paths);
});

test("a bundle reaches above its manifest by its entry point, or by an ignore file there", () => {
  const bundle = (entry_point) => ({ "b/manifest.json": JSON.stringify({ server: { entry_point } }) });
  expect(reached(bundle("../docs/install.py"))).toEqual(["docs/install.py"]);
  expect(reached({ ...bundle("src/a/__init__.py"), ".mcpbignore": "docs\nexamples" })).toEqual(["tests/wheels/y.whl"]);
});

test("a crate's system package takes the assets that it names", () => {
  const manifest = `${base["Cargo.toml"]}\n[package.metadata.deb]\nassets = [["docs/a.json", "etc/a/", "644"]]`;
  expect(reached({ "Cargo.toml": manifest })).toEqual(["docs/a.json"]);
});
