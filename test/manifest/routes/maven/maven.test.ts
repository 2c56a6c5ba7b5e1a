import { expect, test } from "vitest";
import { manifestOf, pathsThatAre, statusOf } from "../../../support/manifest.js";

const property = (name) => `\${${name}}`;
const pom = (content = "", id = "lib") =>
  `<project><groupId>a.b</groupId><artifactId>${id}</artifactId>${content}</project>`;
const plugin = (id, content) =>
  `<build><plugins><plugin><artifactId>${id}</artifactId>${content}</plugin></plugins></build>`;
const goal = (name, settings = "") =>
  `<executions><execution><goals><goal>${name}</goal></goals><configuration>${settings}</configuration></execution></executions>`;
const resource = (content) => `<build><resources><resource>${content}</resource></resources></build>`;
const others = ["docs/a.md", "docs/b.txt", "examples/c.txt", "src/test/java/T.java"];
const base = { "src/main/java/A.java": "", ...Object.fromEntries(others.map((path) => [path, ""])) };

test.each([
  ["", []],
  [resource("<directory>docs</directory>"), ["docs/a.md", "docs/b.txt"]],
  [resource("<directory>.</directory><includes><include>**/*.md</include></includes>"), ["docs/a.md"]],
  [
    `<properties><d>exam</d></properties>${resource(`<directory>${property("d")}ples</directory>`)}`,
    ["examples/c.txt"],
  ],
  [resource(`<directory>${property("env.FOLDER")}</directory>`), others],
  [`<profiles><profile>${resource("<directory>examples</directory>")}</profile></profiles>`, ["examples/c.txt"]],
  [plugin("maven-jar-plugin", goal("test-jar")), ["src/test/java/T.java"]],
  [
    plugin("build-helper-maven-plugin", goal("add-source", "<sources><source>examples</source></sources>")),
    ["examples/c.txt"],
  ],
  [plugin("build-helper-maven-plugin", goal("add-test-source", "<sources><source>examples</source></sources>")), []],
  [plugin("maven-checkstyle-plugin", goal("check", "<configLocation>docs/b.txt</configLocation>")), []],
  [plugin("exec-maven-plugin", "<configuration><mainClass>A</mainClass></configuration>"), []],
  [plugin("exec-maven-plugin", goal("exec")), others],
  ["<parent><artifactId>spring-boot-starter-parent</artifactId></parent>", []],
  ["<parent><artifactId>company-parent</artifactId></parent>", others],
  ["<unclosed>", others],
])("%s takes %j besides src/main", (content, taken) => {
  expect(pathsThatAre("outside", { ...base, "pom.xml": pom(content) })).toEqual(
    others.filter((path) => !taken.includes(path)),
  );
});

test("an assembly takes what its descriptor names", () => {
  const files = {
    ...base,
    "pom.xml": pom(
      plugin("maven-assembly-plugin", goal("single", "<descriptors><descriptor>all.xml</descriptor></descriptors>")),
    ),
    "all.xml":
      "<assembly><fileSets><fileSet><includes><include>docs/</include></includes></fileSet></fileSets></assembly>",
  };
  expect(pathsThatAre("outside", files)).toEqual(["examples/c.txt", "src/test/java/T.java"]);
});

test("a module holds its parent's settings and its dependencies, but not those of its tests", () => {
  const parent = "<parent><groupId>a.b</groupId><artifactId>all</artifactId></parent>";
  const uses = (id, scope) => `<dependency><artifactId>${id}</artifactId><scope>${scope}</scope></dependency>`;
  const files = {
    "pom.xml": pom(resource("<directory>docs</directory>"), "all"),
    "app/pom.xml": `\uFEFF<project>${parent}<artifactId>app</artifactId><name>&oslash;</name><dependencies>${uses("core", "compile")}${uses("kit", "test")}</dependencies></project>`,
    "app/docs/a.md": "",
    "examples/core/pom.xml": pom("", "core"),
    "examples/core/src/main/A.java": "",
    "kit/pom.xml": pom("", "kit"),
    "kit/src/main/B.java": "",
  };
  expect(pathsThatAre("outside", files, { targets: ["a.b:app"] })).toEqual(["kit/pom.xml", "kit/src/main/B.java"]);
});

test("the wrapper that a README runs casts no doubt", () => {
  const files = { ...base, "pom.xml": pom(), mvnw: '#!/bin/sh\nexec "$(mystery)"', "README.md": "./mvnw install" };
  expect(statusOf(files)).toMatchObject({ mvnw: "installed", "docs/a.md": "outside" });
  expect(manifestOf(files).installs).toMatchObject([{ id: "maven:.", name: "a.b:lib" }]);
});

test("a plugin may build a front end from files outside the project", () => {
  const files = {
    ...base,
    "app/pom.xml": pom(plugin("frontend-maven-plugin", goal("npm"))),
    "app/web/package.json": '{ "private": true, "scripts": { "build": "cp ../../docs/a.md dist" } }',
  };
  expect(statusOf(files, { routes: ["maven"] })).toMatchObject({ "docs/a.md": "unknown", "docs/b.txt": "outside" });
});
