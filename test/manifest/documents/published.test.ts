import { describe, expect, test } from "vitest";
import { EntryList } from "../../../src/artifact/memory-tree.js";
import { DEFAULT_LIMITS } from "../../../src/domain/limits.js";
import { buildManifest } from "../../../src/manifest/build-manifest.js";
import { explain, folders, manifestOf, npmPackage, pathsThatAre, statusOf } from "../../support/manifest.js";

function archive(packaging, files: Record<string, string>) {
  const list = new EntryList("archive", DEFAULT_LIMITS);
  for (const [path, text] of Object.entries(files)) list.add(path, { kind: "file", bytes: Buffer.from(text) });
  return list.toTree(undefined, packaging);
}

const CARGO = '[package]\nname = "sample"\nversion = "1.0.0"\nexclude = ["docs"]\n';

describe("beside the source", () => {
  const source = {
    "package.json": npmPackage({ files: ["lib"] }),
    "lib/a.js": "a",
    "test/b.js": "b\r\n",
    "test/c.js": "c",
    "test/empty": "",
  };
  const beside = (files) => ({ published: [archive("npm", { "package.json": npmPackage(), ...files })] });

  test.each(["sh test/empty", "claude mcp add s -- node test/empty"])("its own README's %j is followed", (line) => {
    expect(pathsThatAre("outside", source, beside({ "README.md": line }))).toEqual(["test/b.js", "test/c.js"]);
  });

  test("it adds files by path and by content, and takes none away", () => {
    const options = beside({ "test/c.js": "changed", "lib/renamed.js": "b\n", "lib/empty": "" });
    expect(pathsThatAre("outside", source, options)).toEqual(["test/empty"]);
    expect(explain(source, "test/b.js", options)).toEqual([
      "the published archive holds the same content as lib/renamed.js",
    ]);
  });

  test("files that the source lacks are reported", () => {
    expect(manifestOf(source, beside({ "lib/a.js": "a", "m4/host.m4": "x" })).publishedOnly).toEqual(["m4/host.m4"]);
  });

  test("its own scripts are followed into the source", () => {
    const options = beside({
      "package.json": npmPackage({ scripts: { postinstall: "node lib/hook.js", test: "node test/b.js" } }),
      "lib/hook.js": 'require("../test/c.js");',
    });
    expect(statusOf(source, options)).toMatchObject({ "test/c.js": "installed", "test/b.js": "outside" });
  });

  test("so are its build script and its raw URLs", () => {
    const options = beside({
      "package.json": npmPackage({ scripts: { build: "cp test/b.js lib/" } }),
      "lib/new.js": 'fetch("https://raw.githubusercontent.com/o/r/main/test/c.js");',
    });
    expect(pathsThatAre("outside", source, options)).toEqual(["test/empty"]);
  });

  test("in a monorepo, paths are those of its namesake", () => {
    const files = {
      "p/a/package.json": npmPackage(),
      "p/a/test/x.js": "1",
      "p/b/package.json": npmPackage({ name: "b" }),
      "p/b/test/x.js": "2",
    };
    expect(pathsThatAre("outside", files, beside({ "test/x.js": "3" }))).toEqual(["p/b/test/x.js"]);
  });

  test("a wheel's paths are found below the source folder, and its metadata is not reported", () => {
    const files = { ...source, "py/src/pkg/tests/t.py": "old", "tools/run": "r", "docs/t.py": "d" };
    const wheel = archive("wheel", {
      "pkg/tests/t.py": "new",
      "pkg-1.data/scripts/run": "r",
      "pkg-1.dist-info/RECORD": "x",
    });
    expect(statusOf(files, { published: [wheel] })).toMatchObject({
      "py/src/pkg/tests/t.py": "installed",
      "tools/run": "installed",
      "docs/t.py": "outside",
    });
    expect(manifestOf(files, { published: [wheel] }).publishedOnly).toEqual([]);
  });

  test("a crate's tests are installed only when its own code reaches them", () => {
    const files = { "Cargo.toml": CARGO, "src/lib.rs": "", "tests/a.txt": "a", "tests/b.txt": "b", "docs/c.md": "c" };
    const crate = archive("crate", { ...files, "src/lib.rs": 'const A: &str = include_str!("../tests/a.txt");' });
    expect(pathsThatAre("outside", files, { published: [crate] })).toEqual(["tests/b.txt"]);
  });

  test("it makes no target", () => {
    expect(pathsThatAre("outside", { "a.js": "a", "b.js": "b" }, beside({ "a.js": "a" }))).toEqual([]);
  });
});

describe("as the artifact", () => {
  const outsideOf = (tree, options = {}) =>
    buildManifest(tree, { folders, ...options }).files.flatMap(({ path, status }) =>
      status === "installed" ? [] : path,
    );

  test.each([
    ["npm", "npm"],
    ["wheel", "python"],
    ["mcpb", "mcpb"],
  ])("all of a published %s is installed, whatever its manifest or the caller says", (packaging, route) => {
    const tree = archive(packaging, { "package.json": npmPackage(), ".mcpbignore": "test", "test/a.js": "" });
    expect(outsideOf(tree, { routes: ["go"] })).toEqual([]);
    expect(buildManifest(tree, { folders }).targets).toMatchObject([{ route, root: "." }]);
  });

  test("a crate's excluded files are installed, and its tests are not", () => {
    const tree = archive("crate", { "Cargo.toml": CARGO, "src/lib.rs": "", "docs/a.md": "", "tests/it.rs": "" });
    expect(outsideOf(tree)).toEqual(["tests/it.rs"]);
  });
});
