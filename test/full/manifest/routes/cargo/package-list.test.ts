import { existsSync, realpathSync } from "node:fs";
import { join, posix } from "node:path";
import fc from "fast-check";
import { expect, it } from "vitest";
import {
  Comparison,
  type Files,
  runTool,
  sampleTrees,
  withoutClashes,
  writeFiles,
} from "../../../../support/toolchains.js";

const FOLDERS = ["docs", "Docs", "src", "tests", "examples", "data", ".github", "target", "a b", "é"];
const NAMES = ["a.md", "b.md", "A.MD", "c.txt", ".env", "é.md", "[x].md", "!n", "#h", "data", "LICENSE", "README"];
const GLOBS = [
  "*",
  "**",
  "*.md",
  "?.md",
  "??.md",
  "[ab].md",
  "[!a].md",
  "[a-c].*",
  "*.{md,txt}",
  "{docs,data}",
  "d*",
  "**.md",
  ".*",
  "\\[x].md",
  "\\!n",
  "{a.md}",
  ".",
];

const pathOf = (names: string[]) =>
  fc
    .tuple(fc.array(fc.constantFrom(...FOLDERS), { maxLength: 2 }), fc.constantFrom(...names))
    .map(([folders, name]) => [...folders, name].join("/"));

const pattern = fc
  .tuple(
    fc.constantFrom("", "", "", "!", "/", "/", "!/"),
    fc.array(fc.oneof(fc.constantFrom(...FOLDERS), fc.constantFrom("*", "**")), { maxLength: 1 }),
    fc.constantFrom(...FOLDERS, ...NAMES, ...GLOBS),
    fc.constantFrom("", "", "", "", "/", "/**", "/*", " "),
  )
  .map(([start, folders, name, end]) => start + [...folders, name].join("/") + end);

const crate = fc.record({
  root: fc.constantFrom(".", "crates/a"),
  inherits: fc.boolean(),
  paths: fc.array(pathOf(NAMES), { minLength: 15, maxLength: 30, size: "max" }),
  include: fc.option(fc.array(pattern, { maxLength: 5 }), { freq: 2 }),
  exclude: fc.array(pattern, { maxLength: 5 }),
  ignored: fc.array(pattern, { maxLength: 2 }),
  nested: fc.array(pathOf(["Cargo.toml"]), { maxLength: 2 }),
  links: fc.array(fc.tuple(pathOf(["link", "link.md"]), fc.nat(), fc.boolean()), { maxLength: 2 }),
  named: fc.array(fc.tuple(fc.constantFrom("readme", "license-file"), fc.nat()), { maxLength: 2 }),
});

function filesOf(c: typeof crate extends fc.Arbitrary<infer T> ? T : never) {
  const inCrate = (path: string) => posix.join(c.root, path);
  const plain = Object.keys(
    withoutClashes(Object.fromEntries(c.paths.map((path, i) => [i % 8 ? inCrate(path) : path, ""]))),
  );
  const pick = (n: number) => plain[n % plain.length];
  const inherits = c.inherits && c.root !== ".";
  const settings = Object.entries({
    ...(c.include && { include: c.include }),
    exclude: c.exclude,
    ...Object.fromEntries(c.named.map(([key, n]) => [key, posix.relative(inherits ? "." : c.root, pick(n))])),
  });
  const written = settings.map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`).join("");
  const inherited = settings.map(([key]) => `${key}.workspace = true\n`).join("");
  const files: Files = Object.fromEntries(plain.map((path) => [path, "text\n"]));
  for (const path of c.nested) files[inCrate(path)] = '[package]\nname = "nested"\ninclude = ["/none"]\n[workspace]\n';
  for (const [path, n, toFolder] of c.links) {
    const target = toFolder ? posix.dirname(pick(n)) : pick(n);
    files[inCrate(path)] = { symlink: posix.relative(posix.dirname(inCrate(path)), target) || "." };
  }
  return withoutClashes({
    ...files,
    "Cargo.toml": `[workspace]\nmembers = ["${c.root}"]\n[workspace.package]\n${inherits ? written : ""}`,
    [inCrate(".gitignore")]: c.ignored.join("\n"),
    [inCrate("src/lib.rs")]: "",
    [inCrate("Cargo.toml")]: `[package]\nname = "a"\nversion = "1.0.0"\n${inherits ? inherited : written}`,
  });
}

function listed(folder: string, root: string) {
  const { ok, stdout } = runTool("cargo", ["package", "--list", "--allow-dirty", "--offline"], join(folder, root));
  return ok ? stdout.split("\n").filter((path) => path !== "") : undefined;
}

it("calls no file outside that cargo package lists, in an export or in a clone", () => {
  const comparison = new Comparison();
  const crates = sampleTrees(crate, 50);
  for (const c of crates) {
    const files = filesOf(c);
    const folder = realpathSync(writeFiles(files));
    const exported = listed(folder, c.root);
    runTool("git", ["init", "-q"], folder);
    runTool("git", ["add", "--all", "--force"], folder);
    const cloned = listed(folder, c.root);
    if (!exported && !cloned) continue;
    const shipped = [...(exported ?? []), ...(cloned ?? [])]
      .filter((path) => !/^(tests|benches|examples)\//.test(path))
      .map((path) => join(folder, c.root, path))
      .filter((path) => existsSync(path));
    comparison.addOpened(files, folder, shipped);
  }
  expect(comparison.trees).toBeGreaterThan(crates.length * 0.7);
  comparison.expectSound("cargo package", 0.5);
});
