import { describe, expect, test } from "vitest";
import { explain, manifestOf, npmPackage, statusOf } from "../../support/manifest.js";

const BUILD = { build: "mkdir -p dist && cp src/a.js dist/", test: "node test/a.js" };
const COPY = "cp -r docs dist/docs";
const COPY_IN_CODE = 'require("fs").cpSync("docs", "dist/docs")';
const SIDE = { "docs/a.md": "a", "examples/a.js": "", "test/a.js": "" };
const npm = (scripts = {}, fields = {}) => ({
  "package.json": npmPackage({ files: ["dist"], scripts: { ...BUILD, ...scripts }, ...fields }),
  "src/a.js": "",
  ...SIDE,
});
const job = (steps, rest = {}) => ({ ...rest, steps: steps.map((run) => (typeof run === "string" ? { run } : run)) });
const jobs = (all) => ({ ".github/workflows/release.yml": JSON.stringify({ jobs: all }, null, 1) });
const workflow = (...steps) => jobs({ release: job(steps) });
/** The docs, examples and tests that are not proved outside. */
const kept = (files, options = {}) => {
  const status = statusOf(files, options);
  return Object.keys(SIDE).filter((path) => status[path] !== "outside");
};

describe("what runs before the packer counts", () => {
  test.each([
    ["a workflow", workflow("npm ci", "npm test", "npm run build", COPY, "npm publish")],
    ["a publishing action", workflow(COPY, { uses: "JS-DevTools/npm-publish@v3" })],
    ["a variable", jobs({ a: job(["cp -r ${{ env.FROM }} dist", "pnpm publish"], { env: { FROM: "docs" } }) })],
    ["a working folder", workflow({ run: "cp a.md ../dist", "working-directory": "docs" }, "npm publish")],
    ["an unknown tool", workflow("frobnicate --input docs", "yarn npm publish")],
    ["an unknown action", workflow({ uses: "acme/render@v1", with: { from: "docs" } }, "npm publish")],
    ["PowerShell", workflow("if ($x) { Copy-Item docs dist }", "npm publish")],
    ["a staged folder", workflow("mkdir /tmp/s; cp -r package.json docs /tmp/s", "cd /tmp/s && npm publish")],
    [
      "a local action",
      {
        ...workflow({ uses: "./.github/stage" }, "npm publish"),
        ".github/stage/action.yml": `runs:\n  steps:\n    - run: ${COPY}`,
      },
    ],
    [
      "an earlier job",
      jobs({
        build: job([COPY, { uses: "actions/upload-artifact@v4", with: { path: "dist" } }]),
        publish: job([{ uses: "actions/download-artifact@v4" }, "npm publish"], { needs: "build" }),
      }),
    ],
    [
      "changesets",
      {
        ...npm({ ship: `${COPY} && changeset publish` }),
        ...workflow({ uses: "changesets/action@v1", with: { publish: "npm run ship" } }),
      },
    ],
    ["GitLab", { ".gitlab-ci.yml": `ship:\n  script:\n    - ${COPY}\n    - npm publish\n` }],
    ["make", { Makefile: `release: test stage\n\tnpm publish\nstage:\n\t${COPY}\ntest:\n\tfrobnicate test\n` }],
    ["just", { justfile: `release: stage\n  npm publish\nstage:\n  ${COPY}\n` }],
    ["a shell script", { "scripts/ship.sh": `cd "$(dirname "$0")/.."\nnpm test\n${COPY}\nnpm publish` }],
    [
      "a program",
      {
        "scripts/release.js":
          'require("fs").cpSync("docs", "dist/docs"); require("child_process").execSync("npm publish");',
      },
    ],
    ["semantic-release", { ".releaserc": `plugins:\n  - - "@semantic-release/exec"\n    - prepareCmd: ${COPY}\n` }],
    [
      "semantic-release's code",
      { "release.config.js": `export default { plugins: [["x", { prepareCmd: '${COPY}' }]] }` },
    ],
    [
      "release-it",
      npm({}, { "release-it": { hooks: { "before:init": ["npm test", COPY], "after:release": "cp -r examples x" } } }),
    ],
    ["a release tool's own plugin", { ".releaserc": "plugins: [./stage.js]", "stage.js": COPY_IN_CODE }],
    ["the hooks of npm version", npm({ version: COPY })],
    [
      "a script that is named for a specification",
      { ...workflow("node api-spec.js", "npm publish"), "api-spec.js": COPY_IN_CODE },
    ],
    [
      "a program whose module publishes",
      {
        "scripts/release.js": `require("./push"); ${COPY_IN_CODE}`,
        "scripts/push.js": 'require("child_process").execSync("npm publish");',
      },
    ],
    [
      "an action that runs code",
      workflow(
        { uses: "actions/github-script@v7", with: { script: `await 1; ${COPY_IN_CODE}; return 1` } },
        "npm publish",
      ),
    ],
    ["an action that wraps a command", workflow({ uses: "acme/retry@v1", with: { command: COPY } }, "npm publish")],
    ["a path with backslashes", workflow(String.raw`Copy-Item .\docs\a.md dist`, "npm publish")],
    ["a value for later steps", workflow('echo "FROM=docs" >> "$GITHUB_ENV"', 'cp -r "$FROM" dist', "npm publish")],
    [
      "an input's default",
      {
        ".github/workflows/release.yml": JSON.stringify({
          on: { workflow_dispatch: { inputs: { from: { default: "docs" } } } },
          jobs: { a: job(["cp -r ${{ github.event.inputs.from }} dist", "npm publish"]) },
        }),
      },
    ],
    [
      "a checkout in a folder",
      workflow(
        { uses: "actions/checkout@v4", with: { path: "repo" } },
        "cp -r repo/docs repo/dist",
        "cd repo; npm publish",
      ),
    ],
    [
      "a container",
      { ...workflow('docker run -v "$PWD:/io" alpine sh /io/stage.sh', "npm publish"), "stage.sh": COPY },
    ],
    [
      "another workflow's run",
      {
        ...workflow({ uses: "dawidd6/action-download-artifact@v6", with: { workflow: "make.yml" } }, "npm publish"),
        ".github/workflows/make.yml": JSON.stringify({
          jobs: { a: job([COPY, { uses: "actions/upload-artifact@v4" }]) },
        }),
      },
    ],
    [
      "a file that GitLab includes",
      {
        ".gitlab-ci.yml": "include:\n  - local: /ci/ship.yml",
        "ci/ship.yml": `ship:\n  script: [${COPY}, npm publish]`,
      },
    ],
    [
      "CircleCI",
      {
        ".circleci/config.yml": JSON.stringify({
          jobs: { ship: job(["npm publish"]), test: job(["mocha test", { run: { command: COPY } }]) },
        }),
      },
    ],
    [
      "Azure Pipelines",
      {
        "azure-pipelines.yml": "steps:\n- template: ci/stage.yml\n- task: Npm@1\n  inputs: { command: publish }",
        "ci/stage.yml": "steps:\n- task: CopyFiles@2\n  inputs: { SourceFolder: docs }",
      },
    ],
    ["Travis", { ".travis.yml": `script: npm test\nbefore_deploy: ${COPY}\ndeploy:\n  provider: npm` }],
    ["Jenkins", { Jenkinsfile: `node { sh 'npm test'; sh """${COPY}"""; sh(script: "npm publish") }` }],
    [
      "a Taskfile",
      {
        "Taskfile.yml": `tasks:\n  stage: ${COPY}\n  demo: node examples/a.js\n  publish:\n    deps: [stage]\n    cmds: [npm publish]`,
      },
    ],
    ["mise", { ...workflow("mise run stage", "npm publish"), "mise.toml": `[tasks.stage]\nrun = "${COPY}"` }],
    [
      "cargo-make",
      { ...workflow("cargo make stage", "npm publish"), "Makefile.toml": `[tasks.stage]\nscript = "${COPY}"` },
    ],
    [
      "a tool's own settings",
      { ...workflow("npx frobnicate", "npm publish"), "frobnicate.config.js": 'input: "docs/a.md"' },
    ],
    [
      "settings that a tool is given",
      { ...workflow("frobnicate --config=a.yml", "npm publish"), "a.yml": "name: test\nfrom: ./docs" },
    ],
    [
      "a script beside an action that is named by its repository",
      {
        ...npm({}, { repository: "github:acme/sample" }),
        ...workflow({ uses: "acme/sample/.github/stage@main" }, "npm publish"),
        ".github/stage/action.yml": "runs:\n  steps:\n    - run: sh ${{ github.action_path }}/a.sh",
        ".github/stage/a.sh": COPY,
      },
    ],
    [
      "another repository's workflow",
      jobs({ a: { uses: "acme/ci/.github/workflows/publish.yml@v1", with: { "build-command": COPY } } }),
    ],
  ])("in %s", (_, files) => {
    expect(kept({ ...npm(), ...files })).toEqual(["docs/a.md"]);
  });

  test("the evidence cites the step", () => {
    expect(explain({ ...npm(), ...workflow(COPY, "npm publish") }, "docs/a.md")).toEqual([
      ".github/workflows/release.yml:6 release step",
    ]);
  });

  test.each(["cp -r . /tmp/s && cd /tmp/s", "npm pkg set files[1]=docs", "cp other.json package.json"])(
    "%j may pack anything",
    (line) => expect(kept({ ...npm(), ...workflow(`${line} && npm publish`) })).toEqual(Object.keys(SIDE)),
  );

  test.each([
    [
      "a wheel",
      {
        "pyproject.toml": '[project]\nname = "s"\nversion = "1"\n[tool.setuptools]\npackages = ["s"]',
        "s/__init__.py": "",
      },
      "uv run pytest test",
      "python3 -m build && twine upload dist/*",
    ],
    [
      "a crate",
      { "Cargo.toml": '[package]\nname = "s"\nversion = "1.0.0"\ninclude = ["src"]', "src/lib.rs": "" },
      "cargo test",
      "cargo publish",
    ],
    [
      "an image",
      { Dockerfile: "FROM a\nCOPY dist /app", "dist/keep": "" },
      "./lint.sh test",
      "docker build -t a/b . && docker push a/b",
    ],
    ["a staged bundle", npm(), "npx eslint test", "npx @anthropic-ai/mcpb pack dist && gh release upload v a.mcpb"],
  ])("for %s", (_, files, check, publish) => {
    expect(kept({ ...files, ...SIDE, ...workflow(check, COPY, publish) })).toEqual(["docs/a.md"]);
  });

  const wheel = (settings = "") => ({
    "pyproject.toml": `[project]\nname = "s"\nversion = "1"\n[tool.setuptools]\npackages = ["s"]\n${settings}`,
    "s/__init__.py": "",
  });
  const program = { "go.mod": "module example.com/a", "main.go": "package main" };

  test.each([
    [
      "poe",
      "python",
      { ...wheel(`[tool.poe.tasks]\nstage = "${COPY}"`), ...workflow("uv run poe stage", "uv publish") },
    ],
    [
      "a script of PDM",
      "python",
      { ...wheel(`[tool.pdm.scripts]\nstage = "${COPY}"`), ...workflow("pdm run stage", "pdm publish") },
    ],
    [
      "nox",
      "python",
      { ...wheel(), "noxfile.py": 'shutil.copytree("docs", "s/docs")', ...workflow("nox -s build", "uv publish") },
    ],
    [
      "a hook of cibuildwheel",
      "python",
      wheel('[tool.cibuildwheel]\nbefore-all = "cp -r {project}/docs s"\ntest-command = "cat test/a.js"'),
    ],
    [
      "a variable for cibuildwheel",
      "python",
      { ...wheel(), ...workflow({ uses: "pypa/cibuildwheel@v3", env: { CIBW_BEFORE_BUILD: COPY } }, "twine upload") },
    ],
    [
      "a program with two packers",
      "python",
      { ...npm(), ...wheel(), "release.js": `${COPY_IN_CODE}; run("npm publish"); run("uv publish");` },
    ],
    [
      "a hook of cargo-release",
      "cargo",
      {
        "Cargo.toml": '[package]\nname = "s"\nversion = "1.0.0"\ninclude = ["src"]',
        "src/lib.rs": "",
        "release.toml": 'pre-release-hook = ["sh", "./stage.sh"]',
        "stage.sh": `#!/bin/sh\n${COPY}`,
      },
    ],
    ["a step before Maven", "maven", { "pom.xml": "<project/>", ...workflow(COPY, "./mvnw -B clean deploy") }],
    [
      "a step before Gradle",
      "gradle",
      { "build.gradle": "plugins { id 'java' }", ...workflow(COPY, "./gradlew publishToSonatype") },
    ],
    [
      "a step before NuGet",
      "nuget",
      {
        "a/a.csproj": '<Project Sdk="Microsoft.NET.Sdk"/>',
        ...workflow(COPY, "dotnet pack", "dotnet nuget push a.nupkg"),
      },
    ],
    [
      "a step before GoReleaser",
      "release",
      { ...program, ".goreleaser.yml": "version: 2", ...workflow(COPY, "goreleaser release") },
    ],
    ["a step before ko", "release", { ...program, ...workflow(COPY, "ko build --bare .") }],
    [
      "an archive that make uploads",
      "release",
      { ...program, Makefile: "release:\n\ttar czf a.tgz docs\n\tgh release create v1 a.tgz" },
    ],
    [
      "an archive that a local action makes",
      "release",
      {
        ...program,
        ...workflow({ uses: "./.github/stage" }, "gh release upload v1 a.zip"),
        ".github/stage/action.yml": "runs:\n  steps:\n    - run: zip -r a.zip docs",
      },
    ],
    ["a file that a script uploads", "release", { ...program, "ship.sh": "gh release upload $1 docs/a.md" }],
    [
      "a step before Bake",
      "docker",
      { Dockerfile: "FROM a\nCOPY dist /a", "dist/keep": "", ...workflow(COPY, "docker buildx bake --push") },
    ],
    [
      "a step before Helm",
      "release",
      { ...program, "chart/Chart.yaml": "name: a", ...workflow(COPY, "helm package chart", "helm push a.tgz") },
    ],
    [
      "a script that is told the package",
      "npm",
      { "p/a/package.json": npmPackage(), "ship.sh": "cd p/$1; cp ../../docs/a.md .; npm publish" },
    ],
  ])("and so does %s, for the %s route", (_, route, files) => {
    expect(kept({ ...files, ...SIDE }, { routes: [route] })).toEqual(["docs/a.md"]);
  });

  test.each([
    [
      "node edit.js; npm publish",
      { ...npm(), "edit.js": 'const p = {}; delete p.files; require("fs").writeFileSync("package.json", p)' },
    ],
    ["cp other.toml pyproject.toml; uv publish", { ...wheel(), "other.toml": "" }],
    ["sed -i /packages/d pyproject.toml; uv publish", wheel()],
    ["rm .dockerignore; docker build --push .", { Dockerfile: "FROM a\nCOPY . /a", ".dockerignore": "*" }],
  ])("%j changes what is packed", (line, files) => {
    expect(kept({ ...files, ...SIDE })).toEqual([]);
    expect(kept({ ...files, ...SIDE, ...workflow(line) })).toEqual(Object.keys(SIDE));
  });

  test("stamping a version does not", () => {
    const line = `sed -i 's/^version = .*/version = "2"/' pyproject.toml; mv /tmp/a pyproject.toml; uv publish`;
    expect(kept({ ...wheel(), ...SIDE, ...workflow(line) })).toEqual([]);
  });

  test("a workflow that names a packer and cannot be parsed may pack anything", () => {
    expect(kept({ ...npm(), ".github/workflows/a.yml": "jobs: [npm publish" })).toEqual(Object.keys(SIDE));
  });

  test("so does the build of another package whose output is copied", () => {
    const files = {
      "package.json": JSON.stringify({ private: true, workspaces: ["p/*"] }),
      "p/cli/package.json": npmPackage(),
      "p/ui/package.json": npmPackage({ name: "ui", private: true, scripts: { build: "cp -r ../../docs out" } }),
      ...SIDE,
      ...workflow("npm run build --workspaces", "cp -r p/ui/out p/cli/ui", "npm publish -w sample"),
    };
    expect(kept(files, { targets: ["sample"] })).toEqual(["docs/a.md"]);
  });
});

describe("what does not count", () => {
  test.each([
    ["steps after the packer", workflow(`npm publish\n${COPY}`, "cp -r examples site")],
    [
      "tests and linters",
      workflow("npm test", "npx vitest test", "node scripts/check-docs.js docs", "tox -c test", "npm publish"),
    ],
    ["an unknown tool that is handed nothing", workflow("frobnicate --all .", "npm publish")],
    ["a job that only tries the packer", workflow(COPY, "npm pack", "npm publish --dry-run")],
    [
      "a job whose files are not taken",
      jobs({
        site: job([COPY, { uses: "actions/upload-artifact@v4" }]),
        ship: job(["npm publish"], { needs: "site" }),
      }),
    ],
    ["tests that nox runs", { ...workflow("nox -s unit", "npm publish"), "noxfile.py": 'run("pytest", "test")' }],
    ["a service that only tests", { ".travis.yml": `script: ${COPY}` }],
    ["a site that is put online", workflow("aws s3 cp docs s3://site --recursive")],
    ["a sample's release", { "examples/release.sh": `${COPY}; npm publish` }],
  ])("%s", (_, files) => {
    expect(kept({ ...npm(), ...files })).toEqual([]);
  });

  test("the release of another install", () => {
    const files = {
      "p/a/package.json": npmPackage({ name: "a" }),
      "p/b/package.json": npmPackage({ name: "b" }),
      ...SIDE,
      ...jobs({
        a: job(["cp -r docs p/a", "npm publish p/a"]),
        each: job(["cp -r ../../examples .", "npm publish"], {
          strategy: { matrix: { name: ["b"] } },
          defaults: { run: { "working-directory": "p/${{ matrix.name }}" } },
        }),
      }),
    };
    expect(kept(files, { targets: ["a"] })).toEqual(["docs/a.md"]);
    expect(kept(files, { targets: ["b"] })).toEqual(["examples/a.js"]);
  });
});

test("a bundle that only its release stages is an install", () => {
  const { installs } = manifestOf({ ...npm(), "scripts/bundle.sh": `${COPY}; mcpb pack dist` });
  expect(installs.map(({ id }) => id)).toEqual(["mcpb:.", "npm:."]);
});

test.each(["pnpm -r publish", "pnpm -r stage publish"])("%s from a program passes over private members", (line) => {
  const member = (isPrivate) => ({
    ...npm({ release: "node release.js" }),
    "release.js": `require("child_process").execSync("${line}")`,
    "pnpm-workspace.yaml": "packages: [., docs]",
    "docs/package.json": JSON.stringify({ name: "docs", version: "1.0.0", private: isPrivate }),
    ...workflow("npm run release"),
  });
  expect(kept(member(true), { installs: ["npm:."] })).toEqual([]);
  expect(kept(member(false), { installs: ["npm:."] })).toEqual(["docs/a.md"]);
});

test.each([
  ["cargo +stable check --workspace", []],
  ["cargo publish -p $CRATE", []],
  ["cargo +stable build --workspace", ["examples/e/src/main.rs"]],
])("%s before a release keeps %j", (line, expected) => {
  const status = statusOf({
    ...npm(),
    "Cargo.toml": '[workspace]\nmembers = ["core", "examples/e"]\ndefault-members = ["core"]',
    "core/Cargo.toml": '[package]\nname = "core"\nversion = "1.0.0"',
    "core/src/lib.rs": "",
    "examples/e/Cargo.toml": '[package]\nname = "e"\nversion = "1.0.0"\npublish = false',
    "examples/e/src/main.rs": "fn main() {}",
    ...workflow(line, "npm publish"),
  });
  expect(["examples/e/src/main.rs"].filter((path) => status[path] !== "outside")).toEqual(expected);
});
