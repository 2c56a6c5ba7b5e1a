import { expect, test } from "vitest";
import { npmPackage, pathsThatAre, statusOf } from "../../../support/manifest.js";

const MARKETPLACE = ".claude-plugin/marketplace.json";
const rest = { "examples/a/x.md": "", "docs/b.md": "" };
const listing = (source, more = {}) => ({
  ...rest,
  [MARKETPLACE]: JSON.stringify({ plugins: [{ name: "a", source }], ...more }),
});
const own = { "package.json": npmPackage({ repository: "acme/tool" }) };

test.each([".claude-plugin/plugin.json", ".codex-plugin/plugin.json", "gemini-extension.json"])(
  "%s installs its whole folder, even when it cannot be parsed",
  (manifest) => {
    expect(pathsThatAre("outside", { [`p/${manifest}`]: "{", "p/tests/a": "", "docs/b.md": "" })).toEqual([
      "docs/b.md",
    ]);
  },
);

test("another tool's plugin.json is no plugin", () => {
  expect(statusOf({ ...own, "p/plugin.json": "{}" })["p/plugin.json"]).toBe("outside");
});

test.each([
  ["./examples/a", {}],
  ["a", { metadata: { pluginRoot: "./examples" } }],
  [{ source: "local", path: "./examples/a" }, {}],
  [{ source: "git-subdir", url: "https://github.com/acme/tool.git", path: "examples/a" }, {}],
])("the source %j is installed", (source, more) => {
  expect(statusOf({ ...own, ...listing(source, more) })).toMatchObject({
    "examples/a/x.md": "installed",
    "docs/b.md": "outside",
  });
});

test("a remote source counts when it is, or may be, this repository", () => {
  const docsWith = (repo, more) => statusOf({ ...more, ...listing({ source: "github", repo }) })["docs/b.md"];
  expect(docsWith("acme/tool", own)).toBe("installed");
  expect(docsWith("acme/other", own)).toBe("outside");
  expect(docsWith("acme/tool", { "package.json": npmPackage() })).toBe("unknown");
});

test.each(["./missing", "../away", { source: "npm", package: "x" }])("the source %j makes no target", (source) => {
  expect(pathsThatAre("outside", listing(source))).toEqual([]);
});

test("a marketplace that cannot be parsed makes its folder unknown", () => {
  expect(pathsThatAre("outside", { ...own, ...rest, [MARKETPLACE]: "{" })).toEqual([]);
});

test("a hook that climbs out of its plugin may run what it names", () => {
  const files = {
    ...rest,
    "p/.claude-plugin/plugin.json": "{}",
    "p/hooks/hooks.json": '{"command": "cat ${CLAUDE_PLUGIN_ROOT}/../docs/b.md"}',
  };
  expect(statusOf(files)).toMatchObject({ "docs/b.md": "unknown", "examples/a/x.md": "outside" });
});

test("what a script outside the plugin runs in turn is unknown", () => {
  const files = {
    ...rest,
    "p/.claude-plugin/plugin.json": "{}",
    "p/hooks/hooks.json": '{"command": "${CLAUDE_PLUGIN_ROOT}/../hook.sh"}',
    "hook.sh": "cat docs/b.md; notify",
  };
  expect(statusOf(files)).toMatchObject({ "docs/b.md": "unknown", "examples/a/x.md": "outside" });
});

test("a package in a listed example folder is a target too", () => {
  const manifest = npmPackage({ scripts: { postinstall: "cat ../../docs/b.md" } });
  expect(statusOf({ ...listing("./examples/a"), "examples/a/package.json": manifest })["docs/b.md"]).toBe("installed");
});
