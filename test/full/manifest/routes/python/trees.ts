import fc from "fast-check";
import { stringify } from "smol-toml";

export interface Project {
  /** Files that only hold a marker. */
  paths: string[];
  settings: Record<string, string>;
  links: Record<string, string>;
  git?: boolean;
}

const words = (text: string) => text.trim().split(/\s+/);

const PATHS = words(`
  sample/core.py sample/core.pyi sample/py.typed sample/AGENTS.md sample/.env sample/data/a.json sample/data/deep/b.json
  sample/data/.hidden/c.json sample/tests/__init__.py sample/tests/test_a.py sample/tests/unit/__init__.py
  sample/tests/unit/test_b.py sample/tests/fixtures/f.txt sample/docs/guide.md sample/docs/keep.md sample/a.b/x.py sample/UP.TXT
  tests/__init__.py tests/test_a.py tests/unit/__init__.py tests/unit/test_b.py tests/fixtures/data.json tests/run.sh
  docs/conf.py docs/guide.md docs/api/index.md docs/NOTICE.txt examples/__init__.py examples/demo.py examples/sample/demo.py
  examples/basic/notes.md scripts/release.py tool.py conftest.py AGENTS.md LICENSE LICENSES/MIT.txt .github/ci.yml`);
export const FOLDERS = words(
  "sample sample/tests sample/data tests tests/unit docs examples examples/sample src/sample src/sample/tests src",
);
export const GLOBS = words(`
  * ** **/* *.py *.md *.json **/*.md **/*.json **/tests **/tests/** **/tests/* */tests tests tests/ tests/* tests/** tests/**/*
  tests/*.py ./tests docs docs/* docs/**/*.md docs/guide.md examples examples/*/ sample sample/ sample/* sample/** sample/**/*.py
  sample/tests sample/tests/ sample/tests/* sample/tests/** sample/tests/test_a.py sample/data/* sample/docs/keep.md sample/*/*.json
  src src/sample src/sample/tests src/**/tests/*.py data data/* data/** data/**/*.json test_?.py [st]*/tests [!s]* [^s]* *.[jm]*
  **/*.[a-k]son *.txt **/up.txt Tests .* **/.* {docs,tests} **.md s**/*.md`);
export const IGNORES = [
  ...GLOBS,
  ...words("/tests /sample/tests /*.md !keep.md !sample/docs/keep.md !*.py !tests !sample/tests/ !data/ tmp/"),
];
export const PACKAGES = words("sample sample.tests sample.tests.unit sample.data tests tests.unit examples docs");
export const NAMES = [
  ...PACKAGES,
  ...words("sample* sample.* tests* tests.* *.tests *.tests.* *tests* * e?amples* [st]* [!s]* [^s]*"),
];
const LINKS = Object.entries({
  "sample/linked": "../tests/fixtures",
  "sample/prompt.md": "../AGENTS.md",
  "sample/tests/link.py": "../../docs/conf.py",
  "sample/sub": "../examples",
  "sample/alias": "tests",
});

export const some = (pool: string[], maxLength = 3) =>
  fc.uniqueArray(fc.constantFrom(...pool), { minLength: 1, maxLength });
export const rarely = <T>(value: fc.Arbitrary<T>) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 3 }, value);
export const often = <T>(value: fc.Arbitrary<T>) => fc.oneof(fc.constant(undefined), value);
export const one = <T>(...values: T[]) => fc.constantFrom(...values);
export const lines = (list?: string[]) => list && `${list.join("\n")}\n`;
export const defined = (value: unknown) => JSON.parse(JSON.stringify(value));

const base = fc.record({
  src: one("", "", "src/"),
  kept: fc.array(fc.integer({ min: 0, max: 4 }), { minLength: PATHS.length, maxLength: PATHS.length }),
  link: rarely(one(...LINKS)),
  gitignore: rarely(some(IGNORES)),
  metadata: fc.record({
    readme: rarely(one("docs/guide.md", "AGENTS.md")),
    "license-files": rarely(one(["docs/NOTICE*"], ["docs/**/NOTICE.txt"], ["*/NOTICE.txt"])),
  }),
});

export type Configure = { tool?: object; files?: object; requires?: string[]; bare?: boolean; git?: boolean };

export function projects(backend: string, configure: (src: string) => fc.Arbitrary<Configure>): fc.Arbitrary<Project> {
  return base.chain(({ src, kept, link, gitignore, metadata }) =>
    configure(src).map(({ tool, files, requires = [], bare, git }) => {
      const place = (path: string) => (path.startsWith("sample/") ? src + path : path);
      const needed = [
        "sample/__init__.py",
        "docs/guide.md",
        "AGENTS.md",
        "docs/NOTICE.txt",
        "docs/conf.py",
        "tests/run.sh",
      ];
      const paths = [...new Set([...needed, "tests/fixtures/data.json", ...PATHS.filter((_, i) => kept[i])])].map(
        place,
      );
      const project = bare ? undefined : { name: "sample", version: "1.0.0", description: "A sample", ...metadata };
      const pyproject = stringify(defined({ "build-system": { requires, "build-backend": backend }, project, tool }));
      const links = link ? { [place(link[0])]: (src && link[1].startsWith("..") ? "../" : "") + link[1] } : {};
      return {
        paths,
        links,
        git,
        settings: defined({ "pyproject.toml": pyproject, ".gitignore": lines(gitignore), ...files }),
      };
    }),
  );
}
