import { realpathSync } from "node:fs";
import { join, posix } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import {
  Comparison,
  type Files,
  runTool,
  sampleTrees,
  withoutClashes,
  writeFiles,
} from "../../../../support/toolchains.js";

const PACKAGES = [
  ".",
  "lib",
  "internal/x",
  "testdata/stub",
  "lib/testdata",
  "_hidden",
  ".dot/p",
  "examples/one",
  "examples/util",
  "docs",
  "tests",
  "examples/mod",
  "examples/mod/sub",
  "examples/mod/testdata/t",
  "lib/vendor",
];
const SOURCES = [
  "a.go",
  "b_windows.go",
  "c_darwin_arm64.go",
  "d_test.go",
  "e_Test.go",
  "_f.go",
  "test.go",
  "g_linux_test.go",
];
const DATA = [
  "n.txt",
  "static/a.txt",
  "static/.b.txt",
  "static/_c/d.txt",
  "static/e/_f.txt",
  "static/e/g h.txt",
  "static/é.txt",
  "static/!.txt",
  "testdata/t.txt",
  "x.s",
  "x_test.s",
  "y.c",
  "y.h",
  "z.cpp",
  "r.syso",
  "_u.c",
];
const EMBEDS = [
  "n.txt",
  "*.txt",
  "static",
  "all:static",
  "static/*",
  "static/*/*",
  "all:static/e",
  '"static/e/g h.txt"',
  "`testdata`",
  "static/?.txt",
  "static/[!a].txt",
  "static/[^a].txt",
  '"st\\x61tic/_c"',
  "*_test.go",
  "*/*.txt",
  "static/**",
];
const FIELDS =
  "GoFiles CgoFiles CFiles CXXFiles MFiles HFiles FFiles SFiles SwigFiles SwigCXXFiles SysoFiles EmbedFiles".split(" ");
const PLATFORMS = [
  { GOOS: "linux", GOARCH: "amd64", GOFLAGS: "-tags=extra" },
  { GOOS: "windows", GOARCH: "amd64", GOFLAGS: "" },
  { GOOS: "darwin", GOARCH: "arm64", GOFLAGS: "" },
];

const source = fc.record({
  folder: fc.constantFrom(...PACKAGES),
  name: fc.constantFrom(...SOURCES),
  constraint: fc.constantFrom("", "", "//go:build extra\n\n", "//go:build !linux\n\n", "/* package main */\n"),
  imports: fc.array(fc.constantFrom(...PACKAGES.slice(1), "linked"), { maxLength: 2 }),
  style: fc.constantFrom('import _ "P"\n', "import (\n\t// func\n\tx `P`\n)\n", 'import /* var */ . "P";'),
  cgo: fc.boolean(),
  embeds: fc.array(fc.constantFrom(...EMBEDS), { maxLength: 2 }),
  data: fc.subarray(DATA, { minLength: 8 }),
  linked: fc.nat(9),
});
const module = fc.record({
  sources: fc.array(source, { minLength: 5, maxLength: 10 }),
  nested: fc.constantFrom("none", "replace", "work", "alone"),
  linkTo: fc.constantFrom(...PACKAGES.slice(1)),
});

function filesOf({ sources, nested, linkTo }: typeof module extends fc.Arbitrary<infer T> ? T : never) {
  const importPath = (folder: string) =>
    nested === "none" ? `m.test/${folder}` : `m.test/${folder}`.replace("m.test/examples/mod", "o.test/mod");
  const files: Files = { "go.mod": "module m.test // the module\n\ngo 1.19\n", linked: { symlink: linkTo } };
  if (nested !== "none") files["examples/mod/go.mod"] = 'module "o.test/mod"\n\ngo 1.19\n';
  if (nested === "replace")
    files["go.mod"] += "require o.test/mod v0.0.0\nreplace (\n\to.test/mod v0.0.0 => ./examples/mod\n)\n";
  if (nested === "work") files["go.work"] = 'go 1.19\nuse .\nuse "./examples/mod"\n';
  for (const [i, { folder, name, constraint, imports, style, cgo, embeds, data, linked }] of sources.entries()) {
    const path = posix.join(folder, name);
    const text = [
      `${constraint}package ${folder === "." || folder === "examples/one" ? "main" : "p"}\n`,
      cgo && !name.endsWith("_test.go") ? 'import "C"\n' : "",
      ...imports.map((imported) => style.replace("P", importPath(imported))),
      embeds.length > 0
        ? `import _ "embed"\nconst q = '"'\nconst r = \`/*\`\n\t//go:embed ${embeds.join("\t")}\nvar v string\n`
        : "",
    ].join("");
    files[linked === 0 ? `testdata/real${i}_test.go` : path] = text;
    if (linked === 0) files[path] = { symlink: posix.relative(folder, `testdata/real${i}_test.go`) };
    for (const file of data) files[posix.join(folder, file)] = "\n";
  }
  return withoutClashes(files);
}

function compiled(folder: string, platform: Record<string, string>) {
  const env = { ...platform, CGO_ENABLED: "1", GOPROXY: "off", GOTOOLCHAIN: "local" };
  const args = [
    "list",
    "-e",
    "-deps",
    "-buildvcs=false",
    `-json=Dir,Name,ImportPath,Imports,DepOnly,${FIELDS}`,
    "./...",
  ];
  const { ok, stdout, stderr } = runTool("go", args, folder, env);
  if (!ok) throw new Error(stderr);
  const packages = JSON.parse(`[${stdout.replaceAll("}\n{", "},{")}]`).filter((p) => p.Dir?.startsWith(folder));
  const built = new Set<(typeof packages)[number]>(
    packages.filter((p) => !p.DepOnly && !(p.Name === "main" && p.Dir.includes("/examples/"))),
  );
  for (const { Imports = [] } of built) for (const p of packages) if (Imports.includes(p.ImportPath)) built.add(p);
  return [...built].flatMap((p) => FIELDS.flatMap((field) => p[field] ?? []).map((name) => join(p.Dir, name)));
}

it("calls no file outside that go list compiles or embeds on any of three platforms", () => {
  const comparison = new Comparison();
  for (const files of sampleTrees(module, 30).map(filesOf)) {
    const folder = realpathSync(writeFiles(files));
    const paths = PLATFORMS.flatMap((platform) => compiled(folder, platform));
    comparison.addOpened(files, folder, paths);
  }
  expect(comparison.used).toBeGreaterThan(comparison.trees * 5);
  comparison.expectSound("go list", 0.3);
});
