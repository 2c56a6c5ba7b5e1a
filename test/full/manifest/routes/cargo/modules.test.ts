import { readFileSync, realpathSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import { Comparison, type Files, runTool, sampleTrees, writeFiles } from "../../../../support/toolchains.js";

const FORMS = [
  "flat",
  "folder",
  "path",
  "cfg_attr",
  "inline",
  "inline path",
  "include",
  "text",
  "manifest",
  "rule",
  "link",
] as const;
const NOISE = [
  "",
  '/* /* nested */ include_str!("../tests/unused.txt") */',
  "const _: char = '\"';",
  'const _: &str = r##"a "# /* b"##;',
  'const _: &str = "\\\\";',
  "const _: for<'a> fn(&'a u8) = |_| ();",
  '#[cfg(test)] const _: &str = include_str!("../tests/unused.txt");',
  "#[cfg(test)] mod absent;",
];
const edge = fc.record({
  parent: fc.nat(),
  form: fc.constantFrom(...FORMS),
  folder: fc.constantFrom("tests", "tests/deep", "examples", "benches/x", "docs", "src"),
  noise: fc.constantFrom(...NOISE),
});

/** Each edge adds a file that an earlier one declares, by the rules of the Rust reference. */
function filesOf(edges: (typeof edge extends fc.Arbitrary<infer T> ? T : never)[]) {
  const texts: Record<string, string> = { "src/lib.rs": "", "tests/unused.txt": "" };
  const links: Files = {};
  const units = [{ real: "src/lib.rs", folder: "src", modules: "src" }];
  for (const [i, { parent, form, folder, noise }] of edges.entries()) {
    const from = units[parent % units.length];
    const name = `m${i}`;
    const file = `${folder}/${name}.rs`;
    const to = posix.relative(from.folder, file);
    const add = (line: string, path: string, modules = posix.dirname(path), real = path) => {
      texts[from.real] += `${noise}\n${line}\n`;
      texts[real] = "";
      texts[`${folder}/unused${i}.rs`] = "";
      if (!/^(text|manifest|rule)$/.test(form)) units.push({ real, folder: posix.dirname(path), modules });
    };
    const own = `${from.modules}/${name}`;
    const actions = {
      flat: () => add(`pub(crate) mod r#${name};`, `${own}.rs`, own),
      folder: () => add(`mod ${name};`, `${own}/mod.rs`),
      path: () => add(`#[path = r#"${to}"#] #[allow(unused)] pub mod ${name};`, file),
      cfg_attr: () => add(`#[cfg_attr(all(), cfg_attr(not(test), path = "${to}"))] mod ${name};`, file),
      inline: () => add(`mod ${name} { #[path = "in.rs"] mod inner; }`, `${own}/in.rs`),
      "inline path": () =>
        add(`#[path = "${posix.dirname(to)}"] mod w${i} { mod ${name}; }`, file, `${folder}/${name}`),
      include: () => add(`mod ${name} { std::include! { "${to.replace("m", "\\x6d")}" } }`, file),
      text: () => add(`#[doc = include_str!("${to}",)] struct S${i};`, file),
      manifest: () =>
        add(
          `const _: &[u8] = include_bytes![concat!(env!("CARGO_MANIFEST_DIR"), '/', "${folder}/m", ${i}, ".rs")];`,
          file,
        ),
      rule: () =>
        add(`macro_rules! ${name} { ($p:expr) => { include_str!($p) } }\nconst _: &str = ${name}!("${to}");`, file),
      link: () => {
        add(`mod ${name};`, `${own}.rs`, own, `${folder}/real${i}.rs`);
        links[`${own}.rs`] = { symlink: posix.relative(from.modules, `${folder}/real${i}.rs`) };
      },
    };
    actions[form]();
  }
  return { ...texts, ...links, "Cargo.toml": '[package]\nname = "a"\ninclude = ["/src/lib.rs"]\n' };
}

it("calls no file outside that rustc reads", () => {
  const comparison = new Comparison();
  const trees = sampleTrees(fc.array(edge, { minLength: 4, maxLength: 10 }), 50);
  for (const files of trees.map(filesOf)) {
    const folder = realpathSync(writeFiles(files));
    const args = ["src/lib.rs", "--crate-type=lib", "--edition=2021", "--emit=dep-info=deps.d"];
    if (!runTool("rustc", args, folder, { CARGO_MANIFEST_DIR: folder }).ok) continue;
    const read = readFileSync(join(folder, "deps.d"), "utf8").split("\n")[0].split(" ").slice(1);
    comparison.addOpened(
      files,
      folder,
      read.map((path) => resolve(folder, path)),
    );
  }
  expect(comparison.trees).toBeGreaterThan(trees.length * 0.7);
  comparison.expectSound("rustc", 0.3);
});
