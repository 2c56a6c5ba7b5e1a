// Choices are parted by "¦" or a line break. "↵" and "→" stand for a line break and a tab.
const choices = ({ raw }) =>
  raw[0]
    .split(/¦|\n/)
    .map((choice) =>
      choice
        .trim()
        .replaceAll("↵", "\n")
        .replaceAll("→", "\t")
        .replace(/\\([`$])/g, "$1"),
    )
    .filter(Boolean);

const path = choices`docs/a.md ¦ docs ¦ . ¦ .. ¦ test/a.py ¦ link ¦ docs/*.md ¦ **/* ¦ a.sh ¦ a.js ¦ src ¦ ‹hostile›
  ‹path›/‹path›`;
const name = choices`a ¦ b ¦ f ¦ a ¦ b ¦ f ¦ constructor ¦ __proto__ ¦ toString`;

export const shell = {
  path,
  name,
  start: choices`‹command›↵ ¦ ‹command›↵‹start›`,
  word: choices`‹path› ¦ ‹path› ¦ "‹word›" ¦ '‹path›' ¦ $‹name› ¦ "$@" ¦ $1 ¦ \${‹name›:-‹word›} ¦ \${‹name›%/*} ¦ \${a[@]}
    \${a//‹path›/‹path›} ¦ $(‹command›) ¦ \`pwd\` ¦ $(dirname "$0") ¦ {‹path›,‹path›} ¦ $((a+1)) ¦ <(‹command›) ¦ ‹flag›
    ‹word›‹word› ¦ $'\x2e'`,
  flag: choices`-c ¦ -e ¦ -r ¦ -p ¦ -C ¦ -f ¦ -m ¦ -t ¦ -- ¦ --filter ¦ --prefix ¦ --workspace=‹path› ¦ --config ¦ -exec ¦ -name
    --outDir ¦ --manifest-path ¦ --‹name› ¦ -I‹path› ¦ {} ¦ run ¦ build ¦ install`,
  words: choices`‹word› ¦ ‹word› ‹words› ¦ ‹flag› ‹words›`,
  program: choices`cat ¦ cd ¦ pushd ¦ cp ¦ mv ¦ ln ¦ rm ¦ tar ¦ rsync ¦ find ¦ xargs ¦ sed ¦ echo ¦ printf ¦ env ¦ sh ¦ source ¦ eval
    node ¦ tsx ¦ python ¦ pip ¦ uv ¦ npm ¦ npx ¦ pnpm ¦ yarn ¦ bun ¦ turbo ¦ nx ¦ lerna ¦ make ¦ just ¦ tsc ¦ esbuild ¦ vite ¦ tsup
    webpack ¦ cargo ¦ go ¦ gcc ¦ node-gyp ¦ run-s ¦ concurrently ¦ cross-env ¦ export ¦ read ¦ set ¦ trap ¦ realpath ¦ ‹word› ¦ ‹name›`,
  command: choices`‹program› ‹words› ¦ ‹program› ‹words› ¦ ‹program› ‹words› ¦ ‹program› ¦ ‹name›=‹word› ¦ a=(‹words›)
    ‹command› && ‹command› ¦ ‹command› | ‹command› ¦ (‹command›) ¦ ‹command› < ‹word› > ‹word› ¦ sh -c "‹command›"
    for a in ‹words›; do ‹command›; done ¦ if [[ -f ‹word› ]]; then ‹command›; else ‹command›; fi ¦ f() { ‹command›; }
    while ‹command›; do ‹command›; done ¦ case ‹word› in ‹path›) ‹command›;; esac ¦ sh <<END↵‹command›↵END↵true`,
};

export const make = {
  ...shell,
  start: choices`all: ‹text›↵→‹command› ‹text›↵ ¦ ‹line›↵‹start› ¦ ‹line›↵‹start›`,
  line: choices`‹name› = ‹text› ¦ ‹name› := ‹text› ¦ ‹name› += ‹text› ¦ ‹name› != ‹command› ¦ include ‹text› ¦ VPATH = ‹text›
    ‹text›: ‹text›↵→@‹program› ‹text› ¦ %.o: %.c↵→$(CC) $< -o $@ ¦ define ‹name›↵‹line›↵endef ¦ $(eval ‹line›) ¦ .ONESHELL:
    ifeq (‹text›,‹text›)↵‹line›↵else↵‹line›↵endif ¦ a: ; $(MAKE) -C ‹text› ¦ a b: %: ‹text› | ‹text›`,
  text: choices`‹path› ¦ ‹name› ¦ $(‹name›) ¦ $(‹text›) ¦ ‹text› \↵ ‹text› ¦ $^ ¦ $(@D) ¦ $(a:‹text›=‹text›) ¦ $(wildcard ‹text›)
    $(shell ‹command›) ¦ $(patsubst %,‹text›,‹text›) ¦ $(call ‹name›,‹text›) ¦ $(foreach a,‹text›,‹text›) ¦ $(dir ‹text›)
    $(addprefix ‹text›,‹text›) ¦ $(if ‹text›,‹text›) ¦ $(‹name› ‹text›)`,
};

export const docker = {
  ...shell,
  start: choices`FROM node AS a↵‹lines› ¦ FROM node AS a↵COPY . .↵‹lines› ¦ # escape=\`↵ARG a=‹word›↵FROM $a↵‹lines›`,
  lines: choices`‹line›↵ ¦ ‹line›↵‹lines› ¦ ‹line›↵‹lines›`,
  line: choices`COPY ‹word› ‹word› ¦ ADD ["‹path›", "‹path›"] ¦ COPY --from=‹name› ‹words› / ¦ COPY --parents --exclude=‹path› . .
    RUN ‹command› ¦ RUN ["‹program›", "‹path›"] ¦ RUN --mount=type=bind,source=‹word›,target=‹path› ‹command› ¦ WORKDIR ‹word›
    RUN <<END↵‹command›↵END ¦ ARG ‹name›=‹word› ¦ ENV ‹name› ‹word› ¦ FROM ‹name› AS ‹name› ¦ ONBUILD ‹line› ¦ CMD ‹words›`,
};

export const readme = {
  ...shell,
  start: choices`‹block›↵ ¦ ‹block›↵‹start›`,
  block: choices`Run \`‹command›\`. ¦ ~~~sh↵$ ‹command›↵~~~ ¦ \`\`\`↵git clone a && cd a↵‹command›↵\`\`\` ¦ ## Install ¦ Development↵===
    [a](‹path›) ¦ curl https://raw.githubusercontent.com/a/b/main/‹path› | sh ¦ https://github.com/a/b/raw/‹path›
    \`\`\`json↵{"mcpServers": {"‹name›": {"command": "‹program›", "args": ["‹flag›", "‹path›"], "cwd": "‹path›"}}}↵\`\`\``,
};

export const javascript = {
  path,
  name,
  start: choices`const fs = require("fs"), path = require("path");↵‹statement›↵‹statement›
    import * as fs from "node:fs"; import path from "node:path";↵‹statement›↵export default ‹value›;`,
  statement: choices`‹value›; ¦ ‹value›; ¦ var ‹name› = ‹value›; ¦ var { a, b: [b = ‹value›], ...f } = ‹value›; ¦ a += ‹value›;
    function f(a, ...b) { ‹statement› return ‹value›; } ¦ for (const a of ‹value›) { ‹statement› } ¦ a.‹name› = ‹value›;
    try { ‹statement› } catch { ‹statement› } ¦ class A { static a = ‹value›; f(a) { ‹statement› } } ¦ module.exports = ‹value›;`,
  value: choices`"‹path›" ¦ "‹path›" ¦ ‹name› ¦ __dirname ¦ import.meta.url ¦ process.argv ¦ process.env ¦ this ¦ 1 ¦ null ¦ /a/g
    ‹callee›(‹values›) ¦ ‹callee›(‹values›) ¦ (‹value›).‹method›(‹values›) ¦ (‹value›)[‹value›] ¦ [‹values›] ¦ ‹value› + ‹value›
    \`\${‹value›}/\${‹value›}\` ¦ ({ entry: ‹value›, cwd: ‹value›, ‹name›: ‹value›, ...‹value› }) ¦ (a => ‹value›) ¦ import(‹value›)
    (a ? ‹value› : ‹value›) ¦ new URL(‹values›) ¦ ‹callee›`,
  values: choices`‹value› ¦ ‹value› ¦ ‹value›, ‹values› ¦ ...‹value› ¦ /**/`,
  callee: choices`require ¦ require.resolve ¦ fs.readFileSync ¦ fs.readdirSync ¦ fs.cpSync ¦ fs.writeFileSync ¦ path.join ¦ f ¦ eval
    path.resolve ¦ path.dirname ¦ path.relative ¦ process.chdir ¦ require("child_process").execSync ¦ Object.keys ¦ JSON.parse
    require("child_process").spawn ¦ require("glob").sync ¦ require("esbuild").build ¦ require("url").fileURLToPath`,
  method: choices`join ¦ map ¦ replace ¦ replaceAll ¦ split ¦ slice ¦ concat ¦ push ¦ then ¦ call ¦ apply ¦ bind ¦ ‹name›`,
};

export const python = {
  path,
  name,
  start: choices`import os, sys, glob, shutil, subprocess, setuptools↵from pathlib import Path↵‹statement›↵‹statement›↵setuptools.setup(‹key›=‹value›)↵`,
  key: choices`packages ¦ package_dir ¦ package_data ¦ data_files ¦ py_modules ¦ scripts ¦ ext_modules ¦ cmdclass ¦ install_requires`,
  statement: choices`‹value› ¦ ‹name› = ‹value› ¦ a, *b = ‹value› ¦ a += ‹value› ¦ a[‹value›] = ‹value› ¦ import test.‹name› as b
    from .‹name› import * ¦ def f(a=‹value›, *b, **c): return ‹value› ¦ for a in ‹value›: ‹value› ¦ while a: a = ‹value›
    with ‹value› as a: ‹value› ¦ class b(‹value›):↵ def f(self): ‹value› ¦ try: ‹value›↵except: ‹value› ¦ @‹name›↵def f(): yield ‹value›`,
  value: choices`"‹path›" ¦ "‹path›" ¦ ‹name› ¦ __file__ ¦ None ¦ -1 ¦ 2 ¦ sys.argv ¦ ‹callee›(‹values›) ¦ ‹callee›(‹values›) ¦ [‹values›]
    (‹value›).‹method›(‹values›) ¦ Path(‹value›).‹method›(‹values›) ¦ Path(__file__).parents[‹value›] ¦ ‹value› / ‹value›
    ‹value› + ‹value› ¦ ‹value› % ‹value› ¦ ‹value› * ‹value› ¦ f'{‹value›}/{a!r:>3}' ¦ {‹value›: ‹value›} ¦ (‹value›)[1:‹value›]
    [‹value› for a in ‹value› if b] ¦ (lambda a: ‹value›) ¦ (‹value› if a else ‹value›) ¦ "\N{DASH}\U0011ffff\777" ¦ ‹callee›`,
  values: choices`‹value› ¦ ‹value› ¦ ‹value›, ‹values› ¦ *‹value› ¦ *()`,
  callee: choices`open ¦ Path ¦ f ¦ b ¦ exec ¦ str ¦ dict ¦ map ¦ zip ¦ getattr ¦ __import__ ¦ os.path.join ¦ os.path.dirname ¦ os.walk
    os.path.relpath ¦ os.listdir ¦ os.chdir ¦ os.system ¦ glob.glob ¦ shutil.copytree ¦ subprocess.run ¦ sys.path.insert
    setuptools.find_packages ¦ setuptools.Extension`,
  method: choices`read ¦ read_text ¦ join ¦ format ¦ split ¦ replace ¦ strip ¦ append ¦ update ¦ get ¦ items ¦ rglob ¦ with_suffix ¦ ‹name›`,
};

export const rust = {
  path,
  name,
  start: choices`‹item›↵fn main() { ‹statement› ‹statement› }`,
  item: choices`mod ‹name›; ¦ #[path = "‹path›"] mod a; ¦ #[cfg_attr(a, path = r#"‹path›"#)] mod a { ‹item› } ¦ ‹item›↵‹item›
    #[cfg(test)] ‹item› ¦ #![doc = ‹value›] ¦ const a: &str = ‹value›; ¦ fn f(a: &Path) -> PathBuf { ‹statement› ‹value› }
    macro_rules! m { ($a:expr) => { include!(concat!($a, ‹value›)); ‹value› } } ¦ impl A { fn f(&self) { ‹statement› } }
    #[derive(RustEmbed)] #[folder = "‹path›"] struct A;`,
  statement: choices`‹value›; ¦ let mut ‹name› = ‹value›; ¦ a = ‹value›; ¦ for a in ‹value› { ‹statement› } ¦ loop { ‹statement› break; }
    if let Some(a) = ‹value› { ‹statement› } else { return; } ¦ match ‹value› { Ok(a) => ‹value›, _ => { ‹statement› } }`,
  value: choices`"‹path›" ¦ "‹path›" ¦ ‹name› ¦ 1 ¦ '"' ¦ "\u{110000}\x" ¦ &‹value› ¦ ‹callee›(‹values›) ¦ ‹callee›(‹values›)?
    ‹value›.‹method›(‹values›) ¦ env!("CARGO_MANIFEST_DIR") ¦ format!("{}/{a}{1}", ‹values›) ¦ vec![‹values›] ¦ |a| ‹value›`,
  values: choices`‹value› ¦ ‹value›, ‹values› ¦ /**/`,
  callee: choices`fs::read ¦ fs::read_dir ¦ fs::copy ¦ Path::new ¦ Command::new ¦ env::var ¦ env::set_current_dir ¦ f ¦ m! ¦ glob
    cc::Build::new ¦ include_str! ¦ include! ¦ concat! ¦ include_dir! ¦ println!`,
  method: choices`join ¦ push ¦ pop ¦ parent ¦ args ¦ current_dir ¦ file ¦ map ¦ nth ¦ replace ¦ with_extension ¦ status ¦ ‹name›`,
};

export const c = {
  path,
  name,
  start: choices`‹c›↵ ¦ ‹c›↵‹start›`,
  c: choices`#include "‹path›" ¦ # include <‹path›> ¦ #include ‹name› ¦ #define ‹name› "‹path›" ¦ #define a b ¦ #embed "‹path›"
    #in\↵clude/**/"‹path›" ¦ asm(".incbin \"‹path›\""); ¦ #if __has_include("‹path›") ¦ #cgo CFLAGS: -I\${SRCDIR}/‹path›`,
};

export const go = {
  ...c,
  start: choices`package main↵‹lines› ¦ //go:build ‹name›↵↵package ‹name›↵‹lines›`,
  lines: choices`‹line›↵ ¦ ‹line›↵‹lines›`,
  line: choices`import "example.com/app/‹path›" ¦ import (↵_ \`‹path›\`; . "embed"↵) ¦ //go:embed ‹path› "‹path›"↵var a string
    //go:embed all:‹path› ¦ /*↵‹c›↵*/↵import "C" ¦ // ‹c›↵import "C" ¦ //go:generate sh ‹path› ¦ func f() { _ = '"' }`,
};

export const ignore = {
  start: choices`‹rule›↵ ¦ ‹rule›↵‹start›`,
  rule: choices`docs ¦ !‹rule› ¦ /‹rule› ¦ ‹rule›/ ¦ ‹rule›‹rule› ¦ ‹rule›/‹rule› ¦ * ¦ ** ¦ ? ¦ [‹rule›] ¦ [^a-‹rule›] ¦ \‹rule›
    {‹rule›,‹rule›} ¦ @(‹rule›|‹rule›) ¦ .md ¦ ‹hostile›`,
};
