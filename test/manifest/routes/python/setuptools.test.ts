import { expect, test } from "vitest";
import { explain } from "../../../support/manifest.js";
import { cases, check, pyproject, setupPy } from "./projects.js";

const BACKEND = "setuptools.build_meta";
const toml = (setuptools: object, requires?: string[]) => pyproject(BACKEND, { setuptools }, {}, requires);

test.for(
  cases({
    "a flat layout skips reserved names, but not below a package": {
      files: pyproject(BACKEND),
      installed: "sample/a.py sample/tests/t.py sample/a.pyi sample/py.typed",
      outside: "tests/t.py docs/conf.py examples/a/b.py sample/notes.md conftest.py",
    },
    "a src layout takes everything importable": {
      files: pyproject(BACKEND),
      installed: "src/sample/a.py src/tests/t.py src/tool.py",
      outside: "tests/t.py other/a.py",
    },
    "excluding a package keeps its subpackages": {
      files: setupPy('packages=find_packages(exclude=["tests"])'),
      installed: "tests/unit/__init__.py tests/unit/t.py",
      outside: "tests/__init__.py tests/t.py docs/conf.py",
    },
    "an exclude that is a string is its letters": {
      files: setupPy('packages=find_packages(exclude=("tests"))'),
      installed: "tests/__init__.py",
    },
    "an exclude that may be dropped excludes nothing": {
      files: setupPy("packages=find_packages(exclude=skip)", 'skip = ["tests"]\nif os.name:\n    skip.remove("tests")'),
      installed: "tests/__init__.py",
    },
    "a caret negates nothing in fnmatch": {
      files: toml({ packages: { find: { exclude: ["[^s]*"] } } }),
      installed: "tests/t.py",
      outside: "sample/a.py",
    },
    "keywords gathered in a dictionary": {
      files: setupPy(
        "**options",
        'options = dict(packages=["sample"])\noptions["packages"].append("examples")\noptions.update(scripts=["tests/" + "run"])',
      ),
      installed: "sample/a.py examples/a.py tests/run",
      outside: "tests/t.py",
    },
    "packages that may not be given leave discovery on": {
      files: setupPy("**options", 'options = {}\nif os.name:\n    options["packages"] = ["sample"]'),
      installed: "src/tests/t.py sample/a.py",
    },
    "computed keywords": { files: setupPy("**json.load(file)"), unknown: "tests/t.py" },
    "packages from a walk": {
      files: setupPy('packages=[folder.replace("/", ".") for folder, _, _ in os.walk("sample")]'),
      unknown: "sample/tests/t.py",
      outside: "tests/t.py",
    },
    "package_dir moves a subpackage": {
      files: setupPy(
        'packages=["sample", "sample.demo"], package_dir={"sample.demo": os.path.join(os.path.dirname(__file__), "examples")}',
      ),
      installed: "examples/a.py",
      outside: "examples/notes.md tests/t.py",
    },
    "two places disagree on package_dir": {
      files: {
        ...toml({ packages: ["sample"], "package-dir": { "": "examples" } }),
        ...setupPy('package_dir={"": "tests"}'),
      },
      installed: "examples/sample/a.py tests/sample/a.py",
    },
    "package data can climb out, and skips dotfiles": {
      files: toml({ packages: ["sample"], "package-data": { "*": ["docs/**/*.md", "../AGENTS.md"] } }),
      installed: "sample/docs/a/b.md AGENTS.md",
      outside: "sample/docs/.b.md sample/docs/b.txt",
    },
    "a pattern's last slash is dropped": {
      files: {
        ...toml({ packages: ["sample"], "package-data": { sample: ["docs/*/"] } }),
        "MANIFEST.in": "include sample/tests/*/",
      },
      installed: "sample/docs/a.md sample/tests/a.json",
    },
    "package data from a walk": {
      files: setupPy(
        'packages=["sample"], package_data={"": found}',
        'found = [os.path.join("..", top, name) for top, _, names in os.walk("sample/data") for name in names]',
      ),
      unknown: "sample/data/a.json",
      outside: "sample/docs/a.md tests/t.py",
    },
    "MANIFEST.in applies in order, and only within packages": {
      files: {
        ...toml({ packages: ["sample"], "exclude-package-data": { sample: ["*.snap"] } }),
        "MANIFEST.in":
          "graft docs\ngraft \\\n  sample # all\nprune sample/tests\ninclude sample/tests/keep.txt\nglobal-exclude *.py\n",
      },
      installed: "sample/a.py sample/docs/a.md sample/tests/keep.txt",
      outside: "docs/a.md sample/tests/t.txt sample/data/a.snap",
    },
    "a prune spelt with ./ is not relied on": {
      files: { ...toml({ packages: ["sample"] }), "MANIFEST.in": "graft sample\nprune ./sample/tests\n" },
      installed: "sample/tests/t.txt",
    },
    "setup.py alone ships no listed data": {
      files: { ...setupPy('packages=["sample"]'), "MANIFEST.in": "graft sample" },
      outside: "sample/docs/a.md",
    },
    "setuptools-scm lists every file": {
      files: { ...toml({ packages: ["sample"] }, ["setuptools_scm[toml]>=8"]), "MANIFEST.in": "prune sample/docs" },
      installed: "sample/tests/a.json",
      outside: "tests/t.py sample/docs/a.md",
    },
    "what an earlier build left": {
      files: { ...toml({ packages: ["sample"] }), "sample.egg-info/SOURCES.txt": "sample/docs/a.md\n" },
      installed: "build/lib/tests/t.py sample/docs/a.md",
      outside: "sample/docs/b.md",
    },
    "a build_lib that holds files already": {
      files: {
        ...toml({ packages: ["sample"] }),
        "setup.cfg": "[build]\nbuild_lib = tests\n[tool:pytest]\ntestpaths = docs\n",
      },
      unknown: "tests/t.py",
      outside: "docs/a.md",
    },
    "setup.cfg with continuation lines and references": {
      files: {
        "setup.cfg":
          "[DEFAULT]\nd = docs\n[metadata]\nlong_description: file: %(d)s/a.md, AGENTS.md\n[options]\npackages = find_namespace:\n[options.packages.find]\ninclude =\n  sample\n  # tests\n  examples*\n[options.data_files]\nshare = docs/*.1\n",
      },
      installed: "docs/a.md AGENTS.md examples/a/b.py docs/tool.1",
      outside: "tests/t.py docs/b.md",
    },
    "a broken setup.cfg": { files: { ...pyproject(BACKEND), "setup.cfg": "packages" }, unknown: "tests/t.py" },
    "a version that is a literal is not imported": {
      files: {
        ...toml({ packages: [], dynamic: { version: { attr: "docs.conf.V" } } }),
        "docs/conf.py": 'import tests.t\nV = "1"\n',
      },
      installed: "docs/conf.py",
      outside: "tests/t.py",
    },
    "a version that is computed is": {
      files: {
        ...toml({ packages: [], dynamic: { version: { attr: "docs.conf.V" } } }),
        "docs/conf.py": "from tests.t import V\n",
      },
      installed: "docs/conf.py tests/t.py",
    },
    "a command class from the tree": {
      files: {
        ...setupPy('packages=[], cmdclass={"build_py": Build}', "from tools.commands import Build"),
        "tools/commands.py":
          'from setuptools.command.build_py import build_py\nclass Build(build_py):\n    def initialize_options(self):\n        self.source = None\n    def run(self):\n        self.copy_tree(self.source, self.build_lib)\n    def finalize_options(self):\n        self.source = "docs"\n',
      },
      installed: "docs/a.md",
      outside: "tests/t.py",
    },
    "a command that changes the distribution": {
      files: setupPy(
        'packages=[], cmdclass={"build": B}',
        "class B(Command):\n    def run(self):\n        self.distribution.packages.append(os.name)",
      ),
      unknown: "tests/t.py",
    },
    "a command from elsewhere": {
      files: setupPy('packages=[], cmdclass={"build": other.Build}', "import other"),
      unknown: "tests/t.py",
    },
    "C and Cython sources, with what they include": {
      files: {
        ...setupPy(
          'packages=[], ext_modules=[Extension("a", ["a.c"], depends=["docs/a.def"])] + cythonize("b.pyx")',
          "from Cython.Build import cythonize",
        ),
        "a.c": '#include "tests/a.h"\n',
        "b.pyx": 'include "examples/b.pxi"\n',
        "examples/b.pxi": 'cdef extern from "../tests/b.h":\n    pass\n',
      },
      installed: "tests/a.h tests/b.h docs/a.def",
      outside: "tests/t.py",
    },
    "a Rust extension below tests": {
      files: {
        ...setupPy(
          'packages=[], rust_extensions=[RustExtension("a", "tests/a/Cargo.toml")]',
          "from setuptools_rust import RustExtension",
        ),
        "tests/a/Cargo.toml": '[package]\nname = "a"\n',
      },
      installed: "tests/a/src/lib.rs",
      outside: "tests/t.py",
    },
    "data files and a cffi builder": {
      files: {
        ...setupPy('packages=[], data_files=[("tests", ["docs/" + "a.1"])], cffi_modules=["examples/ffi.py:ffi"]'),
        "examples/ffi.py": 'open("docs/" + "a.h")',
      },
      installed: "docs/a.1 docs/a.h",
      outside: "tests/t.py",
    },
    "pbr chooses for itself": { files: setupPy("pbr=True"), unknown: "tests/t.py" },
    "so does another setup()": {
      files: { "setup.py": 'from skbuild import setup\nsetup(packages=["sample"])' },
      unknown: "tests/t.py",
    },
  }),
)("%s", ([, expected]) => check(expected));

test("names the rule that takes or leaves a file", () => {
  const files = {
    ...toml({ packages: ["sample"] }),
    "MANIFEST.in": "graft sample\nprune sample/b\n",
    "sample/a/f": "",
    "sample/b/f": "",
    "docs/f": "",
  };
  expect(explain(files, "sample/a/f")).toEqual(["MANIFEST.in:1 graft sample"]);
  expect(explain(files, "sample/b/f")).toEqual(["MANIFEST.in:2 prune sample/b leaves it out"]);
  expect(explain(files, "docs/f")).toEqual([
    "pyproject.toml:10 the wheel holds only the packages' modules and declared data",
  ]);
});
