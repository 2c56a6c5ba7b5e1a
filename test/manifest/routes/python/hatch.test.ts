import { test } from "vitest";
import { cases, check, pyproject } from "./projects.js";

const hatch = (table: object) => pyproject("hatchling.build", { hatch: table });
const wheel = (options: object) => hatch({ build: { targets: { wheel: options } } });
const hook = (body: string) => ({
  ...wheel({ packages: ["sample"], hooks: { custom: {} } }),
  "hatch_build.py": `import os\nfrom hatchling.builders.hooks.plugin.interface import BuildHookInterface as Base\nclass Hook(Base):\n    def initialize(self, version, data):\n        ${body}\n`,
});

test.for(
  cases({
    "the package named after the project": {
      files: wheel({}),
      installed: "src/sample/__init__.py src/sample/tests/a.md",
      outside: "src/other/a.py tests/t.py",
    },
    "the whole namespace folder that holds it": {
      files: wheel({}),
      installed: "examples/sample/__init__.py examples/notes.md",
      outside: "tests/t.py",
    },
    "no package": { files: wheel({}), unknown: "tests/t.py" },
    "an empty list of packages ships everything": {
      files: wheel({ packages: [] }),
      installed: "sample/__init__.py tests/t.py",
    },
    "patterns match at any depth, and artifacts beat excludes": {
      files: wheel({ include: ["sample"], exclude: ["*.snap", "docs"], artifacts: ["*.snap"] }),
      installed: "examples/sample/a.py tests/a.snap",
      outside: "tests/t.py sample/docs/a.md",
    },
    "a negation brings a file back from an excluded folder": {
      files: wheel({ packages: ["sample"], exclude: ["docs/", "!keep.md"] }),
      installed: "sample/docs/keep.md",
      outside: "sample/docs/a.md",
    },
    "the nearest .gitignore alone applies": {
      files: { ...wheel({ packages: ["sample"] }), ".gitignore": "*.snap\n", "sample/.gitignore": "*.md\n" },
      installed: "sample/a.md",
      outside: "sample/a.snap",
    },
    "a .gitignore that may match the project's own path": {
      files: { ...wheel({ packages: ["sample"] }), ".gitignore": "*.snap\ntmp/\n" },
      unknown: "sample/a.snap",
    },
    "hatch.toml replaces the whole build table": {
      files: { ...hatch({ build: { exclude: ["tests"] } }), "hatch.toml": '[build]\nonly-include = ["tests"]\n' },
      installed: "tests/t.py",
      outside: "sample/__init__.py",
    },
    "forced and shared files": {
      files: wheel({
        packages: ["sample"],
        exclude: ["*.md"],
        "force-include": { docs: "sample/docs" },
        "shared-scripts": { "tests/run": "run" },
      }),
      installed: "docs/a.md tests/run",
      outside: "tests/t.py",
    },
    "a file that the sdist moves into the package": {
      files: hatch({
        build: {
          packages: ["sample"],
          targets: { sdist: { "force-include": { "docs/a.md": "sample/a.md", tests: "tests" } } },
        },
      }),
      unknown: "docs/a.md",
      outside: "tests/t.py",
    },
    "a link to a folder, less what is excluded under the link's name": {
      files: {
        ...wheel({ packages: ["sample"], exclude: ["sample/data/b.json"] }),
        "sample/data": { symlink: "../tests/data" },
      },
      installed: "tests/data/a.json",
      outside: "tests/t.py",
    },
    "a hook that forces a file in": {
      files: hook('data["force_include"][os.path.join(self.root, "docs", "a.md")] = "a.md"'),
      installed: "docs/a.md",
      outside: "docs/b.md",
    },
    "a hook that updates the mapping": {
      files: hook('data.setdefault("force_include", {}).update({"docs": "a"})'),
      installed: "docs/a.md",
      outside: "tests/t.py",
    },
    "a hook that adds artifacts": {
      files: hook('data["artifacts"] += ["*.snap"]'),
      unknown: "tests/a.snap",
      outside: "tests/t.py",
    },
    "a hook that computes what it forces in": {
      files: hook('data["force_include"][self.config["from"]] = "a"'),
      unknown: "tests/t.py",
    },
    "a hook that only sets the tag": { files: hook('data["tag"] = f"py3-none-{version}"'), outside: "tests/t.py" },
    "a plugin that is not modelled": {
      files: wheel({ packages: ["sample"], hooks: { "jupyter-builder": {} } }),
      unknown: "tests/t.py",
    },
    "plugins that read named files": {
      files: {
        ...hatch({
          build: { packages: ["sample"] },
          version: { source: "code", path: "docs/v.py", "search-paths": ["tests"] },
          metadata: { hooks: { "fancy-pypi-readme": { fragments: [{ path: "docs/a.md" }] } } },
        }),
        "docs/v.py": "from helper import __version__",
      },
      installed: "docs/a.md tests/helper.py",
      outside: "tests/t.py",
    },
  }),
)("%s", ([, expected]) => check(expected));
