import { expect, test } from "vitest";
import { manifestOf, npmPackage, pathsThatAre, statusOf } from "../../../support/manifest.js";

const rest = { "docs/a.md": "", "tests/t.txt": "" };
const node = {
  ...rest,
  "package.json": npmPackage({
    repository: "https://github.com/acme/sample",
    bin: "dist/index.js",
    files: ["dist"],
    scripts: { build: "tsc", start: "node dist/index.js", test: "cat tests/t.txt" },
  }),
  "tsconfig.json": '{"compilerOptions":{"outDir":"dist","rootDir":"src"},"include":["src"]}',
  "src/index.ts":
    'import fs from "node:fs"; import path from "node:path"; fs.readdirSync(path.join(__dirname, "..", "docs"));',
  "examples/e.js": "",
  Makefile: "install:\n\tinstall docs/a.md /usr/share\ntest:\n\tcat tests/t.txt",
};
const python = {
  ...rest,
  "pyproject.toml": '[project]\nname = "sample"\n[project.scripts]\nserve = "sample.server:main"',
  "src/sample/__init__.py": "",
  "src/sample/server.py":
    'from pathlib import Path\ndef main():\n    return (Path(__file__).parents[2] / "docs" / input()).read_text()',
};
const idsOf = (files) => manifestOf(files).installs.map(({ id }) => id);

test.each([
  ["npm start", node],
  ["Then run `pnpm build && pnpm start`.", node],
  ["npm link", node],
  ["npm install -g .", node],
  ["$ PORT=1 node dist/index.js", node],
  ["sudo make install PREFIX=/usr", node],
  ["pip install -e '.[all]'", python],
  ["git clone https://example.com/sample.git\ncd sample\nuv sync", python],
  ["uv run serve", python],
  ["python -m src.sample.server", python],
  ["uv --directory /path/to/sample run serve", python],
])("%j hands out the docs, in the clone alone", (readme, tree) => {
  const files = { ...tree, "README.md": readme };
  expect(statusOf(files)["docs/a.md"]).not.toBe("outside");
  expect(statusOf(files)["tests/t.txt"]).toBe("outside");
  expect(statusOf(files, { routes: ["npm", "python"] })["docs/a.md"]).toBe("outside");
});

test.each([
  "npm install sample",
  "npm test\nmake test",
  "node examples/e.js",
  "# Sample\n## Development\nnpm start",
  "git clone https://github.com/others/tool ~/.claude/skills/tool",
  "See [how to install](docs/a.md).",
])("%j is no install from a clone", (readme) => {
  expect(idsOf({ ...node, "README.md": readme })).toEqual(["npm:."]);
});

test.each([
  "[Getting started](./docs/first.md#top)",
  "[Guide](https://github.com/acme/sample/blob/main/docs/install.md)",
])("the guide behind %s counts", (readme) => {
  const files = { ...node, "README.md": readme, "docs/first.md": "npm start", "docs/install.md": "npm start" };
  expect(statusOf(files)["docs/a.md"]).not.toBe("outside");
});

test.each([
  "git clone --depth 1 https://github.com/acme/sample ~/.claude/skills/sample",
  "cd ~/.config/agent/plugins && git clone git@github.com:acme/sample.git",
  'ln -s "$(pwd)" ~/.codex/skills/sample',
  "git clone https://github.com/acme/sample.git\ncp -r sample/ ~/.claude/skills/",
])("%j installs the whole tree", (readme) => {
  expect(pathsThatAre("outside", { ...node, "README.md": readme }, { routes: ["clone"] })).toEqual([]);
  expect(statusOf({ ...node, "README.md": readme })["tests/t.txt"]).toBe("installed");
});

test("what people copy into their own folders is installed", () => {
  const files = {
    ...node,
    "README.md": "cp sample/agents/*.md sample/hook.txt ~/.claude/",
    "hook.txt": "",
    "agents/a.md": "",
  };
  expect(statusOf(files)).toMatchObject({
    "hook.txt": "installed",
    "agents/a.md": "installed",
    "docs/a.md": "outside",
  });
});

test.each([
  ["docker compose up -d", { "compose.yml": "services:\n  a:\n    volumes: ['./docs:/docs:ro', 'tests:/data']" }],
  ["docker compose -f ops/a.yml up", { "ops/a.yml": "configs:\n  a:\n    file: ../docs/a.md" }],
  ["docker run -v $PWD/docs/a.md:/a.md sample", {}],
  ["kubectl apply -k github.com/acme/sample/ops?ref=main", { "ops/kustomization.yaml": "resources: [../docs]" }],
  ["<pre><code>cd sample\nmake install</code></pre>", {}],
  ["mise run setup", { "mise.toml": "[tasks]\nsetup = 'cp docs/a.md ~'\ntest = 'cat tests/t.txt'" }],
  ["streamlit run tools/ui.py", { "tools/ui.py": 'open("docs/a.md")' }],
  ["bin/setup", { "bin/setup": '#!/usr/bin/env python3\nopen("docs/a.md")' }],
  ["node serve.js --prompt docs/a.md", { "serve.js": "" }],
  ["cat docs/a.md >> ~/.claude/CLAUDE.md", {}],
])("%j reaches a file of the clone", (readme, more) => {
  const status = statusOf({ ...node, ...more, "README.md": readme }, { routes: ["clone"] });
  expect(status["docs/a.md"]).not.toBe("outside");
  expect(status["tests/t.txt"]).toBe("outside");
});

test("a copy of an example's code or settings counts, and a form for .env does not", () => {
  const readme = "cp examples/e.js config.js\ncp examples/.env.sample .env\ncp docs/a.md prompt.md";
  expect(statusOf({ ...node, "README.md": readme })["docs/a.md"]).toBe("installed");
  const status = statusOf({ ...node, "examples/.env.sample": "", "README.md": readme });
  expect([status["examples/e.js"], status["examples/.env.sample"]]).toEqual(["installed", "outside"]);
});

test("an example without an extension is still run by hand", () => {
  expect(idsOf({ ...node, "examples/demo": "#!/usr/bin/env node", "README.md": "./examples/demo" })).toEqual(["npm:."]);
});

test("a page that only tells how to generate code anew offers no clone", () => {
  const scripts = { "generate:api": "node generate.js", serve: "node generate.js" };
  const files = { ...rest, "package.json": npmPackage({ files: [], scripts }), "generate.js": "" };
  expect(idsOf({ ...files, "README.md": "npm run generate:api" })).toEqual(["npm:."]);
  expect(idsOf({ ...files, "README.md": "npm run generate:api\nnpm run serve" })).toContain("clone:.");
});
