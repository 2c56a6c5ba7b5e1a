import { describe, expect, test } from "vitest";
import { compileRules } from "../../../../src/manifest/routes/npm/packers/rules.js";
import { explain, manifestOf, statusOf } from "../../../support/manifest.js";
import { expectReached, type Files, json, project } from "./project.js";

describe("packing", () => {
  const unlisted = { files: undefined };
  test.each<[string, object, Files, Record<string, string>]>([
    [
      "a negation ships its whole folder",
      unlisted,
      { ".npmignore": "docs\n!docs/guide.md" },
      { "docs/deep/more.md": "installed" },
    ],
    ["ignore rules disregard case", unlisted, { ".gitignore": "DOCS" }, { "docs/guide.md": "outside" }],
    [
      "a UTF-16 ignore file ignores nothing",
      unlisted,
      { ".npmignore": { base64: Buffer.from("\ufeffdocs\n", "utf16le").toString("base64") } },
      { "docs/guide.md": "installed" },
    ],
    [
      "junk is left out",
      unlisted,
      { "a.orig": "", "x/.npmrc": "", "yarn.orig/a": "" },
      { "a.orig": "outside", "x/.npmrc": "outside" },
    ],
    ["only pnpm packs a main with ./", { main: "./examples/demo.js" }, {}, { "examples/demo.js": "unknown" }],
    ["only pnpm ignores case in files", { files: ["DOCS"] }, {}, { "docs/guide.md": "unknown" }],
    [
      "pnpm takes bin from publishConfig",
      { publishConfig: { bin: "examples/demo.js" } },
      {},
      { "examples/demo.js": "unknown" },
    ],
    [
      "pnpm misses negations below a nested folder",
      { files: ["docs/deep", "!docs/deep/more.md"] },
      {},
      { "docs/deep/more.md": "unknown" },
    ],
    [
      "pnpm packs through a link",
      { files: ["lib/guide.md"] },
      { lib: { symlink: "docs" } },
      { "docs/guide.md": "unknown", "docs/deep/more.md": "outside" },
    ],
    ["Yarn does not count where it is not used", { files: ["*.js"] }, {}, { "examples/demo.js": "outside" }],
    [
      "Yarn 1 matches names at any depth",
      { files: ["*.js"] },
      { "yarn.lock": "# yarn lockfile v1" },
      { "examples/demo.js": "unknown", "docs/guide.md": "outside" },
    ],
    [
      "Yarn 4 packs the changelog",
      { packageManager: "yarn@4.0.0" },
      { "CHANGELOG.md": "" },
      { "CHANGELOG.md": "unknown", "AGENTS.md": "outside" },
    ],
    [
      "Yarn 4 does not match **/ at the root",
      unlisted,
      { ".yarnrc.yml": "", ".gitignore": "**/docs" },
      { "docs/guide.md": "unknown" },
    ],
    [
      "directories.bin opens a folder of hidden files",
      { ...unlisted, directories: { bin: "test" } },
      { ".gitignore": "lib", "test/lib/.x/a": "" },
      { "test/lib/.x/a": "unknown" },
    ],
    [
      "Yarn 4 takes brackets as text too",
      { files: ["docs/[id]/**"] },
      { ".yarnrc.yml": "", "docs/[id]/x/a.js": "" },
      { "docs/[id]/x/a.js": "unknown" },
    ],
    ["files that is no list", { files: "lib" }, {}, { "AGENTS.md": "unknown" }],
    ["a pattern that could hang", { files: ["{a,b}".repeat(30)] }, {}, { "AGENTS.md": "unknown" }],
    [
      "a folder's module type makes no package",
      {},
      { "tools/package.json": '{"type":"module"}', "tools/a.js": "" },
      { "tools/a.js": "outside" },
    ],
  ])("%s", (_, fields, files, expected) => expect(statusOf(project(fields, files))).toMatchObject(expected));

  test("evidence names the rule and its line", () => {
    const ignoring = project(unlisted, { ".npmignore": "# comment\ndocs" });
    expect(explain(ignoring, "docs/guide.md")).toEqual([".npmignore:2 ignores docs"]);
    const listing = project({ files: ["test", "docs"] });
    expect(explain(listing, "docs/guide.md")).toEqual(["package.json:6 files has docs"]);
    expect(explain(listing, "AGENTS.md")).toEqual(["package.json:4 files does not list it"]);
  });
});

test("braces leave most file names to their folder's shared verdict", () => {
  const { concerns } = compileRules([["!/readme{,.*[^~$]}", { rule: "kept" }]]);
  expect(["README.md", "index.js"].map(concerns)).toEqual([true, false]);
});

describe("scripts", () => {
  const copy = "cp AGENTS.md x";
  test.each([
    "preinstall",
    "postinstall",
    "prepare",
    "postprepare",
    "prepublish",
    "prepublishOnly",
    "prepack",
    "prebuild",
    "build:esm",
    "compile",
  ])("%s counts", (name) => expectReached(project({ scripts: { [name]: copy } }), "AGENTS.md"));
  test.each(["test", "pretest", "lint", "start", "build:docs", "test:build", "release"])("%s does not count", (name) =>
    expectReached(project({ scripts: { [name]: copy } }), ""),
  );

  test("tests count when an install runs them, and not before publishing", () => {
    expectReached(project({ scripts: { postinstall: "npm test", test: "node test/a.test.js" } }), "test/a.test.js");
    expectReached(project({ scripts: { prepublishOnly: "npm test", test: "node test/a.test.js" } }), "");
  });

  test("a docs script counts when it fills a packed folder", () => {
    expectReached(
      project({ files: ["dist"], scripts: { build: "cp a dist", "build:docs": "cp -r docs dist/help" } }),
      "docs",
    );
  });

  test("package.json's config reaches the shell", () => {
    expectReached(
      project({ config: { page: "AGENTS.md" }, scripts: { build: "cp $npm_package_config_page x" } }),
      "AGENTS.md",
    );
  });

  test("wireit's commands and dependencies count", () => {
    expectReached(
      project({ scripts: { build: "wireit" }, wireit: { build: { dependencies: ["x"] }, x: { command: copy } } }),
      "AGENTS.md",
    );
  });
});

describe("packed output", () => {
  test("that no script builds may come from anything", () => {
    expectReached(project({ files: ["dist"] }), "*");
    expectReached(project({ main: "lib/index.js", scripts: { build: "echo done" } }), "*");
    expectReached(project({ files: ["dist"] }, { "dist/a.js": "", "src/a.ts": "" }), "*");
  });

  test("is not suspected of a missing changelog, or of a folder with no sources beside it", () => {
    expectReached(project({ files: ["CHANGELOG.md"] }), "");
    expectReached(project({ files: ["dist"] }, { "dist/a.js": "" }), "");
  });
});

describe("dependencies", () => {
  const util = { "examples/util/package.json": json({ name: "util" }), "examples/util/index.js": "" };
  const roots = (fields: object, files: Files = {}) =>
    manifestOf(project(fields, { ...util, ...files })).targets.map(({ root }) => root);

  test.each([
    { dependencies: { a: "link:examples/util" } },
    { optionalDependencies: { a: "./examples/util" } },
    { overrides: { a: { b: "file:examples/util" } } },
    { resolutions: { a: "portal:./examples/util" } },
    { workspaces: ["examples/*"], peerDependencies: { util: "*" } },
    { workspaces: { packages: ["examples/**"] }, dependencies: { a: "workspace:util@*" } },
  ])("%j makes a target", (fields) => expect(roots(fields)).toEqual([".", "examples/util"]));

  test.each([
    { workspaces: ["examples/*"] },
    { dependencies: { util: "^1.0.0" } },
    { devDependencies: { a: "file:examples/util" } },
  ])("%j makes none", (fields) => expect(roots(fields)).toEqual(["."]));

  test.each<[object, Files]>([
    [{ dependencies: { a: "file:test/x" } }, {}],
    [{ pnpm: { patchedDependencies: { a: "test/x" } } }, {}],
    [{ resolutions: { a: "patch:a@npm%3A1.0.0#~/test/x" } }, {}],
    [{}, { "pnpm-workspace.yaml": "patchedDependencies:\n  a: test/x" }],
    [{ scripts: { postinstall: "patch-package --patch-dir test/x" } }, {}],
    [{}, { ".pnpmfile.cjs": "require('./test/x')" }],
    [{}, { ".npmrc": "node-options=--require ./test/x" }],
  ])("%j %j brings a file in", (fields, files) => expectReached(project(fields, { "test/x": "", ...files }), "test/x"));

  test("a bundled dependency brings its own", () => {
    const files = {
      "node_modules/a/package.json": json({ name: "a", dependencies: { b: "1" } }),
      "node_modules/b/test/x.js": "",
      "node_modules/c/index.js": "",
    };
    const status = statusOf(project({ dependencies: { a: "1" }, bundledDependencies: true }, files));
    expect(status).toMatchObject({ "node_modules/b/test/x.js": "installed", "node_modules/c/index.js": "outside" });
  });

  test("a private workspace root packs nothing unless it has an entry point", () => {
    const root = { files: undefined, private: true, workspaces: ["packages/*"] };
    expectReached(project(root), "");
    expectReached(project({ ...root, bin: "cli.js" }, { "cli.js": "" }), "*");
  });
});

describe("the sources of committed output", () => {
  const sources = { "tsconfig.json": json({ compilerOptions: { outDir: "lib" } }), "src/a.ts": "", "lib/a.js": "" };
  test.each<[string, object, Files, string]>([
    ["are unknown when the package lists tsc's outDir", { files: ["lib"] }, {}, "unknown"],
    ["are unknown when it lists nothing", { files: undefined }, { ".npmignore": "src" }, "unknown"],
    ["are unknown when any script builds them", { scripts: { min: "esbuild src/a.ts --outfile=a.js" } }, {}, "unknown"],
    ["are outside when the output is not packed", {}, {}, "outside"],
  ])("%s", (_, fields, files, expected) => {
    expect(statusOf(project(fields, { ...sources, ...files }))["src/a.ts"]).toBe(expected);
  });
});

test("tests that run before publishing add nothing, unlike those that an install runs", () => {
  expectReached(project({ scripts: { prepublishOnly: "vitest run" } }), "");
  expectReached(project({ scripts: { postinstall: "vitest run" } }), "test/a.test.js");
});

test("npm takes any true value of private", () => {
  expectReached(project({}, { "examples/package.json": json({ name: "demo", private: "true" }) }), "");
});

test("a workspace root without a name cannot be packed", () => {
  const root = (fields: object) =>
    project(
      { files: undefined, workspaces: ["packages/*"], ...fields },
      { "packages/a/package.json": json({ name: "a" }) },
    );
  expectReached(root({ name: undefined }), "");
  expectReached(root({}), "*");
});
