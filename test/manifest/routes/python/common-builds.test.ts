import { test } from "vitest";
import { cases, check, pyproject, setupPy } from "./projects.js";

const HATCH = "hatchling.build";
const filtered = (condition: string) => setupPy(`packages=[p for p in find_packages() if ${condition}]`);
const inFolder = (files: { "pyproject.toml": string }) => ({ "py/pyproject.toml": files["pyproject.toml"] });

test.for(
  cases({
    "loose modules beside a discovered package": {
      files: pyproject("setuptools.build_meta"),
      installed: "sample/__init__.py",
      outside: "release.py",
    },
    "loose modules beside a folder that newer versions skip": {
      files: pyproject("setuptools.build_meta"),
      installed: "debian/__init__.py server.py",
    },
    "packages kept by a prefix": {
      files: filtered('p.startswith("sample")'),
      installed: "sample/__init__.py sample/tests/__init__.py",
      outside: "tests/__init__.py",
    },
    "packages dropped by a part of their name": {
      files: filtered('"test" not in p'),
      installed: "sample/__init__.py",
      outside: "tests/__init__.py sample/tests/__init__.py",
    },
    "a condition that is not understood": {
      files: filtered('p.startswith("sample") or wanted(p)'),
      installed: "sample/__init__.py tests/__init__.py",
    },
    "a shortcut for publishing": {
      files: setupPy('packages=["sample"]', 'if os.getenv("P"):\n    os.system("twine upload dist/*")'),
      outside: "tests/t.py",
    },
    "versioneer's commands": {
      files: setupPy('packages=["sample"], cmdclass=versioneer.get_cmdclass()', "import versioneer"),
      outside: "tests/t.py",
    },
    "a search path that is handed to a library": {
      files: setupPy('packages=["sample"]', 'from grpc_tools import protoc\nprotoc.main(["-Idocs/proto"])'),
      unknown: "docs/proto/a.proto",
      outside: "docs/a.md",
    },
    "a media type is no pattern": {
      files: setupPy('packages=["sample"]', 'import requests\nrequests.head(headers={"Accept": "*/*"})'),
      outside: "tests/t.py",
    },
    "the Cython source of an extension's C": {
      files: {
        ...setupPy('packages=["sample"], ext_modules=[Extension("a", ["sample/a.c"])]'),
        "sample/a.pyx": 'cdef extern from "../tests/a.h":\n    pass',
      },
      installed: "sample/a.pyx tests/a.h",
      outside: "tests/b.h",
    },
    "what a Hatch plugin's settings name above the project": {
      files: inFolder(pyproject(HATCH, { hatch: { build: { hooks: { other: { run: "cp ../docs/a.md ." } } } } })),
      unknown: "docs/a.md",
      outside: "docs/b.md",
    },
    "what a CMake backend compiles from above the project": {
      files: {
        ...inFolder(pyproject("scikit_build_core.build")),
        "py/CMakeLists.txt": "add_subdirectory(../core core)",
        "py/bind.cpp": '#include "../examples/a.h"',
      },
      unknown: "core/a.c examples/a.h",
      outside: "docs/a.md",
    },
  }),
)("%s", ([, each]) => check(each));

test("the base address of a readme's pictures is no fetch", () =>
  check({
    files: pyproject(
      HATCH,
      {
        hatch: {
          metadata: { hooks: { "fancy-pypi-readme": { to: "https://raw.githubusercontent.com/o/r/main/\\1" } } },
        },
        pytest: { testpaths: ["tests"] },
      },
      { urls: { Source: "https://github.com/o/r" } },
    ),
    installed: "sample.py",
    outside: "tests/t.py",
  }));
