import { readdirSync, readFileSync } from "node:fs";

export function fixtures(area) {
  const folder = new URL(`../../${area}/fixtures/`, import.meta.url);
  return readdirSync(folder)
    .sort()
    .map((file) => ({ file, ...JSON.parse(readFileSync(new URL(file, folder), "utf8")) }));
}

const json = JSON.stringify;
export const npm = (fields) => json({ name: "app", version: "1.0.0", files: ["src"], ...fields });
export const building = (build) => ({ "package.json": npm({ scripts: { prepare: build } }) });
export const CRATE = '[package]\nname = "app"\nversion = "1.0.0"\nedition = "2021"\n';
export const GO_MODULE = "module example.com/app\n\ngo 1.22\n";
export const MCPB = json({ manifest_version: "0.2", name: "app", server: { type: "node", entry_point: "a.js" } });
export const pyproject = (backend, rest) =>
  `[build-system]\nrequires = []\nbuild-backend = "${backend}"\n[project]\nname = "app"\nversion = "1"\n${rest}`;
const python = (backend, rest, more) => ({
  "pyproject.toml": pyproject(backend, rest),
  "app/__init__.py": "",
  ...more,
});

/** Settings that the fixtures do not have. */
export const PROJECTS = {
  npm: [
    {
      "package.json": npm({
        workspaces: { packages: ["p/*", "!p/b"] },
        bin: { app: "a.js" },
        exports: { ".": { import: "./a.js" }, "./*": ["./docs/*"] },
        imports: { "#a/*": "./src/*.ts" },
        dependencies: { a: "workspace:*" },
        overrides: { b: { c: "file:test" } },
        pnpm: { patchedDependencies: { b: "docs/a.md" } },
        scripts: { build: "turbo run build && tsc -b && nx run a:build && lerna run build" },
      }),
      "pnpm-workspace.yaml": "packages:\n  - &a p/*\n  - *a\noverrides: { b: 'link:docs' }\n",
      "turbo.json": json({ tasks: { build: { dependsOn: ["^build", "a#gen"] } } }),
      "lerna.json": json({ packages: ["p/*"] }),
      "p/a/project.json": json({ name: "a", targets: { build: { options: { command: "cat ../../docs/a.md" } } } }),
      "p/a/package.json": npm({ name: "a", scripts: { build: "cat ../../docs/*" } }),
      "tsconfig.json": json({
        extends: ["./tsconfig"],
        include: ["src/**/*"],
        references: [{ path: "p/a" }],
        compilerOptions: { baseUrl: ".", outDir: "dist", paths: { "@/*": ["docs/*"] } },
      }),
      "src/a.ts": '/// <reference path="../a.js" />\nimport "#a/a"; import "@/a.md";\n',
    },
    {
      ...building("just build && vite build"),
      justfile: 'dir := "docs"\n\nbuild a="b": gen\n  cat {{dir}}/a.md\n\ngen:\n  #!/bin/sh\n  cd test\n',
      "binding.gyp":
        "{ 'targets': [{ 'sources': ['a.c', '<!@(ls docs)'], 'actions': [{ 'action': ['sh', 'a.sh'] }] }] }",
      "index.html": '<script type="module" src="/a.js"></script><link href="a.css">',
      "a.css": '@import "docs/a.md"; a { background: url(test/a.py) }',
      ".npmrc": "node-options=--require ./a.js\nscript-shell=./a.sh\n",
      ".yarnrc.yml": "yarnPath: a.js\nplugins:\n  - path: docs/a.md\n",
    },
  ],
  python: [
    python(
      "poetry.core.masonry.api",
      '[tool.poetry]\npackages = [{ include = "app", from = "." }]\ninclude = [{ path = "docs/*", format = ["wheel"] }]\nexclude = ["**/a"]\n[tool.poetry.dependencies]\na = { path = "test" }\n',
    ),
    python("maturin", '[tool.maturin]\npython-source = "."\ninclude = ["docs/**"]\n', { "Cargo.toml": CRATE }),
    python(
      "hatchling.build",
      'dependencies = ["a @ {root:uri}/test"]\n[tool.uv.sources]\na = { path = "test" }\n[tool.uv.workspace]\nmembers = ["*"]\n[tool.hatch.build.targets.wheel]\ninclude = ["app", "!a"]\nsources = ["app"]\nforce-include = { docs = "a" }\n',
      { "requirements.txt": "-e ./test[a]\n-r requirements.txt\n" },
    ),
    python("setuptools.build_meta", "", {
      "setup.cfg":
        "[metadata]\nname = app\nversion = attr: app.v\nlong_description = file: %(name)s.md\n[options]\npackages = find:\n[options.package_data]\n* =\n  *.md\n",
      "MANIFEST.in": "graft docs\nprune test\nrecursive-include app *.md\nglobal-exclude *.py[co]\n",
    }),
  ],
  cargo: [
    {
      "Cargo.toml": `${CRATE}include = ["src", "!a"]\nreadme.workspace = true\n[workspace]\nmembers = ["p/*"]\npackage = { readme = "docs/a.md" }\ndependencies = { a = { path = "p/a" } }\n[target.'cfg(unix)'.dependencies]\na.workspace = true\n[[bin]]\nname = "a"\npath = "src/main.rs"\n`,
      ".cargo/config.toml":
        'paths = ["test"]\n[build]\nrustc-wrapper = "a.sh"\nrustflags = ["-L", "docs"]\n[env]\nA = { value = "docs", relative = true }\n',
      "p/a/Cargo.toml": CRATE,
      "src/main.rs": "fn main() {}\n",
    },
  ],
  go: [
    {
      "go.mod": `${GO_MODULE}require a v1.0.0\nreplace (\n\ta v1.0.0 => "./test" // a\n)\nignore ./docs\n`,
      "main.go": 'package main\nimport "a"\n',
      "test/go.mod": "module a\n",
      "vendor/modules.txt": "# a v1.0.0 => ./test\n## explicit\na\n",
    },
  ],
  plugin: [
    {
      ".claude-plugin/marketplace.json": json({
        metadata: { pluginRoot: "." },
        plugins: [{ name: "a", source: "./p", skills: ["./docs"] }],
      }),
      "p/.claude-plugin/plugin.json": json({
        name: "a",
        hooks: "../a.sh",
        mcpServers: { a: { command: "${CLAUDE_PLUGIN_ROOT}/../a.sh" } },
      }),
    },
  ],
  launch: [
    {
      ".mcp.json": json({
        mcpServers: { a: { command: "uv", args: ["--directory", "test", "run", "a.py"], env: { A: "docs" } } },
      }),
      "server.json": json({ packages: [{ runtimeHint: "node", packageArguments: [{ value: "a.js" }] }] }),
    },
    {
      "smithery.yaml":
        "build:\n  dockerfile: docs/a.md\nstartCommand:\n  type: stdio\n  commandFunction: |-\n    (c) => ({ command: 'node', args: ['a.js'] })\n",
    },
  ],
};

/** Lies in every fuzzed tree, for patterns and scripts to name. */
export const SURROUNDINGS = {
  "docs/a.md": "",
  "test/a.py": "",
  link: { symlink: "docs" },
  loop: { symlink: "loop" },
};
