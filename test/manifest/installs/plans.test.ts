import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ROUTES } from "../../../src/domain/manifest.js";
import { PACKAGE_ROUTES } from "../../../src/manifest/routes/index.js";
import { manifestOf, npmPackage, pathsThatAre, skill, statusOf } from "../../support/manifest.js";

const rootsOf = (files, options?) => manifestOf(files, options).targets.map(({ route, root }) => `${route} ${root}`);

test("every route has a folder and is listed once", () => {
  const entries = readdirSync(new URL("../../../src/manifest/routes", import.meta.url), { withFileTypes: true });
  const folders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  expect(PACKAGE_ROUTES.map(({ name }) => name)).toEqual([...ROUTES]);
  expect(folders.sort()).toEqual([...ROUTES].sort());
});

describe("which packages are targets", () => {
  test("not those below a docs, example or test folder, nor such a folder when it is unpublishable", () => {
    const files = {
      "package.json": npmPackage(),
      "examples/a/package.json": npmPackage({ name: "a" }),
      "docs/package.json": npmPackage({ name: "site", private: true }),
      "packages/test/package.json": npmPackage({ name: "test-runner" }),
    };
    expect(rootsOf(files)).toEqual(["npm .", "npm packages/test"]);
    expect(manifestOf(files).leftOut).toMatchObject([
      { root: "docs", byCaller: false, why: expect.stringContaining("unpublishable") },
      { root: "examples/a", byCaller: false, why: expect.stringContaining("below examples/") },
    ]);
  });

  test("those that a target depends on, through a cycle too", () => {
    const files = {
      "package.json": npmPackage({ dependencies: { a: "file:examples/a" } }),
      "examples/a/package.json": npmPackage({ name: "a", dependencies: { b: "file:../b" } }),
      "examples/b/package.json": npmPackage({ name: "b", dependencies: { a: "file:../a" } }),
      "examples/c/package.json": npmPackage({ name: "c" }),
    };
    expect(rootsOf(files)).toEqual(["npm .", "npm examples/a", "npm examples/b"]);
  });

  test("those that a link puts elsewhere", () => {
    const files = {
      "skills/greet": { symlink: "../examples/greet" },
      more: { symlink: "examples/set" },
      "tests/link": { symlink: "../examples/other" },
      "examples/greet/SKILL.md": skill(),
      "examples/set/one/SKILL.md": skill("one"),
      "examples/other/SKILL.md": skill("other"),
    };
    expect(rootsOf(files)).toEqual(["skill examples/greet", "skill examples/set/one"]);
  });
});

describe("narrowing", () => {
  const files = {
    "packages/a/package.json": npmPackage({ name: "a", dependencies: { c: "file:../c" } }),
    "packages/a/lib/a.js": "",
    "packages/b/package.json": npmPackage({ name: "b" }),
    "packages/b/lib/b.js": "",
    "packages/c/package.json": npmPackage({ name: "c" }),
    "examples/d/package.json": npmPackage({ name: "d" }),
    "skills/greet/SKILL.md": skill(),
  };

  test.each(["packages/a", "./packages/a/", "packages\\a", "a"])("the target %s keeps its dependencies", (target) => {
    expect(rootsOf(files, { targets: [target] })).toEqual(["npm packages/a", "npm packages/c"]);
    expect(statusOf(files, { targets: [target] })["packages/b/lib/b.js"]).toBe("outside");
  });

  test("an example is a target when the caller installs it", () => {
    expect(rootsOf(files, { targets: ["examples/d"] })).toEqual(["npm examples/d"]);
  });

  test("what the caller left out is told from what was no target anyway", () => {
    const { leftOut } = manifestOf(files, { routes: ["skill"] });
    expect(leftOut.filter(({ byCaller }) => !byCaller).map(({ root }) => root)).toEqual(["examples/d"]);
    expect(leftOut.filter(({ byCaller }) => byCaller)).toHaveLength(3);
  });

  test.each([["cargo"], ["launch"]])("the route %s has no target, and so proves nothing", (route) => {
    const withLaunch = { ...files, ".mcp.json": '{"mcpServers":{"a":{"command":"node","args":["x.js"]}}}' };
    expect(pathsThatAre("outside", withLaunch, { routes: [route] })).toEqual([]);
  });

  test("empty lists narrow nothing", () => {
    expect(manifestOf(files, { routes: [], targets: [] })).toEqual(manifestOf(files));
  });

  test.each([
    [{ routes: ["gem"] }, /"gem" is no route\. The routes are npm, python/],
    [{ targets: ["packages/z"] }, /"packages\/z" is the folder or name of no package.*packages\/a/],
    [{ targets: [""] }, /no package/],
    [{ targets: ["../a"] }, /no package/],
    [{ routes: ["go"], targets: ["a"] }, /matches no package/],
  ])("%j is refused", (options, message) => {
    expect(() => manifestOf(files, options)).toThrow(message);
  });
});

describe("packers that are not modelled", () => {
  const base = { "package.json": npmPackage(), "docs/a.md": "", "sdk/test/a": "" };

  test.each(["a.gemspec", "composer.json", "mix.exs", "pubspec.yaml", "Package.swift"])(
    "%s makes its own folder unknown",
    (name) => {
      const files = { ...base, [`sdk/${name}`]: "" };
      expect(statusOf(files)).toMatchObject({ "sdk/test/a": "unknown", "docs/a.md": "outside" });
      expect(statusOf(files, { routes: ["npm"] })["sdk/test/a"]).toBe("outside");
      expect(manifestOf(files, { routes: ["npm"] }).leftOut).toMatchObject([{ route: "unmodelled", byCaller: true }]);
    },
  );

  test("so does a VS Code extension", () => {
    const files = { ...base, "sdk/package.json": npmPackage({ name: "x", engines: { vscode: "^1.90.0" } }) };
    expect(statusOf(files)["sdk/test/a"]).toBe("unknown");
  });

  test("but not one among the examples, nor a task runner", () => {
    const files = { ...base, "examples/scala/build.sbt": "", Makefile: "", justfile: "", "flake.nix": "" };
    expect(pathsThatAre("unknown", files)).toEqual([]);
  });

  test("alone, it proves nothing about the rest of the tree", () => {
    expect(pathsThatAre("outside", { "sdk/build.sbt": "", "docs/a.md": "" })).toEqual([]);
  });
});
