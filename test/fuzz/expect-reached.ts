import { expect } from "vitest";
import { manifestOf } from "../support/manifest.js";

/** Takes an entry of a table in hostile-trees.mjs. */
export function expectReached([, make]) {
  const file = manifestOf({ "docs/a.md": "", ...make() }).files.find(({ path }) => path === "docs/a.md");
  expect(file.status).toMatch(/installed|unknown/);
  expect(JSON.stringify(file.evidence)).not.toContain("Maximum call stack");
}
