import { describe, expect, it } from "vitest";
import { explain, manifestOf } from "../../../support/manifest.js";
import { type Expected, expectStatuses } from "../../../support/reach.js";

const module = { "go.mod": "module m.test\n" };
const [program, library] = ["package main\n", "package p\n"];
const importing = (path: string) => `${program}import _ "${path}"\n`;

describe("a module", () => {
  it("installs what any platform compiles", () =>
    expectStatuses(module, {
      installed: "go.sum a_plan9.go e_Test.go a_test.s b.c c.hpp d.syso default.pgo docs/a.go only/a.s",
      outside: "a_test.go _a.go .a.go _b.c docs/a.md native/alone.c only/a_test.go testdata/a.go",
    }));

  it("leaves out an example's program, but not a library beside it", () =>
    expectStatuses(
      {
        ...module,
        "examples/a/main.go": program,
        "_examples/b/main.go": program,
        "examples/util/a.go": library,
        "cmd/x/main.go": program,
      },
      { outside: "examples/a/main.go _examples/b/main.go", installed: "examples/util/a.go cmd/x/main.go" },
    ));

  it("doubts what only a name or the tag ignore builds", () =>
    expectStatuses(
      { ...module, "_tools/a.go": library, "gen.go": `//go:build ignore\n\n${importing("m.test/testdata/x")}` },
      { unknown: "_tools/a.go gen.go testdata/x/a.go" },
    ));

  it.each([
    "import ( // func\n\tx `m.test/testdata/x`\n)",
    'import /* var */ . "m.test/test\\x64ata/x"',
    'import "fmt"; import ("os"; _ "m.test/testdata/x")',
  ])("follows %j", (imports) =>
    expectStatuses(
      { ...module, "a.go": `${program}${imports}\nvar s = "m.test/testdata/y"` },
      { installed: "testdata/x/a.go", outside: "testdata/y/a.go" },
    ),
  );

  it("follows an import through a linked folder and in another letter case", () =>
    expectStatuses(
      {
        ...module,
        "a.go": importing("m.test/x"),
        "b.go": importing("m.test/testdata/Y"),
        x: { symlink: "testdata/x" },
      },
      { installed: "testdata/x/a.go", unknown: "testdata/y/a.go", outside: "testdata/z/a.go" },
    ));

  it("compiles only the vendored packages that it imports", () =>
    expectStatuses(
      { ...module, "a.go": importing("o.test/a") },
      { installed: "vendor/modules.txt vendor/o.test/a/a.go", outside: "vendor/o.test/b/b.go" },
    ));

  it("is unknown without a module line", () => expectStatuses({ "go.mod": "oops" }, { unknown: "a_test.go" }));

  it("shows the chain of imports", () => {
    const files = { ...module, "a.go": importing("m.test/testdata/x"), "testdata/x/a.go": library };
    expect(explain(files, "testdata/x/a.go")).toEqual(["go.mod a package of the module → a.go:2 import"]);
  });
});

describe("a module below examples/", () => {
  const rootsWith = (files: Record<string, string>) =>
    manifestOf({ ...module, "examples/o/go.mod": "module o.test", ...files }).targets.map(({ root }) => root);

  it.each([
    { "go.mod": 'module m.test\nreplace(\n\tx.test v1.0.0 => "./examples/o" // why\n)' },
    { "go.mod": "module m.test\nrequire o.test v1.0.0" },
    { "go.work": "use (\n\t.\n\texamples/o\n)" },
    { "go.work": "use .\nreplace x.test => ./examples/o" },
  ])("is a target with %j", (files) => expect(rootsWith(files)).toContain("examples/o"));

  it("is no target when a comment names it", () =>
    expect(rootsWith({ "go.mod": "module m.test\n// replace o.test => ./examples/o" })).toEqual(["."]));
});

it.each<[string, Expected]>([
  ["go build -o out ./examples/a", { installed: "examples/a/main.go", outside: "examples/b/main.go docs/a.md" }],
  ["go -C examples install ./...", { installed: "examples/a/main.go examples/b/main.go" }],
  ["go install m.test/examples/b@latest", { installed: "examples/b/main.go", outside: "examples/a/main.go" }],
  ["go run ./examples/a docs/b.md", { kept: "docs/a.md docs/b.md", outside: "docs/c.md" }],
  ["go generate ./examples/b", { installed: "tests/gen.sh" }],
  ["go vet ./... && go build ./examples/b", { outside: "examples/a/main.go tests/gen.sh" }],
])("an install script that runs %s", (install, expected) =>
  expectStatuses(
    {
      ...module,
      "package.json": JSON.stringify({ name: "p", files: [], scripts: { install } }),
      "examples/a/main.go": `${program}func main() { os.ReadFile("docs/a.md") }`,
      "examples/b/main.go": `${program}//go:generate sh ../../tests/gen.sh\n`,
    },
    expected,
  ),
);

it("proves an example program outside that the tag ignore keeps out of a library's folder", () =>
  expectStatuses(
    {
      "go.mod": "module m",
      "examples/doc.go": "package examples",
      "examples/one.go": "//go:build ignore\n\npackage main",
    },
    { installed: "examples/doc.go", outside: "examples/one.go" },
  ));

it("doubts the files that ko puts in a program's image", () =>
  expectStatuses(
    { ...module, "cmd/a/main.go": program },
    { unknown: "cmd/a/kodata/a.md", outside: "cmd/a/docs/a.md" },
  ));
