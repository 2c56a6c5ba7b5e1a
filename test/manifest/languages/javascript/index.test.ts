import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { parseProgram } from "../../../../src/manifest/languages/javascript/parse.js";
import { manifestOf } from "../../../support/manifest.js";
import { type Files, project } from "../../routes/npm/project.js";

const soup = (words: string, separator: string) =>
  fc.array(fc.constantFrom(...words.split(" "), "\n", "\t"), { maxLength: 25 }).map((list) => list.join(separator));

/** The ledger turns an exception into `unknown`, which would hide a fault here. Only a refused pattern may throw. */
function expectNoFault(files: Files) {
  const rules = manifestOf(files).files.flatMap(({ evidence }) => evidence.map(({ rule }) => rule));
  expect(rules.filter((rule) => /could not be followed(?!: the pattern)/.test(rule))).toEqual([]);
}

const check = <T>(arbitrary: fc.Arbitrary<T>, filesOf: (value: T) => Files) =>
  fc.assert(
    fc.property(arbitrary, (value) => expectNoFault(filesOf(value))),
    { numRuns: 150, seed: 1 },
  );

test("no shell line makes the finder fail", () => {
  const words = `cd cp npm run build pnpm yarn -r --filter -C tsc -p vite node -e sh -c make find xargs env npx tar . .. / docs * $X "$@"
    \${X%/*} $(pwd) X=docs && | ; ( ) < > -- constructor __proto__ ' {a,b} [ turbo nx python -m uv source`;
  check(soup(words, " "), (build) => project({ scripts: { build } }));
});

test("no Makefile or gyp file makes the finder fail", () => {
  const words =
    "a b.c % : := += = $( ) $@ $< , include Makefile define endef call foreach shell wildcard \\ [ ] { } 'action' '<!(x)' #";
  check(soup(words, " "), (text) => project({ scripts: { build: "make" } }, { Makefile: text, "binding.gyp": text }));
});

test("no JavaScript makes the finder fail", () => {
  const { expression } = fc.letrec<{ expression: string }>((tie) => ({
    expression: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(
        "a",
        "f",
        "'docs'",
        "'..'",
        "__dirname",
        "require",
        "require('fs')",
        "require('path')",
        "require('./a')",
        "exports",
        "1n",
      ),
      fc
        .tuple(
          fc.constantFrom(
            "X(Y)",
            "X(...Y)",
            "X[Y]",
            "(X).join(Y)",
            "(X).map(Y)",
            "(X).readFileSync(Y)",
            "(X).constructor",
            "[X, , ...Y]",
            "({ ...X, entry: Y })",
            "(X + Y)",
            "(a = X)",
            "((a, ...f) => X)",
            "new URL(X, Y)",
            "import(X)",
            "`${X}/${Y}`",
          ),
          tie("expression"),
          tie("expression"),
        )
        .map(([form, x, y]) => form.replace(/[XY]/g, (hole) => `(${hole === "X" ? x : y})`)),
    ),
  }));
  check(fc.tuple(expression, expression, expression), ([x, y, z]) =>
    project(
      { scripts: { build: "rollup -c a.js" } },
      { "a.js": `let a = ${x}; function f(a) { return ${y} } module.exports = ${z}` },
    ),
  );
});

test("no shape of package.json or tsconfig.json makes the route fail", () => {
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(".", "..", "file:.", ["*"], { __proto__: "x" }, { a: "." }),
  );
  const keys =
    "name main bin exports imports directories workspaces dependencies overrides bundleDependencies publishConfig extends include references compilerOptions";
  check(fc.dictionary(fc.constantFrom(...keys.split(" ")), value), (fields) =>
    project(
      { ...fields, scripts: { build: "tsc -b && unbuild" } },
      { "tsconfig.json": JSON.stringify(fields), "src/a.ts": "import '#a'; import 'a'" },
    ),
  );
});

test("a wake-up that was meant for the last parse does not give later files the wrong code", () => {
  const wait = vi.spyOn(Atomics, "wait").mockReturnValueOnce("ok");
  const sizes = [5000, 1, 2].map((count) => parseProgram("a.js", "a;".repeat(count))?.body.length);
  wait.mockRestore();
  expect(sizes).toEqual([5000, 1, 2]);
});
