import { it } from "vitest";
import { crateManifest, type Expected, expectStatuses } from "../../../support/reach.js";

const workspace = {
  ".cargo/config.toml": '[alias]\nxtask = "run --package b --"',
  "tests/Cargo.toml": '[workspace]\nmembers = ["*"]',
  "tests/b/Cargo.toml": crateManifest('[dependencies]\nd = { path = "../../examples/d" }', "b"),
  "tests/b/src/main.rs": 'fn main() { std::fs::read("docs/input.md"); }',
  "tests/c/Cargo.toml": crateManifest("", "c"),
  "examples/d/Cargo.toml": crateManifest("", "d"),
};

it.each<[string, Expected]>([
  [
    "cargo build --manifest-path tests/b/Cargo.toml",
    { installed: "tests/b/src/main.rs examples/d/src/lib.rs", outside: "tests/c/src/lib.rs docs/input.md" },
  ],
  ["cd tests && cargo +nightly build -pc", { installed: "tests/c/src/lib.rs", outside: "tests/b/src/main.rs" }],
  ["cd tests && cargo build", { kept: "tests/b/src/main.rs tests/c/src/lib.rs" }],
  ["cargo install --path=tests/c", { installed: "tests/c/src/lib.rs", outside: "tests/b/src/main.rs" }],
  ["cargo xtask docs/given.md", { installed: "docs/input.md", unknown: "docs/given.md", outside: "docs/other.md" }],
  ["cargo build -p c --example one", { installed: "tests/c/examples/one.rs", outside: "tests/c/examples/two.rs" }],
  ["cd tests && cargo fmt && cargo install ripgrep", { outside: "tests/b/src/main.rs" }],
])("an install script that runs %s", (install, expected) =>
  expectStatuses(
    { ...workspace, "package.json": JSON.stringify({ name: "p", files: [], scripts: { install } }) },
    expected,
  ),
);
