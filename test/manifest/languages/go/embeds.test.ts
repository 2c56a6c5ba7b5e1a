import { describe, it } from "vitest";
import { type Expected, expectStatuses } from "../../../support/reach.js";

const module = { "go.mod": "module m.test\n" };
const embedding = (patterns: string) => `package p\n\n//go:embed ${patterns}\nvar files embed.FS\n`;

it.each<[string, Expected]>([
  ["docs", { installed: "docs/x/a", outside: "docs/_a docs/x/.a" }],
  ["docs/*", { installed: "docs/_a docs/.x/a", outside: "docs/x/_a" }],
  ["all:docs", { installed: "docs/_x/.a" }],
  ["*/[!a].md", { installed: "docs/a.md docs/!.md", outside: "docs/a.txt" }],
  ['`docs/a`\t"docs/\\142"', { installed: "docs/a docs/b", outside: "docs/c" }],
  ["docs/{a,b}*", { installed: "docs/{a,b}", outside: "docs/a" }],
])("//go:embed %s", (patterns, expected) => expectStatuses({ ...module, "a.go": embedding(patterns) }, expected));

it("sees no directive in a string or a block comment", () =>
  expectStatuses(
    { ...module, "a.go": "package p\nvar s = `\n//go:embed docs\n`\n/*\n//go:embed docs\n*/\n// go:embed docs" },
    { outside: "docs/a" },
  ));

describe("embedded build output", () => {
  const server = { ...module, "server/a.go": embedding("all:dist"), "server/dist/.gitkeep": "" };

  it.each([
    { "docs/ui/vite.config.js": 'export default { build: { outDir: "../../server/dist" } }' },
    { Makefile: "ui:\n\tcp -r docs/ui/. $(CURDIR)/server/dist" },
    { Makefile: "ui:\n\tcp -r docs/ui/build/* server/dist", "docs/ui/package.json": "{}" },
    { "server/gen.go": "package p\n//go:generate npm --prefix ../docs/ui run build" },
    { "docs/ui/package.json": '{ "scripts": { "build": "vite build" } }' },
  ])("may be made from the folder in %j", (files) =>
    expectStatuses({ ...server, ...files }, { unknown: "docs/ui/src/a.js", outside: "docs/a.md server/a_test.go" }),
  );

  it("comes from what a surrounding project's script builds, even one that builds the program too", () =>
    expectStatuses(
      {
        ...server,
        "package.json": '{ "files": [], "scripts": { "build": "cp docs/a.md server/dist && go build ./server" } }',
      },
      { kept: "docs/a.md", outside: "docs/b.md" },
    ));

  it("may be made from anything when nothing tells", () =>
    expectStatuses(server, { unknown: "docs/a.md", outside: "a_test.go" }));

  it("is not suspected of a plain folder", () =>
    expectStatuses(
      { ...module, "a.go": embedding("static"), Makefile: "lint:\n\tprettier static docs" },
      { installed: "static/a.css", outside: "docs/a.md" },
    ));
});

it.each<[string, Expected]>([
  ['// #include "../testdata/a.h"', { installed: "testdata/a.h", outside: "testdata/b.h" }],
  ['/*\n// #include "../testdata/a.h"\n*/', { outside: "testdata/a.h" }],
  [
    "/*\n#cgo linux CFLAGS: -I${SRCDIR}/../testdata/inc\n*/",
    { unknown: "testdata/inc/features.h", outside: "testdata/b.h" },
  ],
  ["// #cgo CFLAGS: -I..\n// #include <testdata/a.h>", { unknown: "testdata/a.h", outside: "testdata/b.h" }],
  ["// #cgo LDFLAGS: ${SRCDIR}/../testdata/a.o -L. -lx", { kept: "testdata/a.o p/libx.a", outside: "p/a_test.go" }],
  ['// #cgo CFLAGS: -include "../testdata/a.h"', { installed: "testdata/a.h" }],
])("the cgo preamble %j", (preamble, expected) =>
  expectStatuses({ ...module, "p/a.go": `package p\n\n${preamble}\nimport "C"\n` }, expected),
);
