import { expect, test } from "vitest";
import { explain, manifestOf, npmPackage, pathsThatAre, statusOf } from "../../../support/manifest.js";

const manifest = (entry_point) => JSON.stringify({ manifest_version: "0.3", name: "b", server: { entry_point } });
const bundle = { "manifest.json": manifest("main.js"), "main.js": "", "docs/a.md": "" };

test("the packer's own patterns come first, and .mcpbignore can undo them", () => {
  const files = { ...bundle, ".mcpbignore": "  DOCS  \r\n!keep.map", "a.map": "", "keep.map": "" };
  expect(pathsThatAre("outside", files)).toEqual([".mcpbignore", "a.map", "docs/a.md"]);
  expect(explain(files, "docs/a.md")).toEqual([".mcpbignore:1 ignores DOCS"]);
});

test("a browser extension is no bundle, and a desktop extension is", () => {
  expect(manifestOf({ "manifest.json": '{"manifest_version": 3, "server": {}}' }).targets).toEqual([]);
  expect(manifestOf({ "manifest.json": '{"dxt_version": "0.1", "server": {}}' }).targets).toHaveLength(1);
});

test("an entry point that is built brings in the package that builds it, whatever the routes", () => {
  const files = {
    "manifest.json": manifest("dist/main.js"),
    ".mcpbignore": "src\ntest",
    "package.json": npmPackage({ files: ["dist"], scripts: { build: "esbuild src/main.js --bundle --outdir=dist" } }),
    "src/main.js": "",
    "test/a.js": "",
  };
  expect(statusOf(files, { routes: ["mcpb"] })).toMatchObject({ "src/main.js": "installed", "test/a.js": "outside" });
});

test.each([
  [{ "manifest.json": manifest("dist/main.js"), ".mcpbignore": "docs" }],
  [{ "manifest.json": '{"manifest_version": "0.3",', "package.json": npmPackage() }],
  [{ ".mcpbignore": `docs\n${"a".repeat(2000)}` }],
])("what cannot be worked out is unknown (%#)", (change) => {
  expect(statusOf({ ...bundle, ...change })["docs/a.md"]).toBe("unknown");
});
