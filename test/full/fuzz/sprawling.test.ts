import { expect, test } from "vitest";
import { SPRAWLING } from "../../fuzz/hostile-trees.mjs";
import { statusOf } from "../../support/manifest.js";

test.for(Object.entries(SPRAWLING))("what is reached through %s is not outside", ([, make]) => {
  expect(statusOf({ "docs/a.md": "", ...make() })["docs/a.md"]).toMatch(/installed|unknown/);
});
