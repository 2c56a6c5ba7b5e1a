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

  test("so are its raw URLs, but its build has run already", () => {
    const options = beside({
      "package.json": npmPackage({ scripts: { build: "cp test/b.js lib/", prepare: "frobnicate" } }),
      "lib/new.js": 'fetch("https://raw.githubusercontent.com/o/r/main/test/c.js");',
    });
    expect(pathsThatAre("outside", source, options)).toEqual(["test/b.js", "test/empty"]);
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

describe("of the source's name and version", () => {
  const GUIDE = 'A guide that explains the "sample" at some length.\nIt is in two lines, and naïve at that.\n';
  const LICENCE = "// Licensed under the terms of the sample licence\n";
  const manifest = (fields = {}) => npmPackage({ files: ["lib"], scripts: { build: "frobnicate" }, ...fields });
  const source = {
    "package.json": manifest(),
    "lib/a.js": `${LICENCE}exports.a = 1;`,
    "src/b.ts": "export const b = 2;",
    "docs/guide.md": GUIDE,
    "test/a.js": `${LICENCE}check("only the test says this");\nassert.deepStrictEqual(sample.describe(), expected);`,
  };
  const hasRole = (path) => /^(docs|test)\//.test(path);
  const beside = (files = {}) => ({
    published: [archive("npm", { "package.json": manifest(), "lib/a.js": source["lib/a.js"], ...files })],
    hasRole,
  });

  test("with only the source's files, all that it lacks is outside", () => {
    expect(pathsThatAre("outside", source)).toEqual([]);
    expect(pathsThatAre("outside", source, beside())).toEqual(["docs/guide.md", "src/b.ts", "test/a.js"]);
    expect(explain(source, "src/b.ts", beside())).toEqual(["the published archive of this version does not hold it"]);
    expect(manifestOf(source, beside()).installs).toMatchObject([{ settledByArchive: true, files: { unknown: 0 } }]);
  });

  test.each(["lib/b.js", "lib/a.js"])("with a generated %s, only files that have a role are", (path) => {
    const options = beside({ [path]: `${LICENCE}exports.b=2` });
    expect(pathsThatAre("outside", source, options)).toEqual(["docs/guide.md", "test/a.js"]);
    expect(manifestOf(source, options).installs[0].needsScan).toEqual([path]);
    expect(pathsThatAre("outside", source, { ...options, hasRole: undefined })).toEqual([]);
  });

  test.each([
    ["an escaped text", { "lib/b.js": `g=${JSON.stringify(GUIDE)}` }, "test/a.js"],
    ["a line in ASCII", { "lib/b.js": "g='It is in two lines, and na\\u00efve at that.'" }, "test/a.js"],
    ["a literal", { "lib/b.js": "c('only the test says this')" }, "docs/guide.md"],
    ["a source map's entry", { "lib/b.js.map": '{"sources":["../test/a.js"]}' }, "docs/guide.md"],
    ["a compiled namesake", { "lib/docs/guide.html": "<p>" }, "test/a.js"],
  ])("%s keeps its file in doubt", (_, files, left) => {
    expect(pathsThatAre("outside", source, beside(files))).toEqual([left]);
  });

  test("so does a text that a committed file repeats", () => {
    const files = { ...source, "src/guide.ts": JSON.stringify(GUIDE) };
    expect(pathsThatAre("outside", files, beside({ "lib/b.js": `b=${JSON.stringify(GUIDE)}` }))).toEqual(["test/a.js"]);
  });

  test.each([
    ["another version", { "package.json": manifest({ version: "0.9.0" }) }],
    ["another name", { "package.json": manifest({ name: "other" }) }],
    ["a generated binary", { "lib/b.node": "\0ELF" }],
    ["an install script that is not understood", { "package.json": manifest({ scripts: { install: "frobnicate" } }) }],
  ])("%s settles nothing", (_, files) => {
    expect(pathsThatAre("outside", source, beside(files))).toEqual([]);
    expect(manifestOf(source, beside(files)).installs[0].settledByArchive).toBeUndefined();
  });

  test("what its code fetches, and what is installed, stay", () => {
    const files = { ...source, "package.json": manifest({ scripts: { build: "frobnicate; cp test/a.js lib/" } }) };
    const options = beside({ "lib/b.js": 'fetch("https://raw.githubusercontent.com/o/r/main/docs/" + page)' });
    expect(statusOf(files, options)).toMatchObject({ "docs/guide.md": "unknown", "test/a.js": "installed" });
  });

  test("it says nothing of an image that builds the package", () => {
    const files = { ...source, Dockerfile: "FROM node\nCOPY dist /app\n" };
    expect(pathsThatAre("outside", files, { ...beside(), routes: ["docker"] })).toEqual([]);
  });

  test("a wheel settles an unknown backend, by a version that the code holds", () => {
    const code = '__version__ = "1.0"';
    const files = {
      "pyproject.toml": '[project]\nname = "My.Sample"\ndynamic = ["version"]\n[build-system]\nbuild-backend = "odd"',
      "sample/__init__.py": code,
      "tests/a.py": "a = 1",
    };
    const wheelOf = (version) =>
      archive("wheel", { "sample/__init__.py": code, "s.dist-info/METADATA": `Name: my-sample\nVersion: ${version}` });
    expect(statusOf(files, { published: [wheelOf("1.0")] })["tests/a.py"]).toBe("outside");
    expect(statusOf(files, { published: [wheelOf("1.1")] })["tests/a.py"]).toBe("unknown");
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
