import fc from "fast-check";
import { stringify } from "smol-toml";
import { setuptools } from "./setuptools-projects.js";
import { defined, FOLDERS, GLOBS, IGNORES, often, one, projects, rarely, some } from "./trees.js";

const hatchOptions = fc.record({
  include: rarely(fc.oneof(some(IGNORES, 4), some(IGNORES), fc.constant([]))),
  exclude: often(some(IGNORES, 4)),
  artifacts: rarely(some(IGNORES)),
  packages: rarely(fc.uniqueArray(one(...FOLDERS), { maxLength: 2 })),
  "only-include": rarely(fc.uniqueArray(one(...FOLDERS, "tool.py", "docs/guide.md"), { maxLength: 2 })),
  "only-packages": rarely(fc.boolean()),
  "ignore-vcs": rarely(fc.boolean()),
  "force-include": rarely(one({ docs: "sample/manual" }, { "AGENTS.md": "sample/notes.md" })),
  "shared-data": rarely(one({ "tests/fixtures": "share" })),
});

const hatchling = () =>
  fc
    .record({ all: rarely(hatchOptions), wheel: often(hatchOptions), own: rarely(hatchOptions) })
    .map(({ all, wheel, own }) => ({
      tool: { hatch: { build: { ...all, targets: { wheel } } } },
      files: { "hatch.toml": own && stringify(defined({ build: own })) },
    }));

const flit = () =>
  fc
    .record({
      module: rarely(fc.record({ name: one("sample", "tests", "tests.unit", "tool", "examples.sample") })),
      "external-data": rarely(fc.record({ directory: one("docs", "tests/fixtures", "./docs/") })),
      sdist: rarely(fc.record({ include: one(["docs/"]), exclude: one(["sample/tests"]) })),
    })
    .map((flit) => ({ tool: { flit } }));

const formats = often(one<string | string[]>("sdist", "wheel", ["sdist", "wheel"]));

const poetry = (src: string) =>
  fc
    .record({
      packages: often(
        fc.array(
          fc.oneof(
            fc.record({
              include: one("sample", "sample/**/*.py", "sample/*"),
              from: fc.constant(src || undefined),
              format: formats,
            }),
            fc.record({ include: one("tests", "docs", "tests/**/*", "*.py", "examples/*"), format: formats }),
          ),
          { minLength: 1, maxLength: 2 },
        ),
      ),
      include: often(
        fc.array(fc.oneof(one(...GLOBS), fc.record({ path: one(...GLOBS), format: formats })), { maxLength: 3 }),
      ),
      exclude: often(some(GLOBS)),
      scripts: rarely(one({ run: { reference: "tests/run.sh", type: "file" } })),
    })
    .map((poetry) => ({ tool: { poetry } }));

const pdm = () =>
  fc
    .record({
      includes: often(some(GLOBS)),
      excludes: often(some(GLOBS)),
      "source-includes": rarely(some(GLOBS)),
      "package-dir": rarely(one("", ".", "examples", "tests")),
      "wheel-data": rarely(
        one<object>(
          { scripts: ["tests/*.sh"] },
          { data: [{ path: "docs/**/*", "relative-to": "." }] },
          { data: ["docs"] },
        ),
      ),
    })
    .map((build) => ({ tool: { pdm: { build } } }));

const portable = [...GLOBS, "/sample/tests", "/tests", "/src/sample/data/**"].filter(
  (glob) => !/[{^!]|\*\*\.|s\*\*/.test(glob),
);

const uv = (src: string) =>
  fc
    .record({
      "module-root": fc.constant(src ? undefined : ""),
      "module-name": rarely(one<string | string[]>("sample", "sample.data", "tests", ["sample", "examples"])),
      namespace: rarely(fc.boolean()),
      "wheel-exclude": often(some(portable)),
      "source-exclude": rarely(some(portable)),
      "source-include": rarely(one(["tests/**"])),
      data: rarely(one<object>({ data: "docs" }, { scripts: "tests/fixtures" })),
    })
    .map((settings) => ({ tool: { uv: { "build-backend": settings } } }));

const rustGlobs = GLOBS.filter((glob) => !/\*\*\.|s\*\*/.test(glob));
const formatted = fc.array(
  fc.oneof(
    one(...rustGlobs),
    fc.record({ path: one(...rustGlobs), format: one<string | string[]>("sdist", "wheel", ["sdist", "wheel"]) }),
  ),
  { maxLength: 3 },
);

const maturin = (src: string) =>
  fc
    .record({
      "python-packages": rarely(some(["tests", "examples"])),
      include: often(formatted),
      exclude: often(formatted),
    })
    .map((settings) => ({
      tool: {
        maturin: {
          bindings: "bin",
          "manifest-path": "rust/Cargo.toml",
          "python-source": src || undefined,
          ...settings,
        },
      },
      files: {
        "rust/Cargo.toml": '[package]\nname = "sample"\nversion = "1.0.0"\nedition = "2021"\n',
        "rust/src/main.rs": "fn main() {}\n",
      },
    }));

export const PROJECTS = Object.entries({
  "setuptools.build_meta": setuptools,
  "hatchling.build": hatchling,
  "flit_core.buildapi": flit,
  "poetry.core.masonry.api": poetry,
  "pdm.backend": pdm,
  uv_build: uv,
  maturin,
}).map(([backend, configure]) => ({ backend, arbitrary: projects(backend, configure) }));
