import { realpathSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { Comparison, runTool, sampleTrees, writeFiles } from "../../../../support/toolchains.js";

// Each step turns the PathBuf `p` into another. NAME is the folder or file to step into.
const START = [
  'PathBuf::from(env::var("CARGO_MANIFEST_DIR").unwrap())',
  'env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).expect("set")',
  "env::current_dir().unwrap()",
  'Path::new(".").canonicalize().unwrap()',
];
const UP = [
  'let p = p.join("..").canonicalize().unwrap();',
  "let p = p.parent().unwrap().to_path_buf();",
  "let mut p = p; p.pop();",
  "let p = p.ancestors().nth(1).unwrap().to_owned();",
  "let p = Some(p.as_path()).and_then(Path::parent).map(|q| q.to_owned()).unwrap();",
  "let p = match p.parent() { Some(q) => q.to_owned(), None => panic!() };",
  "let Some(p) = p.parent().map(Path::to_path_buf) else { return };",
  "let mut p = p; for _ in 0..1 { p.pop(); }",
  "let mut p = p; climb(&mut p);",
];
const DOWN = [
  'let p = p.join("NAME");',
  'let mut p = p; p.push("NAME");',
  'let p = PathBuf::from(format!("{}/NAME", p.display()));',
  'let n = "NAME"; let p = PathBuf::from(format!("{d}/{n}", d = p.to_str().unwrap()));',
  'let p = PathBuf::from(p.display().to_string() + "/" + "NAME");',
  "let mut s = p.to_string_lossy().into_owned(); s.push('/'); s.push_str(\"NAME\"); let p = PathBuf::from(s);",
  'let p = below(&p, "NAME");',
  'let p = Place { base: p }.below("NAME");',
  'let p = below!(p, "NAME");',
  'let p: PathBuf = [p.to_str().unwrap(), "NAME"].iter().collect();',
  'let p = PathBuf::from([p.to_str().unwrap(), "NAME"].join("/"));',
  'let p = if p.is_dir() { p.join("NAME") } else { p.join("absent") };',
  'let (p, _) = (p.join("NAME"), 1);',
  'let p = p.join("x").with_file_name("NAME");',
  'let mut p = p; for n in ["NAME"] { p = p.join(n); }',
  'let p = ["NAME"].iter().map(|n| p.join(n)).next().unwrap();',
  'let p = p.join("NAME".to_uppercase().to_lowercase());',
  'let f = |q: &Path| q.join("NAME"); let p = f(&p);',
];
const READ = [
  'print!("{}", fs::read_to_string(&p).unwrap());',
  "std::io::copy(&mut fs::File::open(p).unwrap(), &mut std::io::stdout()).unwrap();",
  "walk(p.parent().unwrap());",
  'std::process::Command::new("cat").arg(&p).status().unwrap();',
  'let mut all = Vec::new(); all.push(p); for q in &all { print!("{}", fs::read_to_string(q).unwrap()); }',
];
const HELPERS = `#![allow(unused)]
use std::{env, fs, path::{Path, PathBuf}};
macro_rules! below { ($base:expr, $name:expr) => { $base.join($name) }; }
struct Place { base: PathBuf }
impl Place { fn below(&self, name: &str) -> PathBuf { self.base.join(name) } }
fn below<P: AsRef<Path>>(base: P, name: &str) -> PathBuf { return base.as_ref().join(name); }
fn climb(path: &mut PathBuf) { path.pop(); }
fn walk(folder: &Path) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() { walk(&path) } else { print!("{}", fs::read_to_string(path).unwrap()) }
    }
}
`;
const DATA = [
  "crates/a/tests/x/one.txt",
  "crates/a/tests/x/y/two.txt",
  "crates/a/examples/three.txt",
  "crates/docs/four.txt",
  "docs/x/five.txt",
  "docs/y/six.txt",
  "tests/seven.txt",
];

const steps = (pool: string[]) => fc.array(fc.constantFrom(...pool), { minLength: 5, maxLength: 5 });
const script = fc
  .tuple(fc.constantFrom(...START), steps(UP), steps(DOWN), fc.constantFrom(...READ), fc.constantFrom(...DATA))
  .map(([start, up, down, read, file]) => {
    const climbs = file.startsWith("crates/a/") ? 0 : file.startsWith("crates/") ? 1 : 2;
    const names = file.split("/").slice(2 - climbs);
    const lines = [
      `let p = ${start};`,
      ...up.slice(0, climbs),
      ...names.map((name, i) => down[i].replace("NAME", name)),
      read,
    ];
    return lines.join("\n    ");
  });

it("calls no file outside that a build script reads when it is run", () => {
  const scripts = sampleTrees(script, 100);
  const data = Object.fromEntries(DATA.map((path) => [path, `${path}\n`]));
  // Compiling is slow, so one program holds all the scripts.
  const arms = scripts.map((body, i) => `"${i}" => (|| { ${body} })(),`).join("\n");
  const all = `${HELPERS}fn main() { match env::args().nth(1).unwrap().as_str() { ${arms} _ => {} } }`;
  const folder = realpathSync(writeFiles({ ...data, "all.rs": all }));
  expect(runTool("rustc", ["all.rs", "--edition=2021"], folder)).toMatchObject({ ok: true });

  const comparison = new Comparison();
  const crate = join(folder, "crates/a");
  for (const [i, body] of scripts.entries()) {
    const { ok, stdout } = runTool(join(folder, "all"), [String(i)], crate, { CARGO_MANIFEST_DIR: crate });
    expect({ body, ok, read: stdout !== "" }).toEqual({ body, ok: true, read: true });
    const own = {
      "crates/a/Cargo.toml": '[package]\nname = "a"\n',
      "crates/a/build.rs": `${HELPERS}fn main() {\n    ${body}\n}\n`,
    };
    comparison.add({ ...data, ...own }, [...Object.keys(own), ...stdout.split("\n")]);
  }
  comparison.expectSound("build scripts", 0.3);
});
