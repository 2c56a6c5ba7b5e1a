import { expect, test } from "vitest";
import { pathsThatAre, statusOf } from "../../../support/manifest.js";

/** More values than a full reading keeps. */
const INTRICATE = Array.from({ length: 16 }, (_, i) => `if flag:\n    name += "${i}"`).join("\n");
const tree = (code) => ({
  "pyproject.toml": '[build-system]\nbuild-backend = "hatchling.build"\n[project]\nname = "a"',
  "a/__init__.py": "",
  ".mcp.json": JSON.stringify({ mcpServers: { a: { command: "python", args: ["main.py"] } } }),
  "main.py": `name = ""\n${INTRICATE}\nimport a.tools`,
  "a/tools.py": code,
  "docs/a.md": "",
  "examples/deep/helper.py": "",
  "tests/util.py": "",
});
const SIDE_FILES = ["docs/a.md", "examples/deep/helper.py", "tests/util.py"];

test.each([
  ["", []],
  ['"""See docs."""\nROOT = Path(__file__).parent.parent', []],
  ["def late():\n    from tests import util", ["tests/util.py"]],
  ['import_module("tests.util")', ["tests/util.py"]],
  ['import_module(f"examples.{name}")', ["examples/deep/helper.py"]],
  ['(ROOT / "docs" / name).read_text()', ["docs/a.md"]],
  ['open(f"{here}/../docs/{name}")', ["docs/a.md"]],
  ["sys.path.append(folder)\nimport helper", ["examples/deep/helper.py"]],
  ['ROOT = Path(__file__).parents[1]\nROOT.rglob("*")', SIDE_FILES],
  ["exec(code)", SIDE_FILES],
])("a server that is too intricate to read, with %j", (code, reached) => {
  const outside = pathsThatAre("outside", tree(code));
  expect(SIDE_FILES.filter((path) => !outside.includes(path))).toEqual(reached);
});

test("build code that is too intricate leaves its project unknown", () => {
  const hook = `${tree("")["pyproject.toml"]}\n[tool.hatch.build.hooks.custom]\npath = "main.py"`;
  expect(statusOf({ ...tree(""), "pyproject.toml": hook })["docs/a.md"]).toBe("unknown");
});
