import { expect, it } from "vitest";
import { includesOf } from "../../../../src/manifest/languages/c/includes.js";
import { expectStatuses } from "../../../support/reach.js";

it.each([
  '#include "a.h"',
  " # /* why\n */ include<a.h>",
  '#inc\\\nlude "a.h"',
  '%:include_next "a.h"',
  '#embed "a.h" limit(4)',
  'char *s = "/*";\n#import "a.h"\n/* */',
  'auto s = R"x(" /*)x";\n#include "a.h"\n/* */',
  'int n = 1\'000;\r#include "a.h"',
  '#define TABLE "a.h"\n#include TABLE',
  '\t.incbin "a.h"',
  'asm(".include \\"a.h\\"");',
  '%include "a.h"',
  "      INCLUDE 'a.h'",
])("reads %j", (source) => expect(includesOf(source).map(({ name }) => name)).toEqual(["a.h"]));

it.each(['// #include "a.h"', '/*\n#include "a.h"\n*/', '// more \\\n#include "a.h"'])("skips %j", (source) =>
  expect(includesOf(source)).toEqual([]),
);

it("keeps line numbers across comments and continuations", () =>
  expect(includesOf('/*\n\n*/\n#define A \\\n1\n#include "a.h"')).toMatchObject([{ line: 6 }]));

const goPackage = { "go.mod": "module m.test", "p/a.go": "package p" };

it("looks across the tree only for a header that is not beside its file", () =>
  expectStatuses(
    { ...goPackage, "p/a.c": '#include "a.h"\n#include "x/b.h"', "testdata/x/b.h": '#include "c.h"' },
    { installed: "p/a.h", unknown: "testdata/x/b.h testdata/x/c.h", outside: "testdata/a.h testdata/b.h" },
  ));

it("doubts the package of an include that a macro from elsewhere names", () =>
  expectStatuses({ ...goPackage, "p/a.c": "#include TABLE" }, { unknown: "p/testdata/a.h" }));
