import { expect, test } from "vitest";
import { explain, npmPackage, statusOf } from "../../../support/manifest.js";

/** A program whose last modules come after the allowance for reading closely. */
function largeProgram(last, length = 12) {
  const files = {
    "package.json": npmPackage({ files: [], scripts: { start: "node src/m0.js" } }),
    "README.md": "npm start",
    "docs/a.md": "",
    "examples/a.txt": "",
    "test/a.txt": "",
    [`src/m${length}.js`]: last,
  };
  for (let n = 0; n < length; n++) files[`src/m${n}.js`] = `import "./m${n + 1}.js";\n// ${"x".repeat(60_000)}`;
  return files;
}
const kept = (files) =>
  Object.entries(statusOf(files)).flatMap(([path, status]) =>
    /^(docs|examples|test)\//.test(path) && status !== "outside" ? path : [],
  );

test.each([
  ['import express from "express"; express.static("docs");', ["docs/a.md"]],
  ['export const PAGES = "../docs";', ["docs/a.md"]],
  ["export const page = (name) => `docs/${name}.md`;", ["docs/a.md"]],
  ['export const isTest = process.env.NODE_ENV === "test";', []],
  ['// See "examples".\nexport {};', []],
  ['import fs from "node:fs"; fs.readdirSync("do" + "cs");', ["docs/a.md"]],
])("far into a program, %s keeps %j", (last, expected) => {
  expect(kept(largeProgram(last))).toEqual(expected);
});

test("a small program is read closely", () => {
  expect(kept(largeProgram('export const TITLE = "docs";', 1))).toEqual([]);
});

test("a program that is too large even to skim leaves every file in doubt", () => {
  const files = largeProgram("", 70);
  for (const path of Object.keys(files)) if (path.startsWith("src/")) files[path] += '\nimport "node:fs";';
  expect(kept(files)).toHaveLength(3);
  expect(JSON.stringify(explain(files, "docs/a.md"))).toContain("too much work");
});
