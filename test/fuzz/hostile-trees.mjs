import { building, CRATE, GO_MODULE, MCPB, npm, pyproject } from "./seeds/projects.mjs";

const json = JSON.stringify;
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const lines = (count, make) => `${times(count, make).join("\n")}\n`;
const filesOf = (count, make) => Object.assign({}, ...times(count, make));
const nest = (open, inner, close, depth = 20_000) => open.repeat(depth) + inner + close.repeat(depth);

const script = (text) => ({ ...building("sh a.sh"), "a.sh": text });
const node = (text) => ({ ...building("node a.js"), "a.js": `const fs = require("fs");\n${text}` });
const make = (Makefile) => ({ ...building("make"), Makefile });
const setup = (text) => ({ "setup.py": `import glob, pathlib, setuptools\n${text}\nsetuptools.setup(packages=[])\n` });
const crate = (more, files) => ({ "Cargo.toml": CRATE + more, "src/lib.rs": "", ...files });
const buildRs = (text) => crate("", { "build.rs": text });
const python = (backend, rest) => ({ "pyproject.toml": pyproject(backend, rest), "app/__init__.py": "" });
const go = (text, files) => ({ "go.mod": GO_MODULE, "a.go": `package a\n${text}\n`, ...files });

/** Every place that takes a pattern. */
export const PATTERN_PLACES = {
  "npm files": (p) => ({ "package.json": npm({ files: [p] }) }),
  ".npmignore": (p) => ({ "package.json": npm({ files: undefined }), ".npmignore": p }),
  workspaces: (p) => ({ "package.json": npm({ workspaces: [p] }) }),
  "pnpm workspaces": (p) => ({ "package.json": npm(), "pnpm-workspace.yaml": json({ packages: [p] }) }),
  exports: (p) => ({ "package.json": npm({ exports: { "./*": `./${p}` } }) }),
  "pnpm filter": (p) => ({
    "package.json": npm({ workspaces: ["**"], scripts: { prepare: `pnpm --filter '${p}' build` } }),
  }),
  "run-s": (p) => ({ "package.json": npm({ scripts: { prepare: `run-s '${p}'`, ["a".repeat(120)]: "" } }) }),
  tsconfig: (p) => ({ ...building("tsc"), "tsconfig.json": json({ include: [p, "src"], exclude: [p] }) }),
  shell: (p) => script(`cat ${p}`),
  find: (p) => script(`find . -name '${p}' | xargs cat`),
  "shell trimming": (p) => script(`a=${"a".repeat(120)}; cat \${a%%${p}} \${a/${p}/b}`),
  "make wildcard": (p) => make(`all: $(wildcard ${p})\n\tcat $^\n`),
  "JavaScript glob": (p) => node(`require("glob").sync(${json(p)}).map((f) => fs.readFileSync(f))`),
  "import.meta.glob": (p) => ({ ...building("esbuild --bundle a.js"), "a.js": `import.meta.glob(${json(`./${p}`)})` }),
  "Python glob": (p) => setup(`[open(f) for f in glob.glob(${json(p)}, recursive=True)]`),
  find_packages: (p) => setup(`setuptools.setup(packages=setuptools.find_namespace_packages(include=[${json(p)}]))`),
  package_data: (p) => setup(`setuptools.setup(packages=["docs"], package_data={"": [${json(p)}]})`),
  "MANIFEST.in": (p) => ({ ...python("setuptools.build_meta", ""), "MANIFEST.in": `global-include ${p}\ngraft ${p}` }),
  hatch: (p) => python("hatchling.build", `[tool.hatch.build]\ninclude = [${json(p)}]`),
  poetry: (p) => python("poetry.core.masonry.api", `[tool.poetry]\ninclude = [${json(p)}]\nexclude = [${json(p)}]`),
  pdm: (p) => python("pdm.backend", `[tool.pdm.build]\nincludes = [${json(p)}]`),
  flit: (p) => python("flit_core.buildapi", `license-files = [${json(p)}]`),
  uv: (p) =>
    python(
      "uv_build",
      `[tool.uv.build-backend]\nmodule-root = ""\nmodule-name = "docs"\nwheel-exclude = [${json(p)}]\n[tool.uv.workspace]\nmembers = [${json(p)}]`,
    ),
  "cargo include": (p) => crate(`include = [${json(p)}]`),
  "cargo members": (p) => crate(`[workspace]\nmembers = [${json(p)}]`),
  "Rust glob": (p) => buildRs(`fn main() { for p in glob(${json(p)}) { fs::read(p); } }`),
  "go:embed": (p) => go(`import _ "embed"\n//go:embed ${p}\nvar a string`),
  ".dockerignore": (p) => ({ Dockerfile: "FROM a\nCOPY . .\n", ".dockerignore": p }),
  COPY: (p) => ({
    Dockerfile: `FROM a\nCOPY --parents --exclude=${p} ${p} .\nCOPY --exclude=${p} . .\nRUN cp ${p} /b\n`,
  }),
  ".mcpbignore": (p) => ({ "manifest.json": MCPB, ".mcpbignore": p }),
  README: (p) => ({ "package.json": npm(), "README.md": `\`\`\`sh\nsh ${p}\n\`\`\`` }),
};

/** None matches a file of `PATTERN_BAIT`, but each nearly does in very many ways. */
export const PATTERNS = {
  stars: `**/${"*a".repeat(30)}*b`,
  "stars in a name": `${"*a".repeat(30)}*b`,
  "stars and marks": `docs/${"*?".repeat(30)}b`,
  "stars in each folder": `docs/${"*a*a/".repeat(12)}b`,
  globstars: `docs/${"**/a*/".repeat(14)}b`,
  braces: `${"{a,b}".repeat(40)}c`,
  range: "{1..999999999}{1..999999999}",
  "nested braces": nest("{x,", "b", "}", 200),
  "repeated groups": "docs/+(a|aa)+(a|aa)b",
  "nested groups": `docs/${nest("*(", "a", ")", 12)}b`,
  "negated groups": `docs/${"!(a)".repeat(20)}b`,
  brackets: "[".repeat(1000),
};

const LONG_NAME = "a".repeat(120);
export const PATTERN_BAIT = {
  [LONG_NAME]: "",
  [`docs/${LONG_NAME}`]: "",
  [`docs/${LONG_NAME}a/package.json`]: npm({ name: LONG_NAME, private: true }),
  [`docs/${`${"a".repeat(20)}/`.repeat(12)}a`]: "",
  [`docs/${"a/".repeat(60)}z`]: "",
  "docs/__init__.py": "",
};

const READ = 'fs.readFileSync("docs/a.md")';
const ALIAS_BOMB = `a0: &a0 [x, x]\n${lines(40, (i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]`)}`;

/** Each tree reaches docs/a.md, or may, by a way that is built to exhaust whoever follows it. */
export const EXHAUSTING = {
  "nested JavaScript functions": () => node(nest("(() => {", READ, "})()", 5000)),
  "nested JavaScript patterns": () => node(`const ${nest("[", `a = ${READ}`, "]")} = []`),
  "nested JavaScript defaults": () => node(`const ${nest("[", "a", " = []]", 60)} = []; ${READ}`),
  "a long JavaScript sum": () => node(`fs.readFileSync("docs/a.md"${' + ""'.repeat(30_000)})`),
  "TypeScript that is parsed twice at each level": () => ({
    ...building("tsx a.ts"),
    "a.ts": `${nest("(a = ", READ, ")", 40)}; ${"a<".repeat(40)}b; ${nest("async (a = ", "1", ")", 40)}`,
  }),
  "doubling JavaScript strings": () =>
    node(`const a0 = "a";\n${lines(60, (i) => `const a${i + 1} = a${i} + a${i};`)}fs.readFileSync(a60); ${READ}`),
  "doubling JavaScript lists": () =>
    node(
      `const a0 = ["a"];\n${lines(60, (i) => `const a${i + 1} = [a${i}, a${i}, { a: a${i} }];`)}require("x")(a60); ${READ}`,
    ),
  "a backtracking JavaScript regex": () => node(`fs.readFileSync("${LONG_NAME}".replace(/(a+)+b/, "")); ${READ}`),
  "nested subshells": () => script(nest("( ", "cat docs/a.md", " )")),
  "nested defaults": () => script(`cat ${nest("${a:-", "docs/a.md", "}", 5000)}`),
  "nested arithmetic": () => script(`echo ${nest("$((", "1", ") )", 40)}; cat docs/a.md`),
  "nested loops": () => script(nest("for a in 1 2 3; do ", "cat docs/a.md; ", "done; ", 40)),
  "doubling shell variables": () => script(`a=a\n${"a=$a$a\n".repeat(100)}cat $a docs/a.md`),
  "doubling shell arguments": () =>
    script(`f() { f "$@" "$@"; }; f a; ${'set -- a "$@" "$@"; '.repeat(60)}cat docs/a.md`),
  "a fork bomb": () => script("f() { f | f & }; f; cat docs/a.md"),
  "a script that evaluates itself": () =>
    script('a=\'eval "$a"; eval "$a"\'; eval "$a"; . ./a.sh; . ./a.sh; cat docs/a.md'),
  "doubling package scripts": () => ({
    "package.json": npm({
      scripts: {
        prepare: "npm run s0",
        ...filesOf(60, (i) => ({ [`s${i}`]: `npm run s${i + 1} -- a && npm run s${i + 1} -- b` })),
        s60: "cat docs/a.md",
      },
    }),
  }),
  "doubling make variables": () =>
    make(`a0 = docs/a.md\n${lines(60, (i) => `a${i + 1} = $(a${i}) $(a${i})`)}all:\n\tcat $(a60)\n`),
  "nested make functions": () => make(`all:\n\tcat ${nest("$(strip ", "docs/a.md", ")")}\n`),
  "a Makefile that repeats itself": () =>
    make(`all:\n\tcat docs/a.md\n${"define a\nendef\n".repeat(50_000)}b = ${"b \\\n".repeat(100_000)}\n`),
  "make rules that lengthen their target": () =>
    make("all: a\n\tcat docs/a.md\n%: %.a %.b\n\tcat $^\ninclude Makefile Makefile\n"),
  "doubling just variables": () => ({
    ...building("just"),
    justfile: `a0 := "docs/a.md "\n${lines(60, (i) => `a${i + 1} := a${i} + a${i}`)}all: all all\n  cat {{a60}}\n`,
  }),
  "nested gyp": () => ({ "package.json": npm(), "binding.gyp": nest("{'a':[", "'docs/a.md'", "]}") }),
  "unclosed Python brackets": () => setup(`open("docs/a.md")\n${"(f'{[".repeat(20_000)}`),
  "doubling Python values": () =>
    setup(
      `a = "a"; b = [a]\n${"a = a + a; b = [b, b, {1: b}]\n".repeat(100)}open(a * 10**10); str(b); setuptools.setup(data_files=b); open("docs/a.md")`,
    ),
  "a Python list that holds itself": () =>
    setup(
      'a = []; a.append(a); d = {}; d["a"] = d; import x; x.y(a, d); setuptools.setup(packages=a, package_data=d); open("docs/a.md")',
    ),
  "a lattice of Python classes": () =>
    setup(`class A0: pass\n${lines(60, (i) => `class A${i + 1}(A${i}, A${i}): pass`)}A60().a(); open("docs/a.md")`),
  "a chain of Python imports": () => ({
    ...setup("import m0"),
    ...filesOf(1000, (i) => ({ [`m${i}.py`]: `import m${i + 1}` })),
    "m1000.py": 'open("docs/a.md")',
  }),
  "doubling setup.cfg values": () => ({
    "setup.py": "",
    "setup.cfg": `[metadata]\na0 = docs/a.md,\n${lines(60, (i) => `a${i + 1} = %(a${i})s%(a${i})s`)}long_description = file: %(a60)s`,
  }),
  "nested Rust brackets": () => buildRs(`fn main() ${nest("{", 'fs::read("docs/a.md");', "}")}`),
  "nested Rust closures": () => buildRs(`fn main() { ${"|a| &".repeat(20_000)}fs::read("docs/a.md"); }`),
  "nested Rust loops": () => buildRs(`fn main() { ${nest("loop { ", 'fs::read("docs/a.md");', "}", 60)} }`),
  "doubling Rust values": () =>
    buildRs(
      `fn main() { let a = "a"; let b = vec![a]; ${'let a = format!("{a}{a}"); let b = vec![b, b];'.repeat(100)} x(a, b); fs::read("docs/a.md"); }`,
    ),
  "doubling Rust macros": () =>
    crate("", {
      "src/lib.rs":
        'macro_rules! m { ($a:expr) => { m!(concat!($a, $a)); m!(concat!($a, "")); include_str!($a) } } m!("../docs/a.md");',
    }),
  "Rust modules that hold themselves": () =>
    crate("", {
      "src/lib.rs":
        '#[path = "lib.rs"] mod a; mod b { #[path = "../lib.rs"] mod c; } include!("lib.rs"); include_str!("../docs/a.md");',
    }),
  "doubling C macros": () =>
    go('import "C"', {
      "a.c": `#include "a.c"\n#define A0 "docs/a.md"\n${lines(60, (i) => `#define A${i + 1} A${i}\n#define A${i + 1} A${i} `)}#include A60\n`,
    }),
  "a chain of C includes": () =>
    go('// #include "h/0.h"\nimport "C"', {
      ...filesOf(5000, (i) => ({ [`h/${i}.h`]: `#include "${i + 1}.h"` })),
      "h/5000.h": '#include "../docs/a.md"',
    }),
  "a chain of Docker stages": () => ({
    Dockerfile: `FROM a AS s0\nCOPY . .\n${lines(5000, (i) => `FROM s${i} AS s${i + 1}`)}`,
  }),
  "nested Docker defaults": () => ({ Dockerfile: `FROM a\nCOPY ${nest("${a:-", "docs", "}")} .\n` }),
  "nested ONBUILD": () => ({ Dockerfile: `FROM a AS b\n${"ONBUILD ".repeat(20_000)}COPY . .\nFROM b\nCOPY docs .\n` }),
  "nested exports": () => ({
    "package.json": `{"name":"a","version":"1.0.0","files":["docs"],"exports":${nest('{"a":', '"./docs/a.md"', "}")},"overrides":${nest('{"a":', '"1"', "}")}}`,
  }),
  "a nested tsconfig": () => ({
    ...building("tsc"),
    "tsconfig.json": `{"files":["docs/a.md"],"a":${nest("[", "", "]")}}`,
  }),
  "a lattice of tsconfigs": () => ({
    ...building("tsc -b t0.json"),
    ...filesOf(60, (i) => ({
      [`t${i}.json`]: json({ extends: [`./t${i + 1}.json`, `./t${i + 1}`], references: [{ path: `t${i + 1}.json` }] }),
    })),
    "t60.json": json({ files: ["docs/a.md"] }),
  }),
  "nested TOML": () => crate(`readme = "docs/a.md"\na = ${nest("[", "", "]")}`),
  "a long TOML key": () =>
    python("hatchling.build", `readme = "docs/a.md"\n[tool.hatch.build.${"a.".repeat(20_000)}a]`),
  "an alias bomb in pnpm-workspace.yaml": () => ({
    "package.json": npm(),
    "pnpm-workspace.yaml": `${ALIAS_BOMB}patchedDependencies: { a: docs/a.md }`,
  }),
  "an alias bomb in smithery.yaml": () => ({
    "package.json": npm(),
    "smithery.yaml": `${ALIAS_BOMB}startCommand:\n  commandFunction: "() => ({ command: 'sh', args: ['docs/a.md'] })"`,
  }),
  "an alias bomb in SKILL.md": () => ({
    "package.json": npm(),
    "docs/SKILL.md": `---\nname: a\ndescription: a\n${ALIAS_BOMB}---\n`,
    "SKILL.md": `---\nname: a\ndescription: a\n${ALIAS_BOMB}---\n`,
  }),
  "YAML that holds itself": () => ({
    "package.json": npm(),
    "pnpm-workspace.yaml": "overrides: &a { a: *a, b: *a, c: 'file:docs' }",
    "smithery.yaml": "startCommand: &a { a: *a, b: *a }",
  }),
  "many Dockerfiles": () =>
    filesOf(1000, (i) => ({ [`p${i}/Dockerfile`]: "FROM a\nCOPY docs .\nCOPY . .", Dockerfile: "FROM a\nCOPY . ." })),
};

/** The same, for those that take up to a few seconds each. */
export const SPRAWLING = {
  "nested JavaScript brackets": () => node(nest("[", READ, "]")),
  "a long JavaScript chain": () => node(`${READ}${".a()".repeat(30_000)}`),
  "doubling JavaScript calls": () =>
    node(
      `${lines(60, (i) => `function f${i}(p) { return f${i + 1}(p + "a") + f${i + 1}(p + "b") }`)}fs.readFileSync(f0("")); ${READ}`,
    ),
  "a chain of JavaScript imports": () => ({
    ...node('require("./m/0")'),
    ...filesOf(2000, (i) => ({ [`m/${i}.js`]: `require("./${i + 1}")` })),
    "m/2000.js": 'require("../docs/a.md")',
  }),
  "a chain of re-exports": () => ({
    ...node('fs.readFileSync(require("./m/0"))'),
    ...filesOf(1000, (i) => ({ [`m/${i}.js`]: `module.exports = require("./${i + 1}")` })),
    "m/1000.js": 'module.exports = "docs/a.md"',
  }),
  "nested substitutions": () => script(nest("echo $(", "cat docs/a.md", ")", 5000)),
  "a long pipeline": () => script(`${"env ".repeat(20_000)}true${" | cat".repeat(20_000)} docs/a.md`),
  "more copies of scripts than are followed": () => ({
    ...script(`${lines(200, (i) => `cp -r m out${i}`)}cp last.js docs/last.js\nnode docs/last.js`),
    ...filesOf(300, (i) => ({ [`m/${i}.js`]: "" })),
    "last.js": 'require("./a.md")',
  }),
  "a chain of make targets": () => make(`${lines(10_000, (i) => `t${i}: t${i + 1}`)}t10000:\n\tcat docs/a.md\n`),
  "nested Python brackets": () => setup(nest("[", 'open("docs/a.md")', "]")),
  "nested Python blocks": () =>
    setup(`${lines(40, (i) => `${" ".repeat(i)}for a in "1", "2", "3":`)}${" ".repeat(40)}open("docs/a.md")`),
  "a chain of Go imports": () =>
    go('import "example.com/app/_p/0"', {
      ...filesOf(3000, (i) => ({ [`_p/${i}/a.go`]: `package a\nimport "example.com/app/_p/${i + 1}"` })),
      "_p/3000/a.go": 'package a\n// #include "../../docs/a.md"\nimport "C"',
    }),
  "nested YAML": () => ({
    "package.json": npm({ files: ["docs"] }),
    "pnpm-workspace.yaml": `packages: ${nest("[", "", "]")}`,
    "smithery.yaml": "- ".repeat(20_000),
  }),
  "links that multiply": () => ({
    ...setup('[open(f) for f in glob.glob("**/*.md", recursive=True)]'),
    ...script("cat **/*.md"),
    ...filesOf(30, (i) => ({ [`l${i}/a`]: { symlink: `../l${i + 1}` }, [`l${i}/b`]: { symlink: `../l${i + 1}` } })),
    "l30/up": { symlink: ".." },
  }),
  "a chain of npm packages": () => ({
    "package.json": npm({ dependencies: { a: "file:test/0" } }),
    ...filesOf(1000, (i) => ({
      [`test/${i}/package.json`]: npm({ name: `p${i}`, dependencies: { a: `file:../${i + 1}` } }),
    })),
    "test/1000/package.json": building("cat ../../docs/a.md")["package.json"],
  }),
  "workspaces that all build each other": () => ({
    "package.json": npm({ files: ["docs"], workspaces: ["p/*"] }),
    ...filesOf(60, (i) => ({ [`p/${i}/package.json`]: npm({ name: `p${i}`, scripts: { build: "pnpm -r build" } }) })),
  }),
  "a chain of crates": () =>
    crate('[dependencies]\na = { path = "tests/0" }', {
      ...filesOf(1000, (i) => ({ [`tests/${i}/Cargo.toml`]: `${CRATE}[dependencies]\na = { path = "../${i + 1}" }` })),
      "tests/1000/Cargo.toml": `${CRATE}readme = "../../docs/a.md"`,
    }),
  "a chain of Python projects": () => ({
    ...filesOf(500, (i) => ({
      [`p${i}/pyproject.toml`]: pyproject(
        "hatchling.build",
        `readme = "../docs/a.md"\ndependencies = ["a"]\n[tool.uv.sources]\na = { path = "../p${i + 1}" }`,
      ),
    })),
  }),
  "many Go modules": () => ({
    ...go('import _ "embed"\n//go:embed docs\nvar a string'),
    ...filesOf(400, (i) => ({
      [`p${i}/go.mod`]: `module p${i}\nreplace p${i + 1} => ../p${i + 1}`,
      [`p${i}/a.go`]: `package a\nimport "p${i + 1}"`,
    })),
  }),
  "many skills and READMEs": () =>
    filesOf(3000, (i) => ({
      [`p${i}/SKILL.md`]: "---\nname: a\ndescription: a\n---\n",
      [`p${i}/README.md`]: "Run `sh ../docs/a.md`",
      "package.json": npm({ files: ["docs"] }),
    })),
};

const RUN = 300_000;
const run = (piece) => piece.repeat(RUN / piece.length);

/** Each reaches docs/a.md beside a line on which a careless expression is quadratic. */
export const LONG_LINES = {
  sed: () => script(`sed '${run("A")}' docs/a.md`),
  pip: () => script(`pip install '${run("[")}'; cat docs/a.md`),
  npx: () => script(`npx '${run("@")}/'; cat docs/a.md`),
  concurrently: () => script(`concurrently 'npm:${run("(!")}'; cat docs/a.md`),
  gyp: () => ({ "package.json": npm(), "binding.gyp": `{'sources': ['docs/a.md', '${run("<!(")}']}\n${run("'\\")}` }),
  justfile: () => ({ ...building("just"), justfile: `all:\n  cat docs/a.md\na${run(":=")}` }),
  Makefile: () => make(`all:\n\tcat docs/a.md\na =${run(" ")}a\u2028a\n`),
  "pnpm files": () => ({ "package.json": npm({ files: ["docs", `a${run("/")}a`] }), "pnpm-lock.yaml": "" }),
  flit: () => python("flit_core.buildapi", `readme = "docs/a.md"\nimport-names = ["a${run(" ")}a"]`),
  "MANIFEST.in": () => ({
    ...python("setuptools.build_meta", 'readme = "docs/a.md"'),
    "MANIFEST.in": `exclude ${run("[")}`,
  }),
  "Cargo.toml": () => crate(`exclude = ["${run("[a0-")}"]`),
  Dockerfile: () => ({ Dockerfile: `FROM ${":".repeat(200_000)}\nCOPY docs .` }),
};
