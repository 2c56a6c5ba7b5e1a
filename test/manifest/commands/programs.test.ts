import { describe, expect, test } from "vitest";
import { explain, statusOf } from "../../support/manifest.js";
import { expectReached, type Files, json, project } from "../routes/npm/project.js";

type Case = [line: string, expected: string, files?: Files];
const check = (line: string, expected: string, files?: Files) =>
  expectReached(project({ scripts: { build: line } }, files), expected);

describe("a build line", () => {
  test.each<Case>([
    ["cp docs/guide.md dist/", "docs/guide.md"],
    ["cp -r src docs", ""],
    ["awk -f src/a.awk > dist/a", "docs/guide.md", { "src/a.awk": 'BEGIN { getline < "docs/guide.md" }' }],
    ["pandoc -d src/a.yml -o dist/a", "docs/guide.md", { "src/a.yml": "input-files: [docs/guide.md]" }],
    ["ffmpeg -version && sample --help && systemctl daemon-reload", ""],
    ["claude mcp add s -- node $PWD/examples/demo.js", "examples/demo.js"],
    ["echo \"alias s='node $PWD/examples/demo.js'\" >> ~/.bashrc", "examples/demo.js"],
    ['cat > ~/c.json <<E\n["$(pwd)/AGENTS.md"]\nE\n', "AGENTS.md"],
    ["echo $PWD/AGENTS.md | tee ~/list", "AGENTS.md"],
    ["echo $PWD/AGENTS.md >&2; echo see docs > log", ""],
    ["docker pull a && docker run -v $PWD/docs:/d a", "docs"],
    ["docker build .", "*"],
    ["mcpb pack", "*"],
    ["npx @anthropic-ai/mcpb pack docs/deep", "docs/deep/more.md"],
    ["mcpb pack bundle", "", { "bundle/manifest.json": json({ manifest_version: "0.2", server: {} }) }],
    ["cp -t dist AGENTS.md", "AGENTS.md"],
    ["cp \"do\"'cs'/gu\\ide.md dist", "docs/guide.md"],
    ["cp docs/*.md dist", "docs/guide.md"],
    ["cp {AGENTS.md,test/a.test.js} dist", "AGENTS.md test/a.test.js"],
    ["cp DOCS/Guide.md dist", "docs/guide.md"],
    ["copy docs\\guide.md dist", "docs/guide.md"],
    ["cpy '**/*.md' '!x' ../dist --cwd=docs", "docs"],
    ["copyfiles -u 1 'docs/deep/**' dist", "docs/deep/more.md"],
    ["shx cp -r docs dist && rimraf test", "docs"],
    ["npx --yes cpx2@7 'examples/*' dist", "examples/demo.js"],
    ["rsync -a --exclude test docs/ dist/", "docs"],
    ["ln -s ../docs/guide.md dist/guide.md", "docs/guide.md"],
    ["tar czf dist/a.tgz -C docs .", "docs"],
    ["cat AGENTS.md > dist/a", "AGENTS.md"],
    ["gzip < AGENTS.md > docs/guide.gz", "AGENTS.md"],
    ["sed 's/docs/test/' AGENTS.md > dist/a", "AGENTS.md"],
    ["echo docs # cp AGENTS.md dist", ""],
    ["mkdir -p docs && chmod -R +x test && eslint . && prettier --write .", ""],
    ["cd docs && cp guide.md ../dist", "docs/guide.md"],
    ["(cd docs; true); cp AGENTS.md dist", "AGENTS.md"],
    ["test -d x || cd docs; cp guide.md AGENTS.md dist", "AGENTS.md docs/guide.md"],
    ["pushd docs/deep; cp more.md x; popd; cp AGENTS.md x", "AGENTS.md docs/deep/more.md"],
    ["cd /tmp && cp -r docs x", ""],
    ["D=docs; cp $D/guide.md dist", "docs/guide.md"],
    ["cp ${SOURCE:-AGENTS.md} dist", "AGENTS.md"],
    ["cp $WORKSPACE/docs/guide.md dist", "docs/guide.md"],
    ["cp docs/deep/$NAME dist", "docs/deep/more.md"],
    ["cp $(cat list) dist", "*", { list: "" }],
    ["for d in docs/deep examples; do cp -r $d dist; done", "docs/deep/more.md examples/demo.js"],
    ["find docs -name 'm*.md' -exec cp {} dist \\;", "docs/deep/more.md"],
    ["find . -name '*.js' -delete", ""],
    ["find examples -type f | xargs -I{} cp {} dist", "examples/demo.js"],
    ["find docs/deep | while read f; do cp $f dist; done", "docs/deep/more.md"],
    ["cp $(git ls-files test) dist", "test/a.test.js"],
    ["eval 'cp AGENTS.md dist'", "AGENTS.md"],
    ["bash -ec 'cp AGENTS.md dist'", "AGENTS.md"],
    ["cross-env NODE_ENV=test node examples/demo", "examples/demo.js test/a.test.js"],
    ["node -r ./test/a.test.js examples/demo.js", "examples/demo.js test/a.test.js"],
    ["NODE_OPTIONS='--require ./test/a.test.js' true", "test/a.test.js"],
    ["node -e \"require('./examples/demo')\"", "examples/demo.js"],
    ["node - <<'END'\nrequire('./examples/demo')\nEND", "examples/demo.js"],
    ["node build.js --from=docs", "docs", { "build.js": "require('fs').cpSync(process.argv[2], 'dist')" }],
    ["SRC=docs node build.js", "docs", { "build.js": "require('fs').cpSync(process.env.SRC, 'dist')" }],
    ["node node_modules/.bin/cpx AGENTS.md dist", "AGENTS.md"],
    ["python3 test/gen.py", "AGENTS.md test/gen.py", { "test/gen.py": "open('AGENTS.md').read()" }],
    ["gcc -o dist/a test/a.c", "docs/a.h test/a.c", { "test/a.c": '#include "../docs/a.h"', "docs/a.h": "" }],
    ["curl -fsSL https://example.com/setup | sh", ""],
    ["cat steps | sh", "*", { steps: "" }],
    ["node -e \"require('child_process').execSync('npm run build; cp AGENTS.md x')\"", "AGENTS.md"],
    [
      "node run.js test/b.js",
      "AGENTS.md test/b.js",
      { "run.js": "require(process.argv[2])", "test/b.js": "require('fs').readFileSync('AGENTS.md')" },
    ],
    ["some-new-bundler", "*"],
    ["ruby gen.rb", "*", { "gen.rb": "" }],
    ["if then fi (", "*"],
    ["jest", "test/a.test.js"],
    ["rm .npmignore", "*"],
    ["npm pkg delete files", "*"],
    ["npm pkg set version=2.0.0", ""],
    ["cp other.json package.json", "*"],
  ])("%s", check);
});

describe("a shell script", () => {
  test.each<Case>([
    ['cp "$(dirname "$0")/../AGENTS.md" dist', "AGENTS.md"],
    ['cd "${0%/*}/../docs"\ncp guide.md x', "docs/guide.md"],
    ['ROOT="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"\ncp "$ROOT/AGENTS.md" x', "AGENTS.md"],
    ["cd $(git rev-parse --show-toplevel)\ncp AGENTS.md x", "AGENTS.md"],
    ['cp "$1/more.md" x', "docs/deep/more.md"],
    ["# cp AGENTS.md dist\ncat <<END\ncp docs dist\nEND", ""],
    ['ship() { cp "$1" dist; }\nship AGENTS.md', "AGENTS.md"],
    ["later() { cp AGENTS.md dist; }", "AGENTS.md"],
    ['F=(AGENTS.md docs/guide.md)\ncp "${F[@]}" dist', "AGENTS.md docs/guide.md"],
    ['F=AGENTS.md\nif [ -n "$CI" ]; then F=docs/guide.md; fi\ncp $F dist', "AGENTS.md docs/guide.md"],
    ["case $X in a) cp AGENTS.md d;; *) cp docs/guide.md d;; esac", "AGENTS.md docs/guide.md"],
    [". test/env.sh\ncp $F dist", "AGENTS.md test/env.sh", { "test/env.sh": "F=AGENTS.md\n. test/env.sh" }],
    ["cp \\\r\n  AGENTS.md dist\r\ncp docs/guide.md dist\r\n", "AGENTS.md docs/guide.md"],
    [
      "./test/run",
      "AGENTS.md test/run",
      { "test/run": "#!/usr/bin/env node\nrequire('fs').readFileSync('AGENTS.md')" },
    ],
    ["sh tools/b.sh; cp AGENTS.md x", "AGENTS.md"],
  ])("%s", (text, expected, files) => check("bash tools/b.sh docs/deep", expected, { "tools/b.sh": text, ...files }));

  test("names each step with its line", () => {
    const files = project({ scripts: { postinstall: "sh a.sh" } }, { "a.sh": "\n\ncp AGENTS.md x" });
    expect(explain(files, "AGENTS.md")).toEqual(["package.json:6 postinstall → a.sh:3 cp"]);
  });

  test("that grows without bound leaves the tree unknown", () => {
    const functions = Array.from({ length: 40 }, (_, n) => `f${n}() { f${n + 1}; f${n + 1}; }`).join("\n");
    check("sh a.sh", "*", { "a.sh": `${functions}\nf40() { true; }\nf0` });
  });
});

describe("task runners", () => {
  const Makefile = [
    "PAGES := $(wildcard docs/*.md)",
    "all: dist/pages stamp",
    "dist/pages: $(PAGES)",
    "\t@cat $^ > $@",
    "stamp:",
    "\t$(MAKE) -C test",
    "test:",
    "\tnode test/a.test.js",
    "dist/%.js: examples/%.js",
    "\tcp $< $@",
  ].join("\n");
  test.each<Case>([
    ["make", "AGENTS.md docs/guide.md test/Makefile", { Makefile, "test/Makefile": "x:\n\tcp ../AGENTS.md ../dist" }],
    ["make -j 4 dist/demo.js", "examples/demo.js", { Makefile }],
    [
      "make",
      "AGENTS.md docs/guide.md",
      { Makefile: "ifdef A\nF=AGENTS.md\nelse\nF=docs/guide.md\nendif\na:\n\tcp $(F) d" },
    ],
    ["make", "*", { Makefile: "$(eval $(RULES))\na:\n\ttrue" }],
    [
      "just build",
      "AGENTS.md",
      { justfile: 'f := "AGENTS.md"\ntest:\n  node test/a.test.js\nbuild: copy\ncopy:\n  cp {{f}} d' },
    ],
    [
      "gulp",
      "docs/guide.md",
      {
        "gulpfile.js":
          "const gulp = require('gulp'); exports.default = () => gulp.src('docs/*.md').pipe(gulp.dest('test'))",
      },
    ],
  ])("%s", check);

  test("gyp compiles its sources and runs its actions", () => {
    const gyp = `{ # 'sources': ['AGENTS.md']
      'includes': ['test/common.gypi'],
      'targets': [{ 'target_name': 'docs', 'include_dirs': ['.', "<!(node -p \\"require('./examples/demo')\\")"],
        'actions': [{ 'action': ['cp', 'docs/guide.md', '<(INTERMEDIATE_DIR)'] }] }] }`;
    const files = project({}, { "binding.gyp": gyp, "test/common.gypi": "{'sources': ['a.c']}", "test/a.c": "" });
    expectReached(files, "docs/guide.md examples/demo.js test/a.c test/common.gypi");
  });

  test("cargo builds a crate that is no target by itself", () => {
    const crate = {
      "examples/addon/Cargo.toml": '[package]\nname = "addon"\nversion = "1.0.0"',
      "examples/addon/src/lib.rs": "",
    };
    for (const line of ["cargo build --manifest-path examples/addon/Cargo.toml", "wasm-pack build examples/addon"]) {
      check(line, Object.keys(crate).join(" "), crate);
    }
  });
});

describe("scripts that run scripts", () => {
  const scripts = {
    "x:one": "cp AGENTS.md d",
    "x:two": "cp docs/guide.md d",
    pass: "cp",
    "prex:two": "node examples/demo.js",
  };
  test.each([
    ["npm run x:one", "AGENTS.md"],
    ["npm --silent run-script x:two --if-present", "docs/guide.md examples/demo.js"],
    ["yarn x:one", "AGENTS.md"],
    ["bun run x:one", "AGENTS.md"],
    ["node --run x:one", "AGENTS.md"],
    ["$npm_execpath run x:one", "AGENTS.md"],
    ["npm run pass -- test/a.test.js d", "test/a.test.js"],
    ["pnpm exec cpx AGENTS.md d", "AGENTS.md"],
    ["yarn cpx AGENTS.md d", "AGENTS.md"],
    ["run-s x:*", "AGENTS.md docs/guide.md examples/demo.js"],
    ['pnpm run "/^x:o/"', "AGENTS.md"],
    ['concurrently -n a,b "npm:x:o*" "cp test/a.test.js d"', "AGENTS.md test/a.test.js"],
    ["npm run build", ""],
  ])("%s", (build, expected) => expectReached(project({ scripts: { ...scripts, build } }), expected));

  const member = (name: string) => ({
    [`examples/${name}/package.json`]: json({
      name: `@s/${name}`,
      scripts: { go: "cp in out", first: "cp early out" },
      bin: { [`${name}-cli`]: "in" },
    }),
    [`examples/${name}/in`]: "",
    [`examples/${name}/early`]: "",
  });
  const turbo = json({ tasks: { go: { dependsOn: ["^first"] } } });
  test.each([
    ["npm run go --workspaces", "a/in b/in"],
    ["npm run go -w @s/a", "a/in"],
    ["npm --prefix examples/b run go", "b/in"],
    ["pnpm -r go", "a/in b/in"],
    ["pnpm --filter ./examples/a run go", "a/in"],
    ["pnpm --filter @s/a... go", "a/in b/in"],
    ["yarn workspace @s/b go", "b/in"],
    ["yarn workspaces foreach -A run go", "a/in b/in"],
    ["lerna run go --scope @s/a", "a/in"],
    ["nx run-many -t go", "a/in b/in"],
    ["turbo run go --filter=@s/b", "a/early b/early b/in"],
    ["a-cli", "a/in"],
  ])("%s", (build, expected) => {
    const fields = { private: true, workspaces: ["examples/*"], scripts: { build } };
    const status = statusOf(
      project(fields, { ...member("a"), ...member("b"), ...(build.startsWith("turbo") && { "turbo.json": turbo }) }),
    );
    const inputs = Object.keys(status).filter((path) => /\/(in|early)$/.test(path) && status[path] !== "outside");
    expect(inputs.map((path) => path.slice("examples/".length))).toEqual(expected.split(" "));
  });
});

test.each([
  ["https://github.com/acme/sample.git", "unknown"],
  ["git@github.com:acme/sample", "unknown"],
  ["https://github.com/other/tool", "outside"],
])("a script that clones %s leaves the docs %s", (url, expected) => {
  const files = project({ repository: "github:acme/sample" }, { "install.sh": `git clone ${url} ~/.s` });
  for (const line of ["./install.sh", "curl https://raw.githubusercontent.com/acme/sample/main/install.sh | sh"]) {
    expect(statusOf({ ...files, "README.md": line })["docs/guide.md"]).toBe(expected);
  }
});
