import { test } from "vitest";
import { expectReached, json, project } from "./project.js";

const DOCS_AND_TESTS = "docs test/a.test.js";

test.each<[object, string]>([
  [{}, "*"],
  [{ include: ["src"] }, "*"],
  [{ publish: { include: ["src", "LICENSE"] } }, ""],
  [{ publish: { include: ["src", "./docs/"] } }, "docs"],
  [{ publish: { include: ["**/*.JS"], exclude: ["**/*.test.js"] } }, "examples/demo.js"],
  [{ exclude: ["examples"], publish: { exclude: ["*.md"] } }, DOCS_AND_TESTS],
  [{ publish: { exclude: ["docs/", "!docs/guide.md", "ex*", "test", "AGENTS.md"] } }, "docs/guide.md"],
  [{ publish: { exclude: ["{docs,test}/**", "examples/**", "AGENTS.md"] } }, DOCS_AND_TESTS],
  [{ exclude: ["docs"], publish: { include: ["docs/guide.md"] } }, "docs/guide.md"],
  [{ publish: { include: ["built"] } }, "*"],
])("JSR with %j", (settings, expected) => {
  for (const name of ["jsr.json", "deno.jsonc"])
    expectReached(project({}, { [name]: json({ exports: "./src/a.ts", ...settings }), "src/a.ts": "" }), expected);
});

test("a jsr.json that cannot be parsed may publish anything", () => {
  expectReached(project({}, { "jsr.json": "{" }), "*");
});
