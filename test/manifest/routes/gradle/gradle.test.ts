import { expect, test } from "vitest";
import { pathsThatAre } from "../../../support/manifest.js";

const others = ["docs/a.md", "examples/b.txt", "src/test/java/T.java"];
const base = { "src/main/java/A.java": "", ...Object.fromEntries(others.map((path) => [path, ""])) };

test.each([
  ['plugins { java; id("org.springframework.boot") } // from("docs")', []],
  ['val major = version.split(".")[0]', []],
  ['sourceSets { main { resources.srcDir("docs") }\n test { resources.srcDir("examples") } }', ["docs/a.md"]],
  ['jar { from "$rootDir/examples" }', ["examples/b.txt"]],
  ['jar { from(layout.buildDirectory.dir("docs")) { into("examples") } }', []],
  ["jar { from sourceSets.test.output }", ["src/test/java/T.java"]],
  ["jar { from(projectDir) }", others],
  ["jar { from '.' }", others],
  ["task a(type: Exec) { commandLine 'make' }", others],
  ["exec { commandLine 'git', 'describe' }", []],
  ['plugins { id("org.example.mystery") }', others],
  ["plugins { alias(libs.plugins.kotlin.jvm) }", []],
  ["plugins { alias(libs.plugins.mystery) }", others],
  ['apply from: "gradle/more.gradle"', ["docs/a.md"]],
])("%s takes %j besides src/main", (script, taken) => {
  const files = {
    ...base,
    "build.gradle": script,
    "gradle/more.gradle": "jar { from 'docs' }",
    "gradle/libs.versions.toml":
      '[plugins]\nkotlin-jvm = { id = "org.jetbrains.kotlin.jvm" }\nmystery = "org.example.mystery:1"',
  };
  expect(pathsThatAre("outside", files)).toEqual(others.filter((path) => !taken.includes(path)));
});

test("a project holds those that it uses and what the build's own plugins name, but not what its tests use", () => {
  const files = {
    "settings.gradle": "include 'app', 'core', 'kit'",
    "buildSrc/src/main/groovy/my.rules.gradle": "jar { from 'docs' }",
    "app/build.gradle":
      "plugins { id 'my.rules' }\ndependencies {\napi project(':core')\ntestImplementation project(':kit')\n}",
    "app/docs/a.md": "",
    "core/src/main/A.java": "",
    "core/src/test/T.java": "",
    "kit/src/main/B.java": "",
  };
  expect(pathsThatAre("outside", files, { targets: ["app"] })).toEqual(["core/src/test/T.java", "kit/src/main/B.java"]);
});
