import { test } from "vitest";
import { cases, check, pyproject } from "./projects.js";

const poetry = (table: object) => pyproject("poetry.core.masonry.api", { poetry: table });
const pdm = (build: object, requires?: string[]) => pyproject("pdm.backend", { pdm: { build } }, {}, requires);
const uv = (table: object, project?: object) => pyproject("uv_build", { uv: { "build-backend": table } }, project);

test.for(
  cases({
    "flit ships its module whole, and external data": {
      files: pyproject("flit_core.buildapi", {
        flit: { module: { name: "a.b" }, "external-data": { directory: "docs" }, sdist: { include: ["tests"] } },
      }),
      installed: "src/a/b/tests/t.py docs/a.md",
      outside: "src/a/c.py tests/t.py",
    },
    "flit imports a module whose version is computed": {
      files: {
        "pyproject.toml": '[build-system]\nbuild-backend = "flit_core.buildapi"\n[project]\nname = "sample"\n',
        "sample.py": '__version__ = open("docs/" + "v").read()',
      },
      installed: "docs/v",
    },
    "poetry includes for wheels only when told, and then beats exclude": {
      files: poetry({
        exclude: ["sample/tests"],
        include: ["docs/*", { path: "sample/tests/keep", format: ["wheel"] }, { path: "examples", format: "wheel" }],
      }),
      installed: "sample/a.py sample/tests/keep examples/a.md",
      outside: "docs/a.md sample/tests/t.py",
    },
    "poetry 1 ships included files without being told": {
      files: poetry({ name: "sample", include: ["docs/*.md", "tests"] }),
      installed: "sample/a.py",
      unknown: "docs/a.md",
      outside: "tests/t.py",
    },
    "poetry's packages, scripts and build script": {
      files: {
        ...poetry({
          packages: [
            { include: "a", from: "examples" },
            { include: "tests", format: "sdist" },
          ],
          scripts: { run: { reference: "docs/run", type: "file" } },
          build: { script: "docs/build.py" },
        }),
        "docs/build.py":
          'from setuptools import Extension\ndef build(options):\n    options.update(ext_modules=[Extension("a", ["tests/" + "a.c"])])\n',
      },
      installed: "examples/a/b.py docs/run tests/a.c",
      outside: "tests/t.py",
    },
    "poetry without a wheel": {
      files: { ...poetry({ "package-mode": false }), "main.py": "import examples.used" },
      unknown: "tools/a.py examples/used.py",
      outside: "tests/t.py",
    },
    "pdm takes every top-level package but tests": {
      files: pdm({}),
      installed: "examples/__init__.py examples/a.md",
      outside: "tests/__init__.py docs/a.md",
    },
    "pdm ships tests once source-includes is set": {
      files: pdm({ "source-includes": ["docs"] }),
      installed: "tests/__init__.py",
      outside: "docs/a.md",
    },
    "pdm ships a file that a pattern finds in an excluded folder": {
      files: pdm({ includes: ["sample", "tests/*.json"], excludes: ["**/docs"] }),
      installed: "tests/a.json sample/a.py",
      outside: "tests/t.py sample/docs/a.md",
    },
    "pdm's hook": {
      files: {
        ...pdm({ includes: ["sample"] }),
        "pdm_build.py": 'def pdm_build_update_files(c, f):\n    f["a"] = c.root / "tests" / "a.json"\n',
      },
      installed: "sample/a.py tests/a.json",
      outside: "tests/t.py",
    },
    "pdm's plugins need no settings": {
      files: pdm({ includes: ["sample"] }, ["pdm-polylith-bricks"]),
      installed: "sample/a.py",
      unknown: "tests/t.py",
    },
    "uv's excludes match at any depth unless anchored": {
      files: uv({
        "wheel-exclude": ["fixtures", "/tests"],
        data: { scripts: "examples" },
        "source-include": ["docs/**"],
      }),
      installed: "src/sample/tests/t.py examples/run",
      outside: "src/sample/a/fixtures/f docs/a.md",
    },
    "uv's anchored excludes leave out files, and no folders": {
      files: uv({ "wheel-exclude": ["/src/sample/tests", "/src/sample/docs/**"] }),
      installed: "src/sample/tests/t.py",
      outside: "src/sample/docs/a.md",
    },
    "pdm's ** excludes no hidden folder": {
      files: pdm({ includes: [".github"], excludes: ["**"] }),
      installed: ".github/ci.yml",
    },
    "uv's licence patterns take every file that a match could lie below": {
      files: uv({}, { "license-files": ["docs/**/NOTICE"] }),
      installed: "src/sample/a.py docs/a/guide.md",
      outside: "tests/t.py",
    },
    "maturin's crate, package, data and includes": {
      files: {
        ...pyproject("maturin", {
          maturin: {
            "manifest-path": "examples/c/Cargo.toml",
            "python-source": "py",
            "module-name": "a._b",
            include: ["docs/a.md", { path: "docs/b.md", format: "sdist" }],
            exclude: ["*.snap"],
          },
        }),
        "examples/c/Cargo.toml": '[package]\nname = "c"\npublish = false\n',
      },
      installed: "examples/c/src/lib.rs py/a/tests/t.py docs/a.md",
      outside: "py/tests/t.py py/a/a.snap docs/b.md",
    },
  }),
)("%s", ([, expected]) => check(expected));
