import { expect, test } from "vitest";
import { manifestOf, npmPackage, pathsThatAre, skill, statusOf } from "../../../support/manifest.js";

test.each([
  skill(),
  `\ufeff${skill().replaceAll("\n", "\r\n")}`,
  "---\nname: greet\ndescription: >\n  Greets\n  people.\n---\n",
  "---\nname: greet\ndescription: Use when: someone arrives\n---\n",
])("%j is a skill", (text) => {
  const files = { "s/SKILL.md": text, "s/tests/a.py": "", "docs/a.md": "" };
  expect(manifestOf(files).targets).toEqual([{ route: "skill", root: "s", name: "greet" }]);
  expect(pathsThatAre("installed", files)).toEqual(["s/SKILL.md", "s/tests/a.py"]);
});

test.each([
  ["SKILL.md", "# Greet\n"],
  ["SKILL.md", "---\nname: greet\n---\n"],
  ["SKILL.md", "---\nname: greet\ndescription: never closed\n"],
  ["skill.md", skill()],
])("%s with %j makes its folder unknown, and no target", (name, text) => {
  const files = { [`s/${name}`]: text, "s/tests/a.py": "", "docs/a.md": "" };
  expect(pathsThatAre("outside", files)).toEqual([]);
  expect(statusOf({ ...files, "package.json": npmPackage() })).toMatchObject({
    "s/tests/a.py": "unknown",
    "docs/a.md": "outside",
  });
});

test("a page about skills is no skill", () => {
  const files = { "package.json": npmPackage(), "docs/SKILL.md": "# How to", "guide/skill.md": "# How to" };
  expect(pathsThatAre("outside", files)).toEqual(["docs/SKILL.md", "guide/skill.md"]);
});
