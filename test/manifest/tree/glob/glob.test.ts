import { describe, expect, test } from "vitest";
import { UnsafePattern } from "../../../../src/manifest/tree/glob/bounds.js";
import { compileGlob } from "../../../../src/manifest/tree/glob/compile-glob.js";
import { compileGitignore } from "../../../../src/manifest/tree/glob/gitignore.js";

describe("compileGlob", () => {
  test.each([
    ["**/*.{js,ts}", "a/.b/c.ts"],
    ["*.+(js|css)", "a.js"],
    ["*-*-*.*", "a-long-and-ordinary-name.log"],
    ["**/a/**/b/**/c", "x/a/y/b/z/c"],
    ["!a", "!a"],
  ])("%s matches %s", (pattern, path) => {
    expect(compileGlob(pattern).matches(path)).toBe(true);
  });

  test.each([
    "{a,b}".repeat(30),
    "{1..99999999}",
    "+(a|aa)b",
    "*(*)b",
    "+(+(a))b",
    "?(a)".repeat(30),
    "a".repeat(5000),
  ])("refuses unbounded pattern %#", (pattern) => {
    expect(() => compileGlob(pattern)).toThrow(UnsafePattern);
  });

  test("refuses a match that would backtrack for long", () => {
    expect(() => compileGlob(`${"*a".repeat(20)}b`).matches("a".repeat(200))).toThrow(UnsafePattern);
  });
});

describe("compileGitignore", () => {
  const match = compileGitignore("# note\n\ndocs/\r\n*.log\n!keep.log\n!docs/a.md");

  test("gives the deciding rule and its line", () => {
    expect(match("x/a.log")).toEqual({ ignored: true, pattern: "*.log", line: 4 });
    expect(match("keep.log")).toEqual({ ignored: false });
    expect(match("docs/a.md")).toMatchObject({ ignored: true, line: 3 });
    expect(match("A.LOG")).toBeUndefined();
  });

  test.each([
    [`${"*a".repeat(20)}b`, "a".repeat(200)],
    [`${"**/a/".repeat(20)}b`, `${"a/".repeat(100)}c`],
  ])("refuses backtracking match %#", (pattern, path) => {
    expect(() => compileGitignore(pattern)(path)).toThrow(UnsafePattern);
  });
});
