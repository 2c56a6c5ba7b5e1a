import { it } from "vitest";
import { crateManifest, type Expected, expectStatuses } from "../../../support/reach.js";

const ROOT = 'let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");';
const MULTIPLYING = Array.from(
  { length: 60 },
  (_, i) => `fn f${i}(p: P) { f${i + 1}(p.join("l")); f${i + 1}(p.join("r")); }`,
).join("\n");
const withScript = (body: string, rest = "") => ({
  "crates/a/Cargo.toml": crateManifest(rest),
  "crates/a/build.rs": `fn main() { ${ROOT} ${body} }`,
});

it.each<[string, Expected]>([
  [
    '// fs::read("tests/a");\n panic!("tests/a"); if name == "tests" { x.split("."); }',
    { outside: "crates/a/tests/a docs/a" },
  ],
  ['fs::read(root.join("docs").join("a"));', { installed: "docs/a", outside: "docs/b crates/a/tests/a" }],
  ['fs::read(root.join("docs/x").join(name()));', { unknown: "docs/x/a", outside: "docs/b crates/a/tests/a" }],
  ["fs::read(root.join(name()));", { unknown: "docs/a" }],
  ["fs::read(name());", { unknown: "crates/a/tests/a", outside: "docs/a" }],
  ['fs::read(base().join("docs/a"));', { unknown: "docs/a", outside: "docs/b" }],
  [
    'fs::read(env::var("CONFIG").unwrap()); fs::read(Path::new(&env::var("OUT_DIR")?).join("tests"));',
    { outside: "crates/a/tests/a" },
  ],
  ['fs::write(root.join("docs/a"), "x"); if root.join("docs").exists() {}', { outside: "docs/a" }],
  [
    'for e in WalkDir::new(root.join("docs")) { fs::read(e?.path()); }',
    { unknown: "docs/x/a", outside: "tests/a crates/a/tests/a" },
  ],
  ['for p in glob("tests/x/**/*.c")? { fs::read(p); }', { unknown: "crates/a/tests/x/a", outside: "crates/a/tests/b" }],
  [
    'fn walk(d: &Path) { for e in d.read_dir()? { walk(&e.path()) } } walk(&root.join("docs"));',
    { unknown: "docs/a", outside: "tests/a" },
  ],
  [
    'let mut p = env::current_dir()?; while !p.join("x").exists() { p.pop(); } fs::read(p.join("docs/a"));',
    { kept: "docs/a", outside: "docs/b" },
  ],
  [
    'fn up(d: &Path) -> PathBuf { if done() { d.into() } else { up(d.parent()?) } } fs::read(up(&env::current_dir()?).join("docs/a"));',
    { kept: "docs/a" },
  ],
  [
    'let p = match os { A { x } => "tests/a", B => { "tests/b" } _ => if x { "tests/c" } else { "tests/d" } }; fs::read(p);',
    { installed: "crates/a/tests/a crates/a/tests/b crates/a/tests/c crates/a/tests/d" },
  ],
  [
    'let mut p = "tests/a"; match x { A => p = "tests/b", _ => {} } fs::read(p);',
    { installed: "crates/a/tests/a crates/a/tests/b" },
  ],
  [
    'const F: &[(&str, &str)] = &[("x", "tests/a")]; for (_, f) in F { fs::copy(f, out); }',
    { installed: "crates/a/tests/a", outside: "crates/a/tests/b" },
  ],
  [
    'let mut s = String::from("tests"); s.push(\'/\'); s.push_str("a"); fs::read(s);',
    { installed: "crates/a/tests/a", outside: "crates/a/tests/b" },
  ],
  ['env::set_current_dir(&root); fs::read("docs/a");', { installed: "docs/a", outside: "docs/b" }],
  ['Config::new().btree_map(["."]).compile(); ".".chars();', { outside: "crates/a/tests/a" }],
  ['fn generate() { other::generate("../../docs/a") }', { unknown: "docs/a" }],
  ['impl S { fn compile(&self, n: u8) {} } other::configure().compile("../../docs/a");', { unknown: "docs/a" }],
  ['Command::new("cargo").args(["run", "-p", "a"]).status();', { outside: "docs/a" }],
  ["helper::embed(&root);", { unknown: "docs/a" }],
  [
    'let m = MetadataCommand::new().exec()?; fs::read_dir(m.workspace_root.join("docs"));',
    { unknown: "docs/a", outside: "tests/a" },
  ],
  [
    'tonic_build::compile_protos("../../docs/x/a.proto");',
    { kept: "docs/x/a.proto docs/x/b.proto", outside: "docs/b" },
  ],
  [
    'println!("cargo:rustc-link-search=native={}/tests/lib", root.display()); println!("cargo:warning=../../docs/a");',
    { unknown: "tests/lib/x.a", outside: "docs/a" },
  ],
  ['println!("cargo::rustc-link-arg=-Wl,-T,tests/a.ld");', { unknown: "crates/a/tests/a.ld" }],
  [
    'fs::write(out, r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/a"))"#);',
    { unknown: "crates/a/tests/a" },
  ],
  [
    'Command::new("git").args(["rev-parse", "HEAD"]).current_dir(&root).output();',
    { outside: "docs/a crates/a/tests/a" },
  ],
  [
    'let mut c = Command::new("sh"); c.arg("x/a.sh"); c.current_dir(root.join("tests")).status();',
    { installed: "tests/x/a.sh", outside: "docs/a" },
  ],
  [
    'Command::new(env::var("CC")?).arg(root.join("tests/a.c")).status();',
    { unknown: "tests/a.c", outside: "tests/b.c" },
  ],
  ['Command::new("make").current_dir(root.join("docs/x")).status();', { kept: "docs/x/Makefile" }],
])("a build script with %s", (body, expected) => expectStatuses(withScript(body), expected));

it("follows the includes of the C that a build script compiles", () =>
  expectStatuses(
    { ...withScript('cc::Build::new().file("c/a.c").compile("a");'), "crates/a/c/a.c": '#include "../tests/a.h"' },
    { installed: "crates/a/tests/a.h", outside: "crates/a/tests/b.h" },
  ));

it("takes an exported folder for the base of an include", () =>
  expectStatuses(
    {
      ...withScript('println!("cargo:rustc-env=TOP={}", root.display());'),
      "crates/a/src/lib.rs": 'include_str!(concat!(env!("TOP"), "/docs/a"));',
    },
    { installed: "docs/a", outside: "docs/b" },
  ));

it("follows calls into a build dependency, and only those", () =>
  expectStatuses(
    {
      ...withScript("generator::run();", '[build-dependencies]\ngenerator = { path = "../g" }'),
      "crates/g/Cargo.toml": crateManifest("", "generator"),
      "crates/g/src/lib.rs": 'pub fn run() { fs::read("tests/a"); } pub fn other() { fs::read("tests/b"); }',
    },
    { installed: "crates/a/tests/a", outside: "crates/a/tests/b crates/g/tests/a" },
  ));

it("runs a procedural macro for the crate that uses it", () =>
  expectStatuses(
    {
      "a/Cargo.toml": crateManifest('[dependencies]\nm = { path = "../m" }'),
      "m/Cargo.toml": crateManifest("[lib]\nproc-macro = true", "m"),
      "m/src/lib.rs": '#[proc_macro] pub fn m(_: T) -> T { fs::read(env::var("CARGO_MANIFEST_DIR")? + "/tests/a") }',
    },
    { unknown: "a/tests/a", outside: "a/tests/b" },
  ));

it.each(['quote! { include_str!("../tests/a") }', 'r#"include_str!("../tests/a")"#.parse()'])(
  "follows the include that a procedural macro emits with %s",
  (body) =>
    expectStatuses(
      {
        "a/Cargo.toml": crateManifest('[dependencies]\nm = { path = "../m" }'),
        "m/Cargo.toml": crateManifest("[lib]\nproc-macro = true", "m"),
        "m/src/lib.rs": `pub fn m(_: T) -> T { ${body} }`,
      },
      { unknown: "a/tests/a", outside: "a/tests/b" },
    ),
);

it("skims a build dependency that is too intricate to follow", () =>
  expectStatuses(
    {
      ...withScript('generator::f0(root.join("docs/x"));', '[build-dependencies]\ngenerator = { path = "../g" }'),
      "crates/g/Cargo.toml": crateManifest("", "generator"),
      "crates/g/src/lib.rs": `${MULTIPLYING} fn last() { fs::read("tests/a"); } #[test] fn t() { fs::read("tests/b"); }`,
    },
    { unknown: "docs/x/a crates/a/tests/a", outside: "docs/b crates/a/tests/b" },
  ));

it("gives up on a script whose calls multiply without end", () => {
  expectStatuses(withScript(`${MULTIPLYING} f0(root);`), { unknown: "docs/a" });
});

it("doubts what a CMake project that the script builds names above its folder", () =>
  expectStatuses(
    {
      ...withScript('cmake::Config::new("native").build();'),
      "crates/a/native/CMakeLists.txt": "add_subdirectory(../tests/lib lib)",
      "crates/a/tests/lib/CMakeLists.txt": "add_library(x ../../../../docs/a.c)",
      "other/CMakeLists.txt": "add_library(y ../docs/b.c)",
    },
    { unknown: "crates/a/tests/lib/x.c docs/a.c", outside: "crates/a/tests/a.rs docs/b.c" },
  ));

it.each<[string, Expected]>([
  ['#![doc = include_str!("../README.md")] // We process no glob.', { outside: "tests/a" }],
  ["fn read(path: P) { fs::read(path); }", { unknown: "tests/a" }],
])("judges a macro too intricate to follow by whether it touches files: %s", (code, expected) =>
  expectStatuses(
    {
      "Cargo.toml": crateManifest('[dependencies]\nm = { path = "m" }'),
      "m/Cargo.toml": crateManifest("[lib]\nproc-macro = true", "m"),
      "m/src/lib.rs": `${code}\n#[proc_macro] pub fn m() { f0(Path::new("x")); }\n${MULTIPLYING}`,
    },
    expected,
  ),
);
