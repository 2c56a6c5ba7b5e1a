import { describe, expect, it } from "vitest";
import { explain, manifestOf } from "../../../support/manifest.js";
import { crateManifest, type Expected, expectStatuses } from "../../../support/reach.js";

describe("the files of a crate", () => {
  it.each<[string, string, Expected]>([
    [
      "are all but tests, benches and examples",
      "",
      { installed: "docs/a.md .github/ci.yml src/tests/a.rs", outside: "tests/a.rs benches/a.rs examples/a.rs" },
    ],
    ["include target/ only in doubt", "", { unknown: "target/a", installed: "src/target/a" }],
    [
      "follow exclude at any depth and by case",
      'exclude = ["docs", "/ci"]',
      { outside: "docs/a src/docs/a ci/a", installed: "src/ci/a src/Docs/b" },
    ],
    [
      "come back from below an excluded folder",
      'exclude = ["docs", "!docs/keep.md"]',
      { installed: "docs/keep.md", outside: "docs/a.md" },
    ],
    [
      "go by the nearest match, not the last",
      'include = ["*.md", "!docs"]',
      { installed: "docs/a.md", outside: "docs/a.txt" },
    ],
    [
      "ignore exclude beside include",
      'include = ["docs"]\nexclude = ["docs"]',
      { installed: "docs/a", outside: "ci/a" },
    ],
    ["use exclude beside an empty include", 'include = []\nexclude = ["ci"]', { installed: "docs/a", outside: "ci/a" }],
    ["match the crate's own folder with a star", 'include = ["*/"]', { installed: "AGENTS.md docs/a" }],
    ["expand braces", 'include = ["docs/*.{md,txt}"]', { installed: "docs/a.txt", outside: "docs/a.png docs/x/a.md" }],
    ["match ? with one byte", 'exclude = ["?.md"]', { installed: "é.md", outside: "e.md" }],
    ["keep a file from a pattern for folders", 'exclude = ["data/"]', { installed: "data", outside: "src/data/a" }],
    [
      "are in doubt under a pattern that is not modelled",
      'include = ["[!x].md", "/src"]',
      { unknown: "docs/a.md", installed: "src/a" },
    ],
    [
      "are not cut by a pattern that is not modelled",
      'exclude = ["[!x].md", "ci"]',
      { installed: "a.md", outside: "ci/a" },
    ],
    [
      "always hold the readme, licence and lockfile",
      'include = ["/src"]\nreadme = "examples/a.md"\nlicense-file = "docs/L"',
      { installed: "examples/a.md docs/L Cargo.lock", outside: "docs/b" },
    ],
    [
      "hold the declared library and programs",
      '[lib]\npath = "tests/lib.rs"\n[[bin]]\nname = "x"\npath = "examples/x.rs"\n[[test]]\nname = "t"\npath = "tests/t.rs"',
      { installed: "tests/lib.rs examples/x.rs", outside: "tests/t.rs" },
    ],
    [
      "hold programs that include leaves out",
      'include = ["/x"]',
      { installed: "src/main.rs src/bin/a.rs src/bin/b/main.rs build.rs", outside: "src/bin/b/c.md" },
    ],
    ["are unknown when the manifest cannot be parsed", "= oops", { unknown: "tests/a.rs" }],
  ])("%s", (_, settings, expected) => expectStatuses({ "Cargo.toml": crateManifest(settings) }, expected));

  it("inherit patterns and the readme from the workspace", () =>
    expectStatuses(
      {
        "Cargo.toml": '[workspace]\nmembers = ["a"]\n[workspace.package]\ninclude = ["/src"]\nreadme = "docs/a.md"',
        "a/Cargo.toml": crateManifest("include.workspace = true\nreadme.workspace = true"),
      },
      { installed: "Cargo.toml Cargo.lock docs/a.md a/src/x", unknown: "a/a.md", outside: "a/docs/b.md docs/b.md" },
    ));

  it("stop at a nested crate", () =>
    expectStatuses(
      { "Cargo.toml": crateManifest(), "fuzz/Cargo.toml": crateManifest("publish = false") },
      { outside: "fuzz/src/a.rs" },
    ));

  it("reach through a linked folder that a pattern looks into", () =>
    expectStatuses(
      {
        "a/Cargo.toml": crateManifest('include = ["*.txt"]'),
        "a/data": { symlink: "../docs" },
        "a/more": { symlink: "../tests" },
      },
      { kept: "docs/a.txt", outside: "tests/a.md" },
    ));

  it("are explained by the pattern and its line", () => {
    const files = { "Cargo.toml": crateManifest('exclude = [\n"/docs"]'), "docs/a.md": "" };
    expect(explain(files, "docs/a.md")).toEqual(['Cargo.toml:5 exclude "/docs"']);
  });
});

describe("a crate below tests/", () => {
  const config = ".cargo/config.toml";
  const rootsWith = (files: Record<string, string>) =>
    manifestOf({ "tests/b/Cargo.toml": crateManifest("", "b"), "Cargo.toml": crateManifest(), ...files }).targets.map(
      ({ root }) => root,
    );

  it.each([
    '[dependencies]\nb = { path = "tests/b", optional = true }',
    "[target.'cfg(unix)'.build_dependencies.b]\npath = './tests/b/'",
    '[dependencies]\nb.workspace = true\n[workspace.dependencies]\nb = { path = "tests/b" }',
    '[patch."https://x.test/b"]\nb = { path = "tests/b" }',
    '[replace]\n"b:1.0.0" = { path = "tests/b" }',
    '[dependencies]\nc = { git = "https://x.test/a", package = "b" }',
  ])("is a target with %j", (rest) => expect(rootsWith({ "Cargo.toml": crateManifest(rest) })).toContain("tests/b"));

  it.each(['paths = ["tests"]', '[patch.crates-io]\nb = { path = "tests/b" }'])(
    "is a target when configured by %j",
    (text) => expect(rootsWith({ [config]: text })).toContain("tests/b"),
  );

  it.each([
    '[dev-dependencies]\nb = { path = "tests/b" }',
    '[workspace]\nmembers = ["tests/b"]\n[workspace.dependencies]\nb = { path = "tests/b" }',
  ])("is no target with %j", (rest) => expect(rootsWith({ "Cargo.toml": crateManifest(rest) })).toEqual(["."]));
});

it("follows what Cargo's configuration builds with, but not its test runner", () =>
  expectStatuses(
    {
      "a/Cargo.toml": crateManifest(),
      ".cargo/config.toml": `include = ["more.toml"]\n[build]\nrustc-wrapper = "tests/wrap.sh"\nrustflags = ["-Clink-arg=-Ttests/link.ld"]
        [target.x]\nrunner = "tests/run.sh"\n[env]\nBASE = { value = "", relative = true }`,
      ".cargo/more.toml": '[source.v]\ndirectory = "docs/vendor"',
      "a/src/lib.rs": 'include_str!(concat!(env!("BASE"), "/docs/a.md"));',
    },
    {
      installed: "tests/wrap.sh tests/link.ld docs/a.md",
      unknown: "docs/vendor/x/lib.rs",
      outside: "tests/run.sh docs/b.md",
    },
  ));

it("takes the front end of a Tauri app for installed", () =>
  expectStatuses(
    { "app/Cargo.toml": crateManifest(), "app/tauri.conf.json": '{ "build": { "frontendDist": "../docs/site" } }' },
    { unknown: "docs/site/index.html", outside: "docs/a.md" },
  ));
