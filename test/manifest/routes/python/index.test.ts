import { expect, test } from "vitest";
import { manifestOf } from "../../../support/manifest.js";
import { cases, check, pyproject, setupPy } from "./projects.js";

const FLIT = "flit_core.buildapi";
const at = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
const helper = at("examples/h", { ...pyproject(FLIT, {}, { name: "My_Helper" }), "my_helper.py": "" });
const targetsOf = (files: Record<string, string>) =>
  manifestOf(files, { routes: ["python"] }).targets.map(({ root }) => root);

test.for(
  cases({
    "the readme and licences": {
      files: pyproject(FLIT, {}, { readme: { file: "docs/a.md" }, "license-files": [".github/N*"] }),
      installed: "sample.py docs/a.md .github/NOTICE COPYING.txt",
      outside: "docs/b.md",
    },
    "a backend that is not modelled, and what it names above the project": {
      files: {
        ...pyproject(FLIT),
        ...at("py", pyproject("scikit_build_core.build", { "scikit-build": { source: "../examples" } })),
      },
      installed: "sample.py",
      unknown: "py/tests/t.py examples/a.c",
      outside: "docs/a.md",
    },
    "a backend in the tree": {
      files: { "pyproject.toml": `[build-system]\nbuild-backend = "${FLIT}"\nbackend-path = ["tests"]\n` },
      installed: "tests/flit_core/buildapi.py",
      unknown: "docs/a.md",
    },
    "a pyproject.toml that cannot be parsed": {
      files: { ...pyproject(FLIT), "a/pyproject.toml": "[project" },
      installed: "sample.py",
      unknown: "a/tests/t.py",
      outside: "tests/t.py",
    },
    "a project without a backend may be run from its clone": {
      files: { ...pyproject(undefined), "main.py": "import sys\nfrom tools import search\nopen(sys.stdin.read())" },
      unknown: "tools/search.py",
      outside: "tests/t.py tools/release.py",
    },
    "a wheel in the tree that is a dependency": {
      files: pyproject(FLIT, { uv: { sources: { a: { path: "tests/a.whl" } } } }, { dependencies: ["a"] }),
      installed: "sample.py tests/a.whl",
    },
    "a dependency that setup.py names": {
      files: { ...setupPy('packages=[], install_requires=["my-helper>=1"]'), ...helper },
      unknown: "examples/h/my_helper.py",
      outside: "examples/a.py",
    },
    "keys that JavaScript objects inherit": {
      files: { "pyproject.toml": '[build-system]\nbuild-backend = "constructor"\n[tool.__proto__]\na = 1\n' },
      unknown: "tests/t.py",
    },
  }),
)("%s", ([, expected]) => check(expected));

test.for([
  pyproject(FLIT, {}, { dependencies: ["my.helper[extra]>=1; os_name == 'nt'"] }),
  pyproject(FLIT, {}, { "optional-dependencies": { a: ["a @ {root:uri}/examples/h"] } }),
  pyproject(FLIT, {}, { dependencies: ["a @ file:///${PROJECT_ROOT}/examples/h"] }),
  pyproject(FLIT, {}, {}, ["a @ file:examples/h"]),
  pyproject(FLIT, { uv: { sources: { a: [{ path: "examples/h/" }] } } }, { dependencies: ["A"] }),
  pyproject(FLIT, { poetry: { dependencies: { a: { path: "./examples/h" } } } }),
])("a dependency below examples is a target: %o", (files) => {
  expect(targetsOf({ ...files, ...helper })).toEqual([".", "examples/h"]);
});

test("development dependencies and workspace members are not", () => {
  const tool = {
    uv: { workspace: { members: ["examples/*"] }, sources: { a: { path: "examples/h" } } },
    poetry: { group: { dev: { dependencies: { a: { path: "examples/h" } } } } },
  };
  expect(targetsOf({ ...pyproject(FLIT, tool), ...helper })).toEqual(["."]);
});

test("a workspace's root lends its sources to a member", () => {
  const workspace = '[tool.uv.workspace]\nmembers = ["app"]\n[tool.uv.sources]\na = { path = "examples/h" }\n';
  const app = at("app", pyproject(FLIT, {}, { dependencies: ["a"] }));
  expect(targetsOf({ "pyproject.toml": workspace, ...app, ...helper })).toEqual(["app", "examples/h"]);
});

test("linters' settings and other modules named setup make no project", () => {
  expect(
    targetsOf({ "pyproject.toml": "[tool.ruff]\n", "setup.cfg": "[flake8]\n", "app/setup.py": "def setup(): pass\n" }),
  ).toEqual([]);
});
