import { describe, expect, test } from "vitest";
import { explain, manifestOf, npmPackage, statusOf } from "../../support/manifest.js";

const BUILD = { build: "mkdir -p dist && cp src/a.js dist/", test: "node test/a.js" };
const COPY = "cp -r docs dist/docs";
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
