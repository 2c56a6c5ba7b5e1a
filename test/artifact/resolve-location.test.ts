import { describe, expect, it } from "vitest";
import { openInline } from "../../src/artifact/inline.js";
import { openArtifact } from "../../src/artifact/open.js";
import { resolveLocation } from "../../src/artifact/resolve-location.js";
import { suggestScanRoot } from "../../src/artifact/suggest-scan-root.js";
import { writeTree } from "../support/trees.js";

const treeOf = (paths, more = {}) =>
  openInline({ files: { ...Object.fromEntries(paths.map((path) => [path, ""])), ...more } });
const tree = treeOf(
  [
    "lib/a.js",
    "lib/test/a.js",
    "test/a.js",
    "test/a b.js",
    "test/50%.js",
    "test/é.js",
    "test/x.tar",
    "docs/a.md",
    "docs/b.MD",
    "docs/c.txt",
    "docs/sub/d.md",
    "skill/SKILL.md",
    "skill/e.md",
  ],
  {
    "links/lib": { symlink: "../lib/test" },
    "links/file": { symlink: "../lib/a.js" },
    away: { symlink: "/etc/hosts" },
    loop: { symlink: "loop" },
  },
);

/** The files, with "?" when they cannot support a dismissal and "!" for a member. */
function resolve(location, scanRoot?, within = tree) {
  const { files, resolved, member } = resolveLocation(
    within,
    { kind: "file", ...(typeof location === "string" ? { path: location } : location) },
    scanRoot,
  );
  return `${[...files].sort().join(" ")}${resolved ? "" : "?"}${member ? "!" : ""}`;
}

it.each([
  ["./test//a.js", undefined, "test/a.js"],
  [".\\test\\a.js", undefined, "test/a.js"],
  ["test/../lib/a.js", undefined, "lib/a.js"],
  ["test/e\u0301.js", undefined, "test/é.js"],
  ["a.js", undefined, "?"],
  ["Test/a.js", undefined, "?"],
  ["../test/a.js", "/repo", "?"],
  ["/test/a.js", undefined, "?"],
  ["/test/a.js", "/", "test/a.js"],
  ["test/a.js", "/repo", "test/a.js"],
  ["/repo/test/a.js", "/repo/", "test/a.js"],
  ["/repository/test/a.js", "/repo", "?"],
  ["/repo/repo/test/a.js", "/repo", "?"],
  ["/repo/../test/a.js", "/repo", "?"],
  ["/REPO/test/a.js", "/repo", "?"],
  ["c:\\Work\\Repo\\test\\a.js", "C:\\work\\repo\\", "test/a.js"],
  ["D:\\repo\\test\\a.js", "C:\\repo", "?"],
  ["\\\\?\\C:\\repo\\test\\a.js", "C:/repo", "test/a.js"],
  ["\\\\host\\share\\test\\a.js", "\\\\host\\share", "test/a.js"],
  ["file:///C:/my%20repo/test/a%20b.js", "C:\\my repo", "test/a b.js"],
  ["file:///c%3A/repo/test/a.js", "C:\\repo", "test/a.js"],
  ["file://localhost/repo/test/a.js", "file:///repo", "test/a.js"],
  ["https://example.com/test/a.js", undefined, "?"],
  ["checkout/test/a.js", "./checkout", "test/a.js"],
  ["../checkout/test/a.js", "../checkout", "test/a.js"],
  ["test/a.js", "checkout", "test/a.js?"],
  ["lib/test/a.js", "lib", "lib/test/a.js test/a.js"],
  ["test/a%20b.js", undefined, "?"],
  [{ path: "test/a%20b.js", uri: true }, undefined, "test/a b.js"],
  [{ path: "test/a%2520b.js", uri: true }, undefined, "?"],
  [{ path: "test/50%.js", uri: true }, undefined, "test/50%.js"],
  ["lib/", undefined, "lib/a.js lib/test/a.js"],
  ["test/x.tar!/inner.zip!/a.js", undefined, "test/x.tar!"],
  ["test/x.tar!inner/a.js", undefined, "test/x.tar!"],
  ["test/x.tar!/../a.js", undefined, "test/x.tar!"],
  ["lib/gone.tar!/../../test/a.js", undefined, "test/a.js?"],
  ["links/file", undefined, "lib/a.js links/file"],
  ["links/lib/a.js", undefined, "lib/test/a.js"],
  ["links/lib/../a.js", undefined, "lib/a.js"],
  ["links", undefined, "lib/a.js lib/test/a.js links/file links/lib"],
  ["away", undefined, "away?"],
  ["loop", undefined, "loop?"],
  ["docs/SKILL.md", undefined, "?"],
  [{ kind: "skill", path: "docs/SKILL.md" }, undefined, "docs/a.md docs/b.MD"],
  [{ kind: "skill", path: "skill/SKILL.md" }, undefined, "skill/SKILL.md"],
  [{ kind: "skill", path: "lib/SKILL.md" }, undefined, "?"],
  [{ kind: "unreliable", path: "lib/a.js" }, undefined, "lib/a.js?"],
  [{ base: "/repo", path: "test/a.js" }, undefined, "test/a.js"],
  [{ base: "/repo/lib", path: "test/a.js" }, "/repo", "lib/test/a.js"],
  [{ base: "/repo/lib", path: "test/a.js" }, undefined, "lib/test/a.js test/a.js"],
  [{ base: "/mono", path: "app/test/a.js" }, "/mono/app", "test/a.js"],
  [{ base: "/other", path: "test/a.js" }, "/repo", "test/a.js?"],
  [{ base: "lib", path: "a.js" }, undefined, "lib/a.js"],
  [{ base: ".", path: "test/a.js" }, "/repo", "test/a.js"],
])("resolves %j under %s to %s", (location, scanRoot, expected) => {
  expect(resolve(location, scanRoot)).toBe(expected);
});

it("takes the scan root for the whole tree", () => {
  expect(resolveLocation(tree, { kind: "file", path: "/repo" }, "/repo").files).toEqual(tree.paths);
});

it("names a file whose own name spells the way to another", async () => {
  const names = ["lib/..\\test\\a.js", "lib/..%2Ftest%2Fa.js", "test/x!/a.js", "test/x", "test/a.js"];
  const odd = await openArtifact(writeTree(Object.fromEntries(names.map((name) => [name, ""]))));
  expect(resolve(names[0], undefined, odd)).toBe(`${names[0]} test/a.js`);
  expect(resolve({ path: names[1], uri: true }, undefined, odd)).toBe(`${names[1]} test/a.js`);
  expect(resolve(names[2], undefined, odd)).toBe("test/x test/x!/a.js!");
});

describe("a Go import path", () => {
  const go = treeOf(["sdk/a.go", "sdk/a_test.go", "sdk/demo/main.go", "sdk/demo/deep/b.go"], {
    "sdk/go.mod": '// sdk\nmodule "example.com/app" // ours\n',
  });
  const inPackage = (path, via = []) => resolve({ kind: "go-package", path, via }, "/repo", go);

  it("names the package's own files, and those of the tree's packages that it calls", () => {
    expect(inPackage("example.com/app")).toBe("sdk/a.go");
    expect(inPackage("example.com/app/demo", ["os"])).toBe("sdk/demo/main.go");
    expect(inPackage("example.com/app/demo", ["example.com/app"])).toBe("sdk/a.go sdk/demo/main.go");
  });

  it("needs the module's exact name", () => {
    expect(inPackage("example.com/application/demo")).toBe("?");
    expect(inPackage("sdk/demo")).toBe("?");
  });
});

describe("suggestScanRoot", () => {
  const suggest = (paths, scanRoot?) =>
    suggestScanRoot(
      tree,
      paths.map((path) => ({ kind: "file", path })),
      scanRoot,
    );

  it("names the root that mends the most", () => {
    expect(suggest(["/ci/app/lib/test/a.js", "/ci/app/lib/a.js", "/ci/app/lib/a.js", "/ci/app/gone.js"])).toEqual({
      scanRoot: "/ci/app",
      mended: 3,
    });
    expect(suggest(["C:\\src\\lib\\a.js"], "/repo")).toEqual({ scanRoot: "C:/src", mended: 1 });
    expect(suggest(["app/lib/a.js"])).toEqual({ scanRoot: "app", mended: 1 });
  });

  it("stays silent when no one cause explains half of them", () => {
    expect(suggest(["/x/lib/a.js", "gone.js", "lost.js"])).toBeUndefined();
    expect(suggest([])).toBeUndefined();
  });
});
