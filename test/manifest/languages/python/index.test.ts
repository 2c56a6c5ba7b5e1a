import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { explain, statusOf } from "../../../support/manifest.js";
import { EXACT, HARMLESS, NARROW, PRELUDE, TREE, VAGUE } from "./scripts.js";

const SETUP = '\nimport setuptools\nsetuptools.setup(packages=["sample"])\n';
const project = (script: string, files = {}) => ({ ...TREE, "setup.py": PRELUDE + script + SETUP, ...files });
const run = (script: string, files = {}) => statusOf(project(script, files), { routes: ["python"] });

test.for(EXACT)("follows %s", (script) => {
  expect(run(script)).toMatchObject({ "docs/guide.md": "installed", "tests/test_a.py": "outside" });
});

test.for(NARROW)("doubts no more than it must for %s", (script) => {
  expect(run(script)).toMatchObject({ "docs/guide.md": "unknown", "tests/test_a.py": "outside" });
});

test.for(VAGUE)("doubts the package for %s", (script) => {
  const status = run(script);
  expect([status["docs/guide.md"], status["tests/test_a.py"]]).not.toContain("outside");
});

test.for(HARMLESS)("finds no reference in %s", (script) => {
  expect(run(script)).toMatchObject({ "docs/guide.md": "outside", "tests/test_a.py": "outside" });
});

test("gives the chain of files and lines", () => {
  expect(explain(project("import tools.relative"), "docs/guide.md")).toEqual([
    "setup.py builds the wheel → setup.py:4 import → tools/relative.py:1 import → tools/reader.py:4 open",
  ]);
});

test("follows an import in a function that is never seen to run", () => {
  const status = run("import tools.lazy", { "tools/lazy.py": "def later():\n    import examples.demo\n" });
  expect(status["examples/demo.py"]).toBe("installed");
});

test("finds a module on a search path that is computed", () => {
  expect(run("sys.path.append(json.load(sys.stdin))\nimport demo")["examples/demo.py"]).toBe("installed");
});

test("doubts a module's twin in another letter case", () => {
  expect(run("import examples.Demo")["examples/demo.py"]).toBe("unknown");
});

test.for(['open("MANIFEST.in", "a")', 'Path("setup.cfg").write_text("")', 'os.remove("pyproject.toml")'])(
  "doubts the package when the build changes its own settings: %s",
  (script) => expect(run(script)["tests/test_a.py"]).toBe("unknown"),
);

describe("code that cannot be read makes its package unknown", () => {
  const doubling = Array.from({ length: 40 }, (_, i) => `def f${i + 1}(x):\n    f${i}(x)\n    f${i}(x)`);
  test.for([
    ["a syntax error", "def ("],
    ["deep nesting", `x = ${"(".repeat(5000)}1${")".repeat(5000)}`],
    ["a long chain", `x = ${"'a' + ".repeat(20_000)}'a'`],
    ["calls that multiply", `def f0(x): pass\n${doubling.join("\n")}\nf40(1)`],
    ["a list that doubles", `x = ["a"]\n${"x = x + x\n".repeat(40)}`],
    [
      "loops in loops",
      `${Array.from({ length: 40 }, (_, i) => `${" ".repeat(i)}while x:\n`).join("")}${" ".repeat(40)}pass`,
    ],
  ])("%s", ([, script]) => expect(run(script as string)["tests/test_a.py"]).toBe("unknown"));

  test("an encoding in which a comment can hold code", () => {
    const files = { "setup.py": `# coding: utf-7\n#+AAo-open("docs/" "guide.md")${SETUP}` };
    expect(run("", files)["docs/guide.md"]).toBe("unknown");
  });
});

test("no mixture of scripts and cuts of them makes the reader fail", () => {
  const whole = fc.constantFrom(...EXACT, ...NARROW, ...VAGUE, ...HARMLESS);
  const cut = fc
    .tuple(whole, fc.nat(150), fc.nat(12))
    .map(([text, at, gap]) => text.slice(0, at) + text.slice(at + gap));
  fc.assert(
    fc.property(whole, cut, (first, second) => {
      const evidence = explain(project(`${first}\n${second}`), "tests/test_a.py", { routes: ["python"] });
      expect(evidence?.join()).not.toContain("could not be followed");
    }),
    { seed: 1, numRuns: 150 },
  );
});

test("a path in a source that is not UTF-8 is not lost", () => {
  const source = Buffer.from('# coding: latin-1\nopen("docs/café.md")', "latin1");
  const status = run("import reader", { "reader.py": { base64: source.toString("base64") }, "docs/café.md": "" });
  expect(status).toMatchObject({ "docs/café.md": "unknown", "tests/test_a.py": "outside" });
});
