import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Comparison, runTool, sampleTrees, writeFiles } from "../../../../support/toolchains.js";

const VERSIONS = {
  "maven-resources-plugin": "3.3.1",
  "maven-compiler-plugin": "3.13.0",
  "maven-surefire-plugin": "3.2.5",
  "maven-jar-plugin": "3.4.1",
  "maven-assembly-plugin": "3.7.1",
  "build-helper-maven-plugin": "3.6.0",
};
const DATA = [
  "src/main/resources/a.txt",
  "src/test/resources/b.txt",
  "docs/guide.md",
  "docs/api/notes.txt",
  "examples/c.txt",
  "examples/deep/d.json",
  "scripts/e.txt",
  "NOTICE",
  "../common/f.txt",
  "../docs/g.md",
];
const SOURCES = ["src/main/java/Main", "src/test/java/Check", "examples/java/Demo", "tools/Tool"];

const tag = (name, ...content) => `<${name}>${content.join("")}</${name}>`;
const some = (...choices) => fc.subarray(choices, { maxLength: Math.min(2, choices.length) });
const property = (name) => `\${${name}}`;
const plugin = (id, ...content) =>
  tag(
    "plugin",
    tag("groupId", id.startsWith("maven") ? "org.apache.maven.plugins" : "org.codehaus.mojo"),
    tag("artifactId", id),
    ...content,
  );
const execution = (id, phase, goal, ...settings) =>
  plugin(
    id,
    tag(
      "executions",
      tag(
        "execution",
        tag("id", goal),
        tag("phase", phase),
        tag("goals", tag("goal", goal)),
        tag("configuration", ...settings),
      ),
    ),
  );

const fileSet = fc
  .tuple(
    fc.constantFrom(
      "docs",
      "./examples/",
      "../common",
      "..",
      ".",
      "src/test/resources",
      property("extra"),
      `${property("project.basedir")}/scripts`,
      `${property("project.parent.basedir")}/docs`,
      `docs/${property("part")}`,
    ),
    some("**/*.md", "*.txt", "deep/", "NOTICE", "docs/**", "common/*"),
    some("**/*.json", "api/**"),
  )
  .map(([folder, includes, excludes]) =>
    [
      tag("directory", folder),
      includes.length > 0 ? tag("includes", ...includes.map((each) => tag("include", each))) : "",
      excludes.length > 0 ? tag("excludes", ...excludes.map((each) => tag("exclude", each))) : "",
    ].join(""),
  );
const resources = fileSet.map((set) => tag("resources", tag("resource", set)));
const plugins = fc.oneof(
  fc.constant(""),
  resources.map((sets) =>
    execution(
      "maven-resources-plugin",
      "process-resources",
      "copy-resources",
      tag("outputDirectory", property("project.build.outputDirectory")),
      sets,
    ),
  ),
  resources.map((sets) => execution("build-helper-maven-plugin", "generate-resources", "add-resource", sets)),
  fc.constantFrom(
    execution(
      "build-helper-maven-plugin",
      "generate-sources",
      "add-source",
      tag("sources", tag("source", "examples/java")),
    ),
    execution("maven-jar-plugin", "package", "test-jar"),
    execution("maven-assembly-plugin", "package", "single", tag("descriptors", tag("descriptor", "assembly.xml"))),
    execution("maven-assembly-plugin", "package", "single", tag("descriptorRefs", tag("descriptorRef", "src"))),
  ),
);
const builds = fc.record({
  source: fc.constantFrom("", "", tag("sourceDirectory", "tools")),
  resources: fc.oneof(fc.constant(""), resources),
  plugins,
  assembly: fileSet,
  place: fc.constantFrom("own", "parent", "profile"),
});

/** A parent and one module. Each file holds its own path, so that it is known in whatever archive it lands. */
function treeOf({ source, resources, plugins, assembly, place }, name) {
  const build = tag("build", resources, tag("plugins", plugins));
  const versions = Object.entries(VERSIONS).map(([id, version]) => plugin(id, tag("version", version)));
  const managed = tag("pluginManagement", tag("plugins", ...versions));
  const profile = (content) =>
    tag("profiles", tag("profile", tag("id", "on"), tag("activation", tag("jdk", "[1,)")), content));
  const identity = (id) => tag("groupId", "test.example") + tag("artifactId", id) + tag("version", "1");
  const project = (...content) => tag("project", tag("modelVersion", "4.0.0"), ...content);
  const marked = (path) => [join("lib", path), `MARK(${join("lib", path)})`];
  return {
    "pom.xml": project(
      identity(`${name}-parent`),
      tag("packaging", "pom"),
      tag("properties", tag("extra", "scripts"), tag("part", "api")),
      tag("build", managed),
      place === "parent" ? profile(build) : "",
    ),
    "lib/pom.xml": project(
      tag("parent", identity(`${name}-parent`)),
      tag("artifactId", name),
      tag("properties", tag("extra", "examples")),
      tag("build", source, place === "own" ? resources + tag("plugins", plugins) : ""),
      place === "profile" ? profile(build) : "",
    ),
    "lib/assembly.xml": tag(
      "assembly",
      tag("id", "all"),
      tag("formats", tag("format", "zip")),
      tag("fileSets", tag("fileSet", assembly, tag("outputDirectory", "all"))),
    ),
    ...Object.fromEntries(DATA.map(marked)),
    ...Object.fromEntries(
      SOURCES.map((stem) => marked(`${stem}.java`)).map(([path, mark]) => [
        path,
        `class ${/(\w+)\.java/.exec(path)[1]} { String mark = "${mark}"; }`,
      ]),
    ),
  };
}

function packedIn(target) {
  const archives = readdirSync(target).filter((name) => /\.(jar|zip)$/.test(name));
  const opened = writeFiles({ empty: "" });
  for (const archive of archives) runTool("jar", ["xf", join(target, archive)], opened);
  return readdirSync(opened, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .flatMap((entry) => /MARK\((.*?)\)/.exec(readFileSync(join(entry.parentPath, entry.name), "latin1"))?.[1] ?? []);
}

test("nothing that mvn package puts in an archive is outside", { timeout: 1_200_000 }, () => {
  const trees = sampleTrees(builds, 40).map((build, index) => treeOf(build, `t${index}`));
  // One reactor builds them all, since starting Maven takes longer than a build.
  const modules = tag("modules", ...trees.map((_, index) => tag("module", `t${index}/lib`)));
  const folder = writeFiles({
    "pom.xml": tag(
      "project",
      tag("modelVersion", "4.0.0"),
      tag("groupId", "test.example"),
      tag("artifactId", "all"),
      tag("version", "1"),
      tag("packaging", "pom"),
      modules,
    ),
    ...Object.fromEntries(
      trees.flatMap((files, index) => Object.entries(files).map(([path, text]) => [`t${index}/${path}`, text])),
    ),
  });
  const { stdout } = runTool("mvn", ["--batch-mode", "--fail-at-end", "-DskipTests", "package"], folder);

  const comparison = new Comparison();
  for (const [index, files] of trees.entries())
    if (new RegExp(`\\] t${index} \\.+ SUCCESS`).test(stdout))
      comparison.add(files, packedIn(join(folder, `t${index}/lib/target`)));
  expect(comparison.trees, stdout.slice(-3000)).toBeGreaterThan(trees.length * 0.7);
  expect(comparison.used).toBeGreaterThan(comparison.trees * 2);
  comparison.expectSound("mvn", 0.4);
});
