import { expect, it } from "vitest";
import { explain } from "../../../support/manifest.js";
import { crateManifest, type Expected, expectStatuses } from "../../../support/reach.js";

const crate = { "Cargo.toml": crateManifest('include = ["/src"]') };

it.each<[string, Expected]>([
  [
    '// include_str!("../tests/a")\n/* /* */ include_str!("../tests/a") */ const S: &str = "include_str!(\\"../tests/a\\")";',
    { outside: "tests/a" },
  ],
  [`const Q: char = '"'; fn f<'a>(x: &'a u8) { include_str!("../tests/\\x61"); }`, { installed: "tests/a" }],
  ['const U: &str = r#"/*"#; core::include_bytes!["..\\\\tests\\\\a",];', { installed: "tests/a" }],
  [
    'include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/", stringify!(a), 1));',
    { installed: "tests/a1", outside: "tests/b" },
  ],
  ['include_str!(concat!("../tests/x/", env!("TARGET")));', { unknown: "tests/x/a", outside: "tests/b" }],
  ['include!(concat!(env!("OUT_DIR"), "/tests/a"));', { outside: "tests/a" }],
  ['include_str!(concat!(env!("OUT_DIR"), "/../../../../../tests/a"));', { unknown: "tests/a" }],
  ['include_str!(concat!(env!("SOME_ROOT"), "/tests/a"));', { unknown: "tests/a", outside: "tests/b" }],
  ["macro_rules! m { ($p:expr) => { include_str!($p) } }", { unknown: "tests/a" }],
  [
    'macro_rules! m { ($n:literal) => { include_str!(concat!("../docs/", $n)) } }',
    { unknown: "docs/a", outside: "tests/a" },
  ],
  [
    'macro_rules! m { ($n:ident, $p:tt) => { include_str!(concat!("../", $p)) } } m!(A, "docs/a");',
    { unknown: "docs/a", outside: "docs/b" },
  ],
  [
    'macro_rules! m { ($p:tt) => { include_str!(concat!("../docs/", $p)) } } macro_rules! n { ($p:tt) => { m!($p) } } n!("a");',
    { unknown: "docs/a", outside: "tests/a" },
  ],
  [
    'macro_rules! m { ($n:ident) => { include_str!(concat!("../docs/", stringify!($n))) } } m!(a);',
    { unknown: "docs/a", outside: "docs/b" },
  ],
  ['use std::include_str as text; text!("../tests/a");', { unknown: "tests/a" }],
  [
    '#[cfg(test)] mod tests { include_str!("../tests/a"); } include_str!("../tests/b");',
    { unknown: "tests/a", installed: "tests/b" },
  ],
  [
    '#[cfg(test)] #[path = "../tests/common/mod.rs"] mod common;',
    { unknown: "tests/common/mod.rs", outside: "tests/a.rs" },
  ],
  [
    '#[cfg(doctest)] #[doc = include_str!("../docs/a.md")] struct Docs;',
    { unknown: "docs/a.md", outside: "docs/b.md" },
  ],
  [
    '#[cfg(test)] mod t { macro_rules! f { ($n:expr) => { include_str!($n) } } f!("../tests/a"); golden!("tests/b"); }',
    { unknown: "tests/a", outside: "tests/b" },
  ],
  ['#[cfg(any(test, feature = "x"))] const A: &str = include_str!("../tests/a");', { installed: "tests/a" }],
  ['#[cfg(not(test))] const A: &str = include_str!("../tests/a");', { installed: "tests/a" }],
  ['S { #[cfg(test)] a: 1, b: include_str!("../tests/a") }', { installed: "tests/a" }],
  ['unwrap! { #[cfg(test)] const A: &str = include_str!("../tests/a"); }', { installed: "tests/a" }],
  ['cfg_if! { if #[cfg(unix)] { #[path = "../tests/a.rs"] mod a; } }', { installed: "tests/a.rs" }],
  ['#[cfg_attr(test, path = "../tests/a.rs")] mod a;', { kept: "tests/a.rs" }],
  ['#[path = "../tests"] mod a { pub mod b; }', { installed: "tests/b.rs", outside: "tests/c.rs" }],
  ['mod a { #![path = "../tests"] pub mod b; }', { installed: "tests/b.rs" }],
  ['#[path = "../Tests/A.rs"] mod a;', { unknown: "tests/a.rs" }],
  [
    'static D: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples/x");',
    { installed: "examples/x/a", outside: "examples/b" },
  ],
  [
    '#[derive(Embed)] #[folder = "docs/"] #[include = "*.md"] struct D;',
    { installed: "docs/a", outside: "tests/a.md" },
  ],
  ['sqlx::migrate!(); sqlx::query_file!("tests/q.sql");', { kept: "migrations/1.sql tests/q.sql", outside: "tests/a" }],
  ['#[template(path = "../docs/a.html")] struct T;', { kept: "docs/a.html", outside: "docs/b.html" }],
  ['wasmtime::bindgen!({ path: "tests/wit", world: "w" });', { unknown: "tests/wit/a.wit", outside: "tests/a" }],
  ['#[wasm_bindgen(module = "/tests/a.js")] extern "C" {}', { kept: "tests/a.js", outside: "tests/b.js" }],
  ['global_asm!(".incbin \\"tests/a\\"");', { installed: "tests/a" }],
  [
    '#[serde(rename = "tests")] #[get("/docs")] fn f() { println!("tests/a"); fs::read("tests/a"); m!("..", "."); }',
    { outside: "tests/a docs/a" },
  ],
])("%s", (source, expected) => expectStatuses({ ...crate, "src/lib.rs": source }, expected));

it("resolves a macro's paths from the file that uses it", () =>
  expectStatuses(
    {
      ...crate,
      "src/lib.rs": "mod a; m!();",
      "src/a/mod.rs": 'macro_rules! m { () => { include_str!("../tests/a") } }',
    },
    { unknown: "tests/a", outside: "tests/b" },
  ));

it("resolves a linked module's paths from the link", () =>
  expectStatuses(
    {
      ...crate,
      "src/lib.rs": "mod a;",
      "src/a.rs": { symlink: "../docs/deep/a.rs" },
      "docs/deep/a.rs": 'include_str!("../tests/a");',
    },
    { installed: "docs/deep/a.rs tests/a" },
  ));

it("doubts what a file without a mod line includes, and what a test's module does", () =>
  expectStatuses(
    {
      ...crate,
      "src/lib.rs": "#[cfg(test)] mod checks;",
      "src/stray.rs": 'include_str!("../tests/a");',
      "src/checks.rs": 'include_str!("../tests/b"); golden!("tests/c");',
    },
    { unknown: "tests/a tests/b", outside: "tests/c" },
  ));

it("climbs from where a linked src/ really lies", () =>
  expectStatuses(
    { ...crate, src: { symlink: "examples/core" }, "examples/core/lib.rs": 'include_str!("../../tests/a");' },
    { installed: "tests/a", outside: "tests/b" },
  ));

it("doubts the template folders that askama.toml names", () =>
  expectStatuses(
    {
      ...crate,
      "src/lib.rs": '#[template(path = "a.html")] struct T;',
      "askama.toml": '[general]\ndirs = ["examples/t"]',
    },
    { unknown: "examples/t/a.html", outside: "examples/a.rs" },
  ));

it("proves nothing beside a source that nests too deeply to read", () =>
  expectStatuses({ "a/Cargo.toml": crateManifest(), "a/src/lib.rs": "(".repeat(100_000) }, { unknown: "docs/a" }));

it("shows the chain to an included file", () => {
  const files = { ...crate, "src/lib.rs": "\nmod a;", "src/a.rs": '\n\ninclude_str!("../tests/a");', "tests/a": "" };
  expect(explain(files, "tests/a")).toEqual(["Cargo.toml the lib target → src/lib.rs:2 mod → src/a.rs:3 include_str!"]);
});

it.each<[string, Expected]>([
  ['Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(name)', { unknown: "docs/a", outside: "tests/a" }],
  ['format!("{}/docs/{}", env!("CARGO_MANIFEST_DIR"), name)', { unknown: "docs/a", outside: "tests/a" }],
  ['#[test] fn t() { env!("CARGO_MANIFEST_DIR"); } open("docs")', { outside: "docs/a" }],
  ['include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml")); open("docs")', { outside: "docs/a" }],
])("judges what %s opens when it runs", (code, expected) =>
  expectStatuses({ ...crate, "src/main.rs": `fn main() { ${code}; }` }, expected),
);

it.each(["fn main() {", "fn main() {} }", "fn main() { (] }"])("proves nothing beside the build script %s", (code) =>
  expectStatuses({ ...crate, "src/lib.rs": "", "build.rs": code }, { unknown: "tests/a" }),
);

it("does not take a word for the folder that the crate lies in", () =>
  expectStatuses(
    {
      "build/a/Cargo.toml": crate["Cargo.toml"],
      "build/a/src/main.rs": 'fn main() { Path::new(env!("CARGO_MANIFEST_DIR")).join("build"); }',
    },
    { outside: "build/a/docs/a" },
  ));
